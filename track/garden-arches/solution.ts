export function gardenArches(posts: string): number {
  const known = new Map<number, number>();
  const base = posts.length + 1;

  // The best total for the posts from `start` up to, but not including, `end`.
  // A stretch cannot be judged alone: `resting` arches outside it each rise with its highest arch.
  // So that arch's height counts `resting` more times.
  function best(start: number, end: number, resting: number): number {
    if (end - start < 2) return 0;
    const key = (start * base + end) * base + resting;
    const saved = known.get(key);
    if (saved !== undefined) return saved;

    let total = best(start + 1, end, resting);
    for (let partner = start + 1; partner < end; partner++) {
      if (posts[partner] !== posts[start]) continue;
      // Either this arch is the highest of the stretch, or one to its right is. Try both:
      // a wrong guess only counts too little, so the right one wins.
      const highestHere = resting + 1 + best(start + 1, partner, resting + 1) + best(partner + 1, end, 0);
      const highestLater = 1 + best(start + 1, partner, 1) + best(partner + 1, end, resting);
      total = Math.max(total, highestHere, highestLater);
    }
    known.set(key, total);
    return total;
  }

  // O(n^3) states with O(n) work each: O(n^4) time and O(n^3) space.
  return best(0, posts.length, 0);
}
