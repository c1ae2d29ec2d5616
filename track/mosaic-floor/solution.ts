interface Visit {
  row: number;
  column: number;
  /** The colour of the tile before this one. It is empty at the start. */
  before: string;
}

const STEPS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

export function mosaicFloor(floor: string[]): number {
  const lastRow = floor.length - 1;
  const lastColumn = floor[0].length - 1;
  // Where you can go next depends on the colour that you came from, so that is part of what "seen" means.
  const seen = new Set<string>();
  let frontier: Visit[] = [{ row: 0, column: 0, before: "" }];

  // Every visit in the frontier is `steps` from the start, so the first to arrive has a shortest walk.
  for (let steps = 0; frontier.length > 0; steps++) {
    const next: Visit[] = [];
    for (const { row, column, before } of frontier) {
      if (row === lastRow && column === lastColumn) return steps;
      const here = floor[row][column];
      for (const [down, right] of STEPS) {
        const colour = floor[row + down]?.[column + right];
        if (colour === undefined || colour === here || colour === before) continue;
        const key = `${row + down},${column + right},${here}`;
        if (seen.has(key)) continue;
        seen.add(key);
        next.push({ row: row + down, column: column + right, before: here });
      }
    }
    frontier = next;
  }

  // A tile has at most four neighbours to come from: O(m * n) time and space.
  return -1;
}
