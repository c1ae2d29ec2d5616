const HEADINGS: Record<string, [number, number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

export function closingTime(lot: string[]): number[][] {
  // Spaces are numbered row by row.
  const width = lot[0].length;
  const spaces = [...lot.join("")];
  const heldUpBy: number[][] = spaces.map(() => []);
  const blockers = spaces.map(() => 0);

  for (const [car, facing] of spaces.entries()) {
    if (facing === ".") continue;
    const [down, right] = HEADINGS[facing];
    let row = Math.floor(car / width) + down;
    let column = (car % width) + right;
    for (; lot[row]?.[column] !== undefined; row += down, column += right) {
      if (lot[row][column] === ".") continue;
      heldUpBy[row * width + column].push(car);
      blockers[car]++;
      // A car that faces the same way already waits for everything beyond it.
      // Stopping here means that each space is looked at once from each side at most.
      if (lot[row][column] === facing) break;
    }
  }

  // Cars in or behind a deadlock never lose their last blocker, and keep their -1.
  const rounds = spaces.map((facing): number => (facing === "." ? 0 : -1));
  let leaving = [...spaces.keys()].filter((car) => spaces[car] !== "." && blockers[car] === 0);
  for (let round = 1; leaving.length > 0; round++) {
    const freed: number[] = [];
    for (const car of leaving) {
      rounds[car] = round;
      for (const waiting of heldUpBy[car]) {
        blockers[waiting]--;
        if (blockers[waiting] === 0) freed.push(waiting);
      }
    }
    leaving = freed;
  }

  // O(m * n) time and space.
  return lot.map((_, row) => rounds.slice(row * width, (row + 1) * width));
}
