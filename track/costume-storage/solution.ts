// O(n) time and O(n) space.
export function longestRun(costumes: number[], budget: number): number {
  // A costume's cost is the sum of the gaps between its uses. So link each day to its costume's neighbouring uses.
  const previous = new Array<number>(costumes.length).fill(-1);
  const next = new Array<number>(costumes.length).fill(costumes.length);
  const latest = new Map<number, number>();
  costumes.forEach((costume, day) => {
    const earlier = latest.get(costume);
    if (earlier !== undefined) {
      previous[day] = earlier;
      next[earlier] = day;
    }
    latest.set(costume, day);
  });

  // Invariant: `cost` is the sum of the gaps that have both ends within first..last.
  let cost = 0;
  let first = 0;
  let best = 0;
  for (let last = 0; last < costumes.length; last++) {
    if (previous[last] >= first) cost += last - previous[last];
    // A longer run never costs less, so a first day that is dropped is never needed again.
    while (cost > budget) {
      if (next[first] <= last) cost -= next[first] - first;
      first++;
    }
    best = Math.max(best, last - first + 1);
  }
  return best;
}
