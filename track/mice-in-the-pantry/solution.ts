// O(n log m) time, where m is the largest delivery, and O(1) space.
export function largestRation(deliveries: number[], share: number, allowed: number): number {
  function isEnough(ration: number): boolean {
    let stock = 0;
    let lean = 0;
    for (const delivery of deliveries) {
      stock += delivery;
      if (stock < ration) lean++;
      stock = Math.max(0, stock - ration);
      stock -= Math.floor(stock / share);
    }
    return lean <= allowed;
  }

  // A larger ration never leaves more in the pantry, so a lean day stays lean: once a ration fails, all larger ones do.
  // Invariant: `works` is enough and `fails` is not. Above the largest delivery, every day is lean.
  let works = 0;
  let fails = deliveries.reduce((most, delivery) => Math.max(most, delivery), 0) + 1;
  while (fails - works > 1) {
    const middle = Math.floor((works + fails) / 2);
    if (isEnough(middle)) works = middle;
    else fails = middle;
  }
  return works;
}
