export function solve(levels, colours) {
  let total = 0;
  for (let last = 0; last < levels.length; last++) {
    let [height, colour, bands] = [0, 0, 0];
    for (let first = last; first >= 0; first--) {
      if (levels[first] > height) {
        if (colours[first] !== colour) bands++;
        [height, colour] = [levels[first], colours[first]];
      }
      total += bands;
    }
  }
  return total;
}

export function fast(levels, colours) {
  const n = levels.length;
  const hiddenIn = new Array(n);
  let total = (n * (n + 1)) / 2;
  for (let year = n - 1; year >= 0; year--) {
    let below = year + 1;
    for (; below < n && levels[below] < levels[year]; below = hiddenIn[below]) {
      if (colours[below] !== colours[year]) total += (year + 1) * (hiddenIn[below] - below);
    }
    hiddenIn[year] = below;
  }
  return total;
}

export function sample(int) {
  const length = int(1, 9);
  return [Array.from({ length }, () => int(1, 6)), Array.from({ length }, () => int(1, 3))];
}

export function build({ size, int, ints }) {
  const n = size(1, 1e5);
  return [ints(n, 1, 1e9), ints(n, 1, int(2, 9))];
}

export function largest() {
  const levels = Array.from({ length: 1e5 }, (_, year) => 1e9 - year);
  return [levels, levels.map((level) => 1 + (level % 2))];
}
