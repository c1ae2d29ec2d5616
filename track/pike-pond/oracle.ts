type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };

export function solve(weights: number[]): number[] {
  const pond: number[] = [];
  return weights.map((arriving) => {
    const before = pond.length;
    let weight = arriving;
    while (pond.length > 0) {
      const lightest = pond.reduce((least, other) => Math.min(least, other));
      if (2 * lightest > weight) break;
      pond.splice(pond.indexOf(lightest), 1);
      weight += lightest;
    }
    pond.push(weight);
    return before + 1 - pond.length;
  });
}

export function fast(weights: number[]): number[] {
  // A knockout table: pike i has the place count + i, and each place above holds the lesser of the two below it.
  const count = weights.length;
  const least = new Float64Array(2 * count).fill(Infinity);
  function put(place: number, weight: number): void {
    least[place] = weight;
    for (let at = place >> 1; at >= 1; at >>= 1) least[at] = Math.min(least[2 * at], least[2 * at + 1]);
  }
  return weights.map((arriving, pike) => {
    let [weight, eaten] = [arriving, 0];
    for (; 2 * least[1] <= weight; eaten++) {
      weight += least[1];
      let place = 1;
      while (place < count) place = least[2 * place] === least[1] ? 2 * place : 2 * place + 1;
      put(place, Infinity);
    }
    put(count + pike, weight);
    return eaten;
  });
}

export function sample(int: Int): [number[]] {
  return [Array.from({ length: int(1, 9) }, () => int(1, 12))];
}

export function build({ size, int, ints }: Chooser): [number[]] {
  const length = size(1, 100_000);
  // Weights that are close together let the pond fill up between meals.
  return [ints(length, int(0, 1) === 0 ? 1 : int(400_000_000, 500_000_000), 1_000_000_000)];
}

export function largest(): [number[]] {
  // No pike can eat another, until the last one eats them all.
  const weights = Array.from({ length: 99_999 }, (_, pike) => 300_000_000 + ((pike * 61_803_399) % 200_000_000));
  return [[...weights, 1_000_000_000]];
}
