export function solve(seats, turns, guests) {
  const dishes = [];
  let total = 0;
  turns.forEach((turn, minute) => {
    for (const dish of dishes) dish.seat = (dish.seat + turn) % seats;
    const at = dishes.findIndex((dish) => dish.seat === guests[minute]);
    if (at < 0) dishes.push({ seat: guests[minute], minute });
    else total += minute - dishes.splice(at, 1)[0].minute;
  });
  return total;
}

export function fast(seats, turns, guests) {
  let turned = 0;
  const uses = turns.map((turn, minute) => {
    turned += seats - turn;
    return { spot: (guests[minute] + turned) % seats, minute };
  });
  uses.sort((a, b) => a.spot - b.spot || a.minute - b.minute);
  let total = 0;
  for (let i = 1; i < uses.length; i++) {
    if (uses[i].spot !== uses[i - 1].spot) continue;
    total += uses[i].minute - uses[i - 1].minute;
    i++;
  }
  return total;
}

export function sample(int) {
  const [seats, length] = [int(1, 5), int(1, 9)];
  const places = () => Array.from({ length }, () => int(0, seats - 1));
  return [seats, places(), places()];
}

export function build({ size, int, ints }) {
  const [n, seats] = [size(1, 1e5), int(1, 1e9)];
  const turns = ints(n, 0, seats - 1);
  if (int(0, 1) === 0) return [seats, turns, ints(n, 0, seats - 1)];
  // Few spots on the top, so that dishes are taken on a large table too.
  const spots = ints(n, 0, n);
  let turned = 0;
  const guests = turns.map((turn, i) => {
    turned += turn;
    return (spots[i] + turned) % seats;
  });
  return [seats, turns, guests];
}

export function largest() {
  const guests = Array.from({ length: 1e5 }, (_, i) => (i % 90_000) * 9973 + 7 * (i + 1));
  return [1e9, guests.map(() => 7), guests];
}
