type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Args = [parent: number[], marks: number[]];

export function solve(...[parent, marks]: Args): number {
  function canEnter(goal: number): boolean {
    const route: number[] = [];
    for (let room = goal; room >= 0; room = parent[room]) route.push(marks[room]);
    const tokens: number[] = [];
    for (const mark of route.reverse()) {
      if (mark > 0) tokens.push(mark);
      if (mark >= 0) continue;
      if (!tokens.includes(-mark)) return false;
      tokens.splice(tokens.indexOf(-mark), 1);
    }
    return true;
  }
  return parent.filter((_, room) => canEnter(room)).length;
}

export function fast(...[parent, marks]: Args): number {
  const children: number[][] = parent.map(() => []);
  for (let room = 1; room < parent.length; room++) children[parent[room]].push(room);
  const held = new Map<number, number>();
  // ~room stands for leaving that room.
  const pending = [0];
  let reached = 0;
  for (let move = pending.pop(); move !== undefined; move = pending.pop()) {
    const mark = move < 0 ? -marks[~move] : marks[move];
    const count = (held.get(Math.abs(mark)) ?? 0) + Math.sign(mark);
    if (count < 0) continue;
    held.set(Math.abs(mark), count);
    if (move < 0) continue;
    reached++;
    pending.push(~move);
    for (const child of children[move]) pending.push(child);
  }
  return reached;
}

export function sample(int: Int): Args {
  const parent = Array.from({ length: int(1, 9) }, (_, room) =>
    room === 0 ? -1 : int(Math.max(0, room - 3), room - 1),
  );
  return [parent, parent.map((_, room) => int(room < 2 ? -1 : -2, 2))];
}

export function build({ size, int, ints }: Chooser): Args {
  const length = size(1, 100_000);
  const reach = int(0, 1) === 0 ? 3 : length;
  const parent = Array.from({ length }, (_, room) => (room === 0 ? -1 : int(Math.max(0, room - reach), room - 1)));
  const kinds = int(0, 2) === 2 ? 100_000 : int(1, 3);
  // The first rooms have no gates, or most trips would end at once.
  const ungated = int(0, Math.ceil(length / 4));
  return [parent, ints(length, -kinds, kinds).map((mark, room) => (room < ungated ? Math.abs(mark) : mark))];
}

export function largest(): Args {
  // One long passage: 50,000 different tokens, and then a gate for each, in a scattered order.
  const parent = Array.from({ length: 100_000 }, (_, room) => room - 1);
  return [parent, parent.map((_, room) => (room < 50_000 ? room + 1 : -1 - ((room * 7919) % 50_000)))];
}
