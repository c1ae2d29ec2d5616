// O(n) time, since a year is added once and removed at most once. O(n) space.
export function totalBands(levels: number[], colours: number[]): number {
  // The floods that still show on a wall that has seen every year, highest first. A wall that was clean before year
  // `first` shows just those of them from `first` on, so this one list serves every `first`.
  // `borders` counts the changes of colour above that flood, summed over all choices of `first`.
  const showing: { year: number; borders: number }[] = [];
  let total = 0;
  for (let last = 0; last < levels.length; last++) {
    while (showing.length > 0 && levels[showing[showing.length - 1].year] <= levels[last]) showing.pop();

    let borders = 0;
    if (showing.length > 0) {
      const above = showing[showing.length - 1];
      // The new border exists on the walls that saw the flood above it: `first` is one of 0..above.year.
      borders = above.borders + (colours[above.year] === colours[last] ? 0 : above.year + 1);
    }
    showing.push({ year: last, borders });
    // Each of the last + 1 walls has one band, and one more for each border.
    total += last + 1 + borders;
  }
  return total;
}
