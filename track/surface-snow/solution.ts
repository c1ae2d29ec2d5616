// O(n) time, since a layer is added once and removed at most once. O(n) space.
export function surfaceDays(changes: number[]): number[] {
  // The layers that still have snow, with the surface last. The newest snow always melts first.
  const layers: { day: number; depth: number }[] = [];
  return changes.map((change, day) => {
    if (change > 0) layers.push({ day, depth: change });
    let melt = Math.max(0, -change);
    while (melt > 0 && layers.length > 0) {
      const top = layers[layers.length - 1];
      const gone = Math.min(melt, top.depth);
      top.depth -= gone;
      melt -= gone;
      if (top.depth === 0) layers.pop();
    }
    return layers.length > 0 ? layers[layers.length - 1].day : -1;
  });
}
