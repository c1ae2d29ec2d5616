export function solve(notches, length) {
  let count = 0;
  for (let i = 0; i < notches.length; i++) {
    for (let j = i + 1; j < notches.length; j++) {
      const [left, centre, right] = [notches[i], notches[j] - notches[i], length - notches[j]];
      if (centre > left && centre > right && centre <= left + right) count++;
    }
  }
  return count;
}

export function fast(notches, length) {
  const upTo = (limit) => {
    let [low, high] = [0, notches.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (notches[middle] <= limit) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const partners = (left) => upTo(left + length / 2) - upTo(Math.max(2 * left, (length + left) / 2));
  return notches.reduce((count, left) => count + Math.max(0, partners(left)), 0);
}

export function sample(int) {
  const length = int(2, 20);
  const notches = new Set<number>(Array.from({ length: int(1, 12) }, () => int(1, length - 1)));
  return [[...notches].sort((a, b) => a - b), length];
}

export function build({ size, int, ints }) {
  const n = size(1, 2e5);
  const length = int(n + 1, 1e9);
  return [
    ints(n, 1, length - n)
      .sort((a, b) => a - b)
      .map((notch, i) => notch + i),
    length,
  ];
}

export function largest() {
  return [Array.from({ length: 2e5 }, (_, i) => 1 + i * 5000), 1e9];
}
