type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };

export function solve(walk: number[], ride: number[]): number {
  function from(trip: number, bicycleAt: number): number {
    if (trip === walk.length) return 0;
    const onFoot = walk[trip] + from(trip + 1, bicycleAt);
    return bicycleAt === trip % 2 ? Math.min(onFoot, ride[trip] + from(trip + 1, 1 - bicycleAt)) : onFoot;
  }
  return from(0, 0);
}

export function fast(walk: number[], ride: number[]): number {
  const rest = new Array<number>(walk.length + 2).fill(0);
  for (let trip = walk.length - 1; trip >= 0; trip--) {
    rest[trip] = Math.min(ride[trip] + rest[trip + 1], walk[trip] + (walk[trip + 1] ?? 0) + rest[trip + 2]);
  }
  return rest[0];
}

export function sample(int: Int): [number[], number[]] {
  const length = int(1, 8);
  return [Array.from({ length }, () => int(1, 9)), Array.from({ length }, () => int(1, 9))];
}

export function build({ size, ints }: Chooser): [number[], number[]] {
  const length = size(1, 100_000);
  return [ints(length, 1, 1000), ints(length, 1, 1000)];
}

export function largest(): [number[], number[]] {
  const times = (step: number): number[] => Array.from({ length: 100_000 }, (_, trip) => 1 + ((trip * step) % 1000));
  return [times(37), times(91)];
}
