export function tokenGates(parent: number[], marks: number[]): number {
  const children: number[][] = parent.map(() => []);
  for (let room = 1; room < parent.length; room++) children[parent[room]].push(room);

  // One purse serves every trip. Copying it for each room would take quadratic time.
  const purse = new Map<number, number>();

  // Counts the rooms that can be reached from here, and leaves the purse as it found it.
  function explore(room: number): number {
    const kind = Math.abs(marks[room]);
    const held = purse.get(kind) ?? 0;
    if (marks[room] < 0 && held === 0) return 0;

    // The sign is 1 for a token, -1 for a gate and 0 for an empty room.
    purse.set(kind, held + Math.sign(marks[room]));
    let reached = 1;
    for (const child of children[room]) reached += explore(child);
    // Undo the change, so that it does not leak into a route that avoids this room.
    purse.set(kind, held);
    return reached;
  }

  // Each room is entered at most once: O(n) time and space.
  return explore(0);
}
