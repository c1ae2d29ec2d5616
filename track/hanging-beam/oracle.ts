export function solve(weights, pieces) {
  return pieces.map(([left, right]) => {
    for (let hook = left; ; hook++) {
      let pull = 0;
      for (let i = left; i <= right; i++) pull += weights[i] * (i - hook);
      if (pull <= 0) return hook;
    }
  });
}

export function fast(weights, pieces) {
  const [mass, pull] = [[0], [0]];
  weights.forEach((weight, i) => {
    mass.push(mass[i] + weight);
    pull.push(pull[i] + mass[i + 1]);
  });
  return pieces.map(([left, right]) => {
    const pullAtRightEnd = pull[right] - pull[left] - mass[left] * (right - left);
    return right - Math.floor(pullAtRightEnd / (mass[right + 1] - mass[left]));
  });
}

export function sample(int) {
  const weights = Array.from({ length: int(1, 8) }, () => (int(0, 3) === 0 ? int(1, 30) : int(1, 3)));
  const piece = () => [int(0, weights.length - 1), int(0, weights.length - 1)].sort((a, b) => a - b);
  return [weights, Array.from({ length: int(1, 3) }, piece)];
}

export function build({ size, ints }) {
  const [n, count] = [size(1, 1e5), size(1, 1e5)];
  const ends = ints(count, 0, n - 1).reverse();
  return [ints(n, 1, 1000), ints(count, 0, n - 1).map((at, j) => [Math.min(at, ends[j]), Math.max(at, ends[j])])];
}

export function largest() {
  const weights = Array.from({ length: 1e5 }, (_, i) => 1 + ((i * 37) % 1000));
  return [weights, weights.map((_, j) => [j % 317, 99_999 - Math.floor(j / 317)])];
}
