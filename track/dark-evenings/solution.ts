export function darkEvenings(power: number[], cables: number[][]): number[] {
  // Each network is a tree of villages. Its root holds its size, its power and the first day not yet counted.
  const parent = power.map((_, village) => village);
  const size = power.map(() => 1);
  const total = [...power];
  const countedUntil = power.map(() => 0);
  // A village's dark evenings are the sum of `dark` from it up to its root.
  // So adding to a root adds to its whole network in one step.
  const dark = power.map(() => 0);

  function rootOf(village: number): number {
    return parent[village] === village ? village : rootOf(parent[village]);
  }

  function evenings(village: number): number {
    return dark[village] + (parent[village] === village ? 0 : evenings(parent[village]));
  }

  // A network stays dark or lit until it merges, so its evenings can be counted late, all at once.
  function countUntil(root: number, day: number): void {
    if (total[root] < 0) dark[root] += day - countedUntil[root];
    countedUntil[root] = day;
  }

  for (const [day, [one, other]] of cables.entries()) {
    let [large, small] = [rootOf(one), rootOf(other)];
    if (large === small) continue;
    // Hanging the smaller tree under the larger keeps every path to O(log n) steps.
    if (size[large] < size[small]) [large, small] = [small, large];
    countUntil(large, day);
    countUntil(small, day);
    // The newcomers must not inherit the evenings that their new root had before they joined.
    dark[small] -= dark[large];
    parent[small] = large;
    size[large] += size[small];
    total[large] += total[small];
  }

  for (let village = 0; village < power.length; village++) {
    if (parent[village] === village) countUntil(village, cables.length);
  }
  // O((n + days) log n) time and O(n) space.
  return power.map((_, village) => evenings(village));
}
