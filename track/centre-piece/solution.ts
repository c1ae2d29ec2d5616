// O(n) time and O(1) space.
export function countScreens(notches: number[], length: number): number {
  // For one left cut, the good right cuts are the notches from `first` up to, but not including, `past`.
  let first = 0;
  let past = 0;
  let count = 0;
  for (const left of notches) {
    // Moving the left cut to the right shortens the centre, so neither index ever has to go back.
    while (first < notches.length && notches[first] - left <= Math.max(left, length - notches[first])) first++;
    // No longer than both sides together means no longer than half the board.
    while (past < notches.length && 2 * (notches[past] - left) <= length) past++;
    count += Math.max(0, past - first);
  }
  return count;
}
