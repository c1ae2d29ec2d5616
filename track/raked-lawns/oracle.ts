type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [leaves: number[], bins: number[]];

export function solve(...[leaves, bins]: Args): number {
  // Tries every choice of lawns. One works if no stretch of chosen lawns has more bags than its bins hold.
  function from(lawn: number, runStart: number): number {
    if (lawn === leaves.length) return 0;
    const skipping = from(lawn + 1, lawn + 1);
    let spare = bins[lawn + 1];
    for (let first = lawn; first >= runStart; first--) {
      spare += bins[first] - leaves[first];
      if (spare < 0) return skipping;
    }
    return Math.max(skipping, 1 + from(lawn + 1, runStart));
  }
  return from(0, 0);
}

export function fast(...[leaves, bins]: Args): number {
  let [cleared, taken] = [0, 0];
  for (let lawn = leaves.length - 1; lawn >= 0; lawn--) {
    const rest = leaves[lawn] - (bins[lawn + 1] - taken);
    const fits = rest <= bins[lawn];
    taken = fits ? Math.max(0, rest) : 0;
    if (fits) cleared++;
  }
  return cleared;
}

export function sample(int: Int): Args {
  const length = int(1, 8);
  return [Array.from({ length }, () => int(1, 7)), Array.from({ length: length + 1 }, () => int(0, 5))];
}

export function build({ size, int, ints }: Chooser): Args {
  const length = size(1, 100_000);
  const most = int(0, 1) === 0 ? 10 : 1_000_000_000;
  return [ints(length, 1, most), ints(length + 1, 0, most)];
}

export function largest(): Args {
  // Each lawn takes a little more of the next bin than the one before it did, so no two runs are alike.
  return [new Array<number>(100_000).fill(1_000_000_000), new Array<number>(100_001).fill(999_990_000)];
}
