export function oneBicycle(walk: number[], ride: number[]): number {
  // All that the past decides is whether the bicycle is where you are. Keep the best time for each case.
  let withBicycle = 0;
  let withoutBicycle = Infinity;

  for (let trip = 0; trip < walk.length; trip++) {
    // You end a trip beside the bicycle if you rode it, or if you walked back to where you left it.
    const nextWith = Math.min(withBicycle + ride[trip], withoutBicycle + walk[trip]);
    // The only way to part from it is to walk away.
    withoutBicycle = withBicycle + walk[trip];
    withBicycle = nextWith;
  }

  // O(n) time and O(1) space.
  return Math.min(withBicycle, withoutBicycle);
}
