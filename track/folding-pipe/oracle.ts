type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [yard: string[], pieces: number[]];

export function solve(...[yard, pieces]: Args): number {
  const tapRow = yard.findIndex((line) => line.includes("T"));
  // The lowest bit of `choices` is the first piece's axis, and each further bit is one piece's way along its axis.
  function fits(choices: number): boolean {
    const end = [tapRow, yard[tapRow].indexOf("T")];
    const covered = new Set<string>();
    return pieces.every((length, piece) => {
      for (let cell = 0; cell < length; cell++) {
        end[(choices + piece) % 2] += Math.floor(choices / 2 ** (piece + 1)) % 2 === 0 ? 1 : -1;
        if (yard[end[0]]?.[end[1]] !== "." || covered.has(end.join())) return false;
        covered.add(end.join());
      }
      return true;
    });
  }
  let ways = 0;
  for (let choices = 0; choices < 2 ** (pieces.length + 1); choices++) if (fits(choices)) ways++;
  return ways;
}

export function fast(...[yard, pieces]: Args): number {
  // One line of cells, with a rock after each row.
  const cells = [...yard.join("#")];
  const width = yard[0].length + 1;
  function from(piece: number, at: number, stride: number): number {
    let ways = 0;
    for (const step of [stride, -stride]) {
      let laid = 0;
      while (laid < pieces[piece] && cells[at + step * (laid + 1)] === ".") cells[at + step * ++laid] = "#";
      if (laid === pieces[piece])
        ways += piece + 1 === pieces.length ? 1 : from(piece + 1, at + step * laid, width + 1 - stride);
      for (; laid > 0; laid--) cells[at + step * laid] = ".";
    }
    return ways;
  }
  return from(0, cells.indexOf("T"), 1) + from(0, cells.indexOf("T"), width);
}

function yardOf(rocks: boolean[], width: number, tap: number): string[] {
  const cells = rocks.map((isRock): string => (isRock ? "#" : "."));
  cells[tap] = "T";
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width).join(""));
}

export function sample(int: Int): Args {
  const [height, width] = [int(int(1, 3), 5), int(int(1, 3), 5)];
  const rocks = Array.from({ length: height * width }, () => int(0, 11) === 0);
  const pieces = Array.from({ length: int(1, 7) }, () => int(1, int(1, 2)));
  return [yardOf(rocks, width, int(0, rocks.length - 1)), pieces];
}

export function build({ size, int, ints }: Chooser): Args {
  const [count, height, width] = [size(1, 34), size(1, 7), size(1, 7)];
  // Rocks and long pieces are rare, or nearly every answer would be 0.
  const rocks = ints(height * width, 0, 24).map((value) => value === 12);
  const longest = count <= 6 ? int(1, 6) : 2;
  const pieces = ints(count, count <= 6 ? 1 : -3, longest).map((length) => Math.max(1, length));
  return [yardOf(rocks, width, int(0, rocks.length - 1)), pieces];
}

export function largest(): Args {
  return [yardOf(new Array<boolean>(49).fill(false), 7, 24), new Array<number>(34).fill(1)];
}
