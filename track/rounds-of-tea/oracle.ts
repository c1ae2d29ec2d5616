export function solve(bills, people, trips) {
  return trips.map(([first, last]) => {
    let total = 0;
    for (let day = first; day <= last; day++) if ((day - first) % people !== 0) total += bills[day];
    return total;
  });
}

export function fast(bills, people, trips) {
  const without = Array.from({ length: people }, (_, turn) => {
    const sums = new Int32Array(bills.length + 1);
    for (let day = 0; day < bills.length; day++) sums[day + 1] = sums[day] + (day % people === turn ? 0 : bills[day]);
    return sums;
  });
  return trips.map(([first, last]) => without[first % people][last + 1] - without[first % people][first]);
}

export function sample(int) {
  const bills = Array.from({ length: int(1, 8) }, () => int(1, 9));
  const trip = () => [int(0, bills.length - 1), int(0, bills.length - 1)].sort((a, b) => a - b);
  return [bills, int(1, 4), Array.from({ length: int(1, 3) }, trip)];
}

export function build({ size, int, ints }) {
  const [n, count] = [size(1, 1e5), size(1, 1e5)];
  const ends = ints(count, 0, n - 1).reverse();
  const trips = ints(count, 0, n - 1).map((day, j) => [Math.min(day, ends[j]), Math.max(day, ends[j])]);
  return [ints(n, 1, 1000), int(1, 10), trips];
}

export function largest() {
  const bills = Array.from({ length: 1e5 }, (_, i) => 1 + ((i * 37) % 1000));
  return [bills, 2, bills.map((_, j) => [j % 317, 99_999 - Math.floor(j / 317)])];
}
