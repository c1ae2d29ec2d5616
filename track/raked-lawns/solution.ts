export function rakedLawns(leaves: number[], bins: number[]): number {
  let cleared = 0;
  // The room that is left in the bin before the current lawn.
  let roomBefore = bins[0];

  for (let lawn = 0; lawn < leaves.length; lawn++) {
    // Fill the bin before the lawn first, since no later lawn can use it.
    const overflow = Math.max(0, leaves[lawn] - roomBefore);
    roomBefore = bins[lawn + 1];
    // Clear the lawn whenever it fits. A best plan that skips it can take it in place of the next lawn,
    // the only one that shares its second bin, and so lose nothing.
    if (overflow <= roomBefore) {
      roomBefore -= overflow;
      cleared++;
    }
  }

  // O(n) time and O(1) space.
  return cleared;
}
