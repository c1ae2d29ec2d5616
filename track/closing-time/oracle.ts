type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };

const HEADINGS: Record<string, number[]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

function carsIn(lot: string[]): number[][] {
  return lot.flatMap((line, row) => [...line].flatMap((space, column) => (space === "." ? [] : [[row, column]])));
}

export function solve(lot: string[]): number[][] {
  const rounds = lot.map((line) => [...line].map((space): number => (space === "." ? 0 : -1)));
  function canLeave([row, column]: number[]): boolean {
    const [down, right] = HEADINGS[lot[row][column]];
    for (let far = 1; rounds[row + far * down]?.[column + far * right] !== undefined; far++) {
      if (rounds[row + far * down][column + far * right] === -1) return false;
    }
    return rounds[row][column] === -1;
  }
  const cars = carsIn(lot);
  for (let round = 1; ; round++) {
    const leaving = cars.filter(canLeave);
    if (leaving.length === 0) return rounds;
    for (const [row, column] of leaving) rounds[row][column] = round;
  }
}

export function fast(lot: string[]): number[][] {
  // Each row and column is watched from both ends. A watcher moves inward past the spaces that are empty.
  const [height, width] = [lot.length, lot[0].length];
  const spaces = lot.join("");
  const rounds = Array.from(spaces, (space): number => (space === "." ? 0 : -1));
  const rows = lot.map((_, row) => [
    { facing: "L", at: row * width, step: 1, left: width },
    { facing: "R", at: (row + 1) * width - 1, step: -1, left: width },
  ]);
  const columns = Array.from({ length: width }, (_, column) => [
    { facing: "U", at: column, step: width, left: height },
    { facing: "D", at: (height - 1) * width + column, step: -width, left: height },
  ]);
  let lines = [...rows, ...columns];
  for (let round = 1; lines.length > 0; round++) {
    const leaving = new Set<number>();
    for (const line of lines) {
      for (const watcher of line) {
        for (; watcher.left > 0 && rounds[watcher.at] !== -1; watcher.left--) watcher.at += watcher.step;
        if (watcher.left > 0 && spaces[watcher.at] === watcher.facing) leaving.add(watcher.at);
      }
    }
    lines = [];
    for (const car of leaving) {
      rounds[car] = round;
      lines.push(rows[Math.floor(car / width)], columns[car % width]);
    }
  }
  return lot.map((_, row) => rounds.slice(row * width, (row + 1) * width));
}

export function sample(int: Int): [string[]] {
  const width = int(1, 4);
  return [Array.from({ length: int(1, 4) }, () => Array.from({ length: width }, () => "UDLR.."[int(0, 5)]).join(""))];
}

export function build({ size, int, ints }: Chooser): [string[]] {
  const height = size(1, 100_000);
  const width = size(1, Math.floor(100_000 / height));
  // With all four directions most cars are stuck. With two at a right angle, all of them leave.
  const kinds = ["LU.", "UDLR", "RD", "UDLR........", "LLLLUUUUD.", "DL.", "RU"][int(0, 6)];
  const spaces = ints(height * width, 0, kinds.length - 1).map((kind) => kinds[kind]);
  return [Array.from({ length: height }, (_, row) => spaces.slice(row * width, (row + 1) * width).join(""))];
}

export function largest(): [string[]] {
  // One row, from which a car leaves at each end in each round.
  return [["L".repeat(50_000) + "R".repeat(50_000)]];
}
