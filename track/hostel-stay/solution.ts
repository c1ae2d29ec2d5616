// O(n) time and O(1) space.
export function cheapestStay(prices: number[], rooms: number[], nights: number, fee: number): number {
  const feeBefore = (night: number): number => (rooms[night] === rooms[night - 1] ? 0 : fee);

  let cost = prices[0];
  for (let night = 1; night < nights; night++) cost += prices[night] + feeBefore(night);

  let best = cost;
  for (let last = nights; last < prices.length; last++) {
    const first = last - nights + 1;
    // The stay gains a night at its end, with the move into it.
    cost += prices[last] + feeBefore(last);
    // It loses its old first night, and the move out of it: a first night has no fee.
    cost -= prices[first - 1] + feeBefore(first);
    best = Math.min(best, cost);
  }
  return best;
}
