export function pikePond(weights: number[]): number[] {
  // Only the lightest pike ever matters. A min-heap shows it at once, and adds or removes one in O(log n).
  // MinPriorityQueue is a global here, as it is on LeetCode.
  const pond = new MinPriorityQueue<number>();
  const meals: number[] = [];

  for (let weight of weights) {
    let eaten = 0;
    while (!pond.isEmpty() && 2 * pond.front() <= weight) {
      weight += pond.dequeue();
      eaten++;
    }
    // It joins after its meal, and with its new weight.
    pond.enqueue(weight);
    meals.push(eaten);
  }

  // The loops are nested, but a pike is eaten at most once: O(n log n) time and O(n) space.
  return meals;
}
