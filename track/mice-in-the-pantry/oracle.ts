function leanDays(deliveries, share, ration) {
  let [stock, lean] = [0, 0];
  for (const delivery of deliveries) {
    stock += delivery - ration;
    if (stock < 0) {
      lean++;
      stock = 0;
    }
    stock -= Math.floor(stock / share);
  }
  return lean;
}

export function solve(deliveries, share, allowed) {
  let ration = 0;
  while (leanDays(deliveries, share, ration + 1) <= allowed) ration++;
  return ration;
}

export function fast(deliveries, share, allowed) {
  let ration = 0;
  for (let step = 2 ** 30; step >= 1; step /= 2) {
    if (leanDays(deliveries, share, ration + step) <= allowed) ration += step;
  }
  return ration;
}

export function sample(int) {
  const length = int(1, 7);
  return [Array.from({ length }, () => int(0, 3) * int(0, 9)), int(2, 5), int(0, length - 1)];
}

export function build({ size, int, ints }) {
  const n = size(1, 5e4);
  return [ints(n, 0, int(0, 1) ? 1e9 : 100), int(2, 100), int(0, n - 1)];
}

export function largest() {
  return [Array.from({ length: 5e4 }, (_, day) => (day % 2 === 0 ? 1e9 : day)), 10, 20_000];
}
