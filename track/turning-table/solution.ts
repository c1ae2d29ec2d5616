// O(n) time and O(n) space, whatever the number of seats.
export function totalWait(seats: number, turns: number[], guests: number[]): number {
  // A dish never moves on the top itself. So name each spot of the top by the seat that it faced at the start.
  const putDownAt = new Map<number, number>();
  let turned = 0;
  let total = 0;
  for (let minute = 0; minute < turns.length; minute++) {
    turned = (turned + turns[minute]) % seats;
    // Adding `seats` keeps the remainder from being negative.
    const spot = (guests[minute] - turned + seats) % seats;
    const since = putDownAt.get(spot);
    if (since === undefined) {
      putDownAt.set(spot, minute);
    } else {
      total += minute - since;
      putDownAt.delete(spot);
    }
  }
  return total;
}
