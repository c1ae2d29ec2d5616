// O(n + m) time and O(1) space.
export function timeInLead(home: number[], away: number[], end: number): number {
  // Each index is the team's next point, and so also its score so far.
  let h = 0;
  let a = 0;
  let now = 0;
  let total = 0;
  while (now < end) {
    const nextHome = h < home.length ? home[h] : end;
    const nextAway = a < away.length ? away[a] : end;
    const next = Math.min(nextHome, nextAway);
    // The score cannot change before `next`, so the whole stretch counts or none of it does.
    if (h > a) total += next - now;
    now = next;
    if (nextHome === next) h++;
    if (nextAway === next) a++;
  }
  return total;
}
