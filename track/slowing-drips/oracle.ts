export function solve(gaps, k) {
  const [next, wait] = [[...gaps], [...gaps]];
  let tap = 0;
  for (let drip = 0; drip < k; drip++) {
    tap = next.indexOf(Math.min(...next));
    next[tap] += ++wait[tap];
  }
  return tap;
}

export function fast(gaps, k) {
  const timeOf = (gap, drip) => drip * gap + (drip * (drip - 1)) / 2;
  const dripsBy = (gap, time) => {
    let drips = Math.floor(Math.sqrt((gap - 0.5) ** 2 + 2 * time) - (gap - 0.5)) + 1;
    while (timeOf(gap, drips) > time) drips--;
    return drips;
  };
  const allBy = (time) => gaps.reduce((sum, gap) => sum + dripsBy(gap, time), 0);
  let before = 0;
  for (let step = 2 ** 52; step >= 1; step /= 2) if (allBy(before + step) < k) before += step;
  const taps = gaps.flatMap((gap, tap) => (dripsBy(gap, before + 1) > dripsBy(gap, before) ? [tap] : []));
  return taps[k - allBy(before) - 1];
}

export function sample(int) {
  return [Array.from({ length: int(1, 5) }, () => int(1, 7)), int(1, 30)];
}

export function build({ size, int, ints }) {
  return [ints(size(1, 5000), 1, int(0, 1) ? 1e6 : 20), int(0, 1) ? int(1, 1e8) : size(1, 1e8)];
}

export function largest() {
  return [Array.from({ length: 5000 }, (_, tap) => 1 + ((tap * 7919) % 10_007)), 1e8];
}
