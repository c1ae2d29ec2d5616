export function solve(prices, rooms, nights, fee) {
  let best = Infinity;
  for (let first = 0; first + nights <= prices.length; first++) {
    let cost = prices[first];
    for (let i = first + 1; i < first + nights; i++) cost += prices[i] + (rooms[i] === rooms[i - 1] ? 0 : fee);
    best = Math.min(best, cost);
  }
  return best;
}

export function fast(prices, rooms, nights, fee) {
  const paid = [0];
  for (let i = 1; i < prices.length; i++) paid.push(paid[i - 1] + prices[i] + (rooms[i] === rooms[i - 1] ? 0 : fee));
  return paid
    .slice(nights - 1)
    .reduce((best, sum, first) => Math.min(best, prices[first] + sum - paid[first]), Infinity);
}

export function sample(int) {
  const length = int(1, 8);
  return [Array.from({ length }, () => int(1, 6)), Array.from({ length }, () => int(1, 3)), int(1, length), int(0, 5)];
}

export function build({ size, int, ints }) {
  const n = size(1, 2e5);
  return [ints(n, 1, 1000), ints(n, 1, 9), int(1, n), int(0, 1000)];
}

export function largest() {
  const prices = Array.from({ length: 2e5 }, (_, i) => 1 + ((i * 37) % 997));
  return [prices, prices.map((price) => 1 + (price % 3)), 1e5, 500];
}
