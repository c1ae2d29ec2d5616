type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };

export function solve(posts: string): number {
  // Each post is left bare, starts an arch, or ends the latest one that is still open.
  function from(at: number, open: { colour: string; under: number }[]): number {
    if (open.length > posts.length - at) return -Infinity;
    if (at === posts.length) return 0;
    let most = from(at + 1, open);
    if (posts.includes(posts[at], at + 1))
      most = Math.max(most, from(at + 1, [...open, { colour: posts[at], under: 0 }]));
    const latest = open.at(-1);
    if (latest?.colour !== posts[at]) return most;
    const height = latest.under + 1;
    const outer = open.slice(0, -1).map(({ colour, under }) => ({ colour, under: Math.max(under, height) }));
    return Math.max(most, height + from(at + 1, outer));
  }
  return from(0, []);
}

export function fast(posts: string): number {
  // totals[start][end][height] is the best sum for a stretch whose highest arch has exactly that height.
  const totals = Array.from({ length: posts.length + 1 }, () => Array.from({ length: posts.length + 1 }, () => [0]));
  for (let start = posts.length - 1; start >= 0; start--) {
    for (let end = start + 1; end <= posts.length; end++) {
      const byHeight = [...totals[start + 1][end]];
      for (let partner = start + 1; partner < end; partner++) {
        if (posts[partner] !== posts[start]) continue;
        const [inside, after] = [totals[start + 1][partner], totals[partner + 1][end]];
        for (let under = 0; under < inside.length; under++) {
          for (let beside = 0; beside < after.length; beside++) {
            const height = Math.max(under + 1, beside);
            byHeight[height] = Math.max(byHeight[height] ?? 0, inside[under] + under + 1 + after[beside]);
          }
        }
      }
      totals[start][end] = byHeight;
    }
  }
  return Math.max(...totals[0][posts.length]);
}

function spell(colours: number[]): string {
  return String.fromCharCode(...colours.map((colour) => 97 + colour));
}

export function sample(int: Int): [string] {
  const colours = int(2, 4);
  return [spell(Array.from({ length: int(1, 10) }, () => int(0, colours - 1)))];
}

/** Two towers of arches, a higher one that crosses both, and some over all. The best sum inside may not be best. */
function rivalTowers(side: number, middle: number, outer: number): number[] {
  const run = (first: number, length: number): number[] => Array.from({ length }, (_, at) => first + at);
  const around = (colours: number[], inside: number[]): number[] => [...colours, ...inside, ...[...colours].reverse()];
  const crossing = run(10, middle);
  return around(run(17, outer), [...around(run(0, side), crossing), ...around(run(5, side), [...crossing].reverse())]);
}

export function build({ size, int, ints }: Chooser): [string] {
  const length = size(1, 50);
  if (int(0, 3) === 3) {
    const side = int(2, 4);
    return [spell(rivalTowers(side, side + 1, int(0, 6)))];
  }
  return [spell(ints(length, 0, int(0, 2) === 2 ? int(0, 25) : int(1, 7)))];
}

export function largest(): [string] {
  return [spell(Array.from({ length: 50 }, (_, at) => (at % 7 === 3 ? 1 : 0)))];
}
