export function solve(costumes, budget) {
  let best = 0;
  for (let first = 0; first < costumes.length; first++) {
    for (let last = first; last < costumes.length; last++) {
      const run = costumes.slice(first, last + 1);
      const cost = [...new Set(run)].reduce((sum: number, one) => sum + run.lastIndexOf(one) - run.indexOf(one), 0);
      if (cost <= budget) best = Math.max(best, run.length);
    }
  }
  return best;
}

export function fast(costumes, budget) {
  const n = costumes.length;
  const latest = new Map();
  const before = costumes.map((costume, day) => {
    const earlier = latest.get(costume) ?? -1;
    latest.set(costume, day);
    return earlier;
  });
  const fits = (days) => {
    const change = new Float64Array(n + 1);
    before.forEach((earlier, day) => {
      if (earlier < 0 || day - earlier >= days) return;
      change[Math.max(0, day - days + 1)] += day - earlier;
      change[earlier + 1] -= day - earlier;
    });
    for (let first = 0, cost = 0; first + days <= n; first++) {
      cost += change[first];
      if (cost <= budget) return true;
    }
    return false;
  };
  let [low, high] = [1, n];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function sample(int) {
  return [Array.from({ length: int(1, 10) }, () => int(1, 4)), int(0, 8)];
}

export function build({ size, int, ints }) {
  const n = size(1, 1e5);
  return [ints(n, 1, int(0, 1) ? 1e5 : Math.ceil(n / 4)), int(0, int(0, 1) ? 1e9 : 3 * n)];
}

export function largest() {
  return [Array.from({ length: 1e5 }, (_, i) => 1 + (i % 20_000)), 6e8];
}
