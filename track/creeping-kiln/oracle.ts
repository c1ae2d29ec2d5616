type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [pots: number[][], creep: number];

export function solve(...[pots, creep]: Args): number {
  // Tries every way to cut the pots into runs. A run works unless one of its pots forces a later one too high.
  function runsFrom(start: number): number {
    let fewest = start === pots.length ? 0 : Infinity;
    for (let last = start; last < pots.length; last++) {
      const run = pots.slice(start, last + 1);
      if (run.some(([low], at) => low + (last - start - at) * creep > pots[last][1])) break;
      fewest = Math.min(fewest, 1 + runsFrom(last + 1));
    }
    return fewest;
  }
  return runsFrom(0) - 1;
}

export function fast(...[pots, creep]: Args): number {
  let [airings, hottest] = [0, Infinity];
  for (const [low, high] of [...pots].reverse()) {
    if (hottest < low) [airings, hottest] = [airings + 1, Infinity];
    hottest = Math.min(hottest, high) - creep;
  }
  return airings;
}

export function sample(int: Int): Args {
  const lows = Array.from({ length: int(1, 8) }, () => int(1, 8));
  return [lows.map((low) => [low, low + int(0, 6)]), int(0, 3)];
}

export function build({ size, int, ints }: Chooser): Args {
  const length = size(1, 100_000);
  // In the lower range, the creep is large enough to matter.
  const most = int(0, 1) === 0 ? 50_000 : 1_000_000_000;
  const widths = ints(length, 0, most);
  return [ints(length, 1, most).map((low, pot) => [low, Math.min(most, low + widths[pot])]), int(0, 10_000)];
}

export function largest(): Args {
  // Only the last pot needs an airing, so every run before it is possible.
  return [Array.from({ length: 100_000 }, (_, pot) => [1 + (pot % 100), pot < 99_999 ? 1_000_000_000 : 100]), 3];
}
