// O(n + q) time and O(n) space, for n days and q trips.
export function friendsPay(bills: number[], people: number, trips: number[][]): number[] {
  // fromDay[d] is the sum of all bills from day d on. yoursFrom[d] has only days d, d + people, d + 2 * people, ...
  // The zeros past the last day save a special case.
  const fromDay = new Array<number>(bills.length + 1).fill(0);
  const yoursFrom = new Array<number>(bills.length + people).fill(0);
  for (let day = bills.length - 1; day >= 0; day--) {
    fromDay[day] = bills[day] + fromDay[day + 1];
    yoursFrom[day] = bills[day] + yoursFrom[day + people];
  }

  return trips.map(([first, last]) => {
    // A stretch's sum is the difference of two running totals. For yours, both must be days of your turn.
    const yourTurns = Math.floor((last - first) / people) + 1;
    const yours = yoursFrom[first] - yoursFrom[first + yourTurns * people];
    return fromDay[first] - fromDay[last + 1] - yours;
  });
}
