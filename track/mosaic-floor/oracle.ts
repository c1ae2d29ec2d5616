type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };

/** Tiles are numbered row by row. These are the ones that may follow `before` and `here`. */
function onward(tiles: string, width: number, before: number, here: number): number[] {
  const near = [here - width, here + width];
  if (here % width > 0) near.push(here - 1);
  if (here % width < width - 1) near.push(here + 1);
  return near.filter((to) => to >= 0 && to < tiles.length && tiles[to] !== tiles[here] && tiles[to] !== tiles[before]);
}

export function solve(floor: string[]): number {
  const tiles = floor.join("");
  // The last two tiles of every walk of each length. A shortest walk never repeats such a pair.
  let ends = [[0, 0]];
  for (let steps = 0; steps <= 4 * tiles.length; steps++) {
    if (ends.some(([, here]) => here === tiles.length - 1)) return steps;
    const longer = ends.flatMap(([before, here]) =>
      onward(tiles, floor[0].length, before, here).map((to) => [here, to]),
    );
    ends = [...new Map(longer.map((pair) => [pair.join(), pair])).values()];
  }
  return -1;
}

export function fast(floor: string[]): number {
  const tiles = floor.join("");
  const seen = new Set<number>();
  const reached = [[0, 0, 0]];
  for (const [before, here, steps] of reached) {
    if (here === tiles.length - 1) return steps;
    for (const to of onward(tiles, floor[0].length, before, here)) {
      if (seen.has(here * tiles.length + to)) continue;
      seen.add(here * tiles.length + to);
      reached.push([here, to, steps + 1]);
    }
  }
  return -1;
}

function spell(colours: number[]): string {
  return String.fromCharCode(...colours.map((colour) => 97 + colour));
}

/** A colouring in which every step but a step back is allowed. */
function openColour(row: number, column: number): number {
  return (row + 2 * column) % 5;
}

export function sample(int: Int): [string[]] {
  const [width, colours] = [int(1, 5), int(3, 6)];
  return [Array.from({ length: int(1, 4) }, () => spell(Array.from({ length: width }, () => int(0, colours - 1))))];
}

export function build({ size, int, ints }: Chooser): [string[]] {
  const [length, width] = [size(1, 100), size(1, 100)];
  // Values under `colours` are used as they are. The others leave the floor open, so that long walks exist.
  const colours = int(0, 3) === 3 ? 26 : int(4, 6);
  const most = colours - 1 + int(0, 8);
  const rowAt = (row: number): number[] =>
    ints(width, 0, most).map((value, column) => (value < colours ? value : openColour(row, column)));
  return [Array.from({ length }, (_, row) => spell(rowAt(row)))];
}

export function largest(): [string[]] {
  // The last tile and both of its neighbours share a colour, so the whole floor is searched in vain.
  const colourAt = (row: number, column: number): number => (row + column >= 197 ? 25 : openColour(row, column));
  return [Array.from({ length: 100 }, (_, row) => spell(Array.from({ length: 100 }, (_, at) => colourAt(row, at))))];
}
