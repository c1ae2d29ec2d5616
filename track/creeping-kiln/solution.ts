export function creepingKiln(pots: number[][], creep: number): number {
  let airings = 0;
  // The lowest temperature that the kiln allows for the next pot.
  let coolest = 0;

  for (const [low, high] of pots) {
    // Air only when forced. An earlier airing would just give the kiln longer to heat up again.
    if (coolest > high) {
      airings++;
      coolest = 0;
    }
    // Fire as cool as possible. Whatever can follow a hotter firing can follow a cooler one too.
    coolest = Math.max(coolest, low) + creep;
  }

  // O(n) time and O(1) space.
  return airings;
}
