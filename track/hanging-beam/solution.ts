// O(n + q) time and O(n) space, for n lanterns and q pieces.
export function hookPositions(weights: number[], pieces: number[][]): number[] {
  // Entry i of each covers the lanterns before position i. The sums stay under 10^13, so they are exact.
  const weightBefore = [0];
  const momentBefore = [0];
  weights.forEach((weight, i) => {
    weightBefore.push(weightBefore[i] + weight);
    momentBefore.push(momentBefore[i] + weight * i);
  });

  return pieces.map(([left, right]) => {
    const weight = weightBefore[right + 1] - weightBefore[left];
    const moment = momentBefore[right + 1] - momentBefore[left];
    // Right minus left is the sum of weights[i] * (i - p), which is moment - p * weight. It must not be positive.
    return Math.ceil(moment / weight);
  });
}
