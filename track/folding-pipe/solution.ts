// In clockwise order, so that a turn leads to the entry before or after.
const DIRECTIONS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export function foldingPipe(yard: string[], pieces: number[]): number {
  const free = yard.map((line) => [...line].map((cell) => cell === "."));

  // Counts the ways to lay this piece and all later ones, and leaves `free` as it found it.
  function lay(piece: number, row: number, column: number, directions: number[]): number {
    if (piece === pieces.length) return 1;
    let ways = 0;
    for (const direction of directions) {
      const [down, right] = DIRECTIONS[direction];
      const cells = Array.from({ length: pieces[piece] }, (_, at) => [
        row + down * (at + 1),
        column + right * (at + 1),
      ]);
      // Giving up here rules out every layout that starts this way, which is what makes the search fast.
      if (!cells.every(([r, c]) => free[r]?.[c])) continue;

      // Choose, explore, undo.
      for (const [r, c] of cells) free[r][c] = false;
      const [endRow, endColumn] = cells[cells.length - 1];
      ways += lay(piece + 1, endRow, endColumn, [(direction + 1) % 4, (direction + 3) % 4]);
      for (const [r, c] of cells) free[r][c] = true;
    }
    return ways;
  }

  // O(2^p) time at worst for p pieces, but in a small yard nearly every branch ends early. O(m * n) space.
  const tapRow = yard.findIndex((line) => line.includes("T"));
  return lay(0, tapRow, yard[tapRow].indexOf("T"), [0, 1, 2, 3]);
}
