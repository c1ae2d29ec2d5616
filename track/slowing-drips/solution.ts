// O(n log k log t) time, where t is the time of the k-th drip, and O(1) space.
export function drippingTap(gaps: number[], k: number): number {
  // The sum of gap, gap + 1, ... for `drip` waits. It stays under 2^53, so it is exact.
  const timeOf = (gap: number, drip: number): number => drip * gap + (drip * (drip - 1)) / 2;

  // The last whole number in low..high that passes a test which `low` passes, and which fails from some point on.
  function lastThat(low: number, high: number, passes: (value: number) => boolean): number {
    while (low < high) {
      // low + high could pass 2^53.
      const middle = low + Math.ceil((high - low) / 2);
      if (passes(middle)) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  const dripsBy = (gap: number, time: number): number => lastThat(0, k, (drip) => timeOf(gap, drip) <= time);
  const allDripsBy = (time: number): number => gaps.reduce((sum, gap) => sum + dripsBy(gap, time), 0);

  // The last second with fewer than k drips so far. Tap 0 alone gives an upper bound.
  const before = lastThat(0, timeOf(gaps[0], k), (time) => allDripsBy(time) < k);

  // The k-th drip falls in the next second. Count off the taps that drip in it.
  let landed = allDripsBy(before);
  return gaps.findIndex((gap) => {
    landed += dripsBy(gap, before + 1) - dripsBy(gap, before);
    return landed === k;
  });
}
