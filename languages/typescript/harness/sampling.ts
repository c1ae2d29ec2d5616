import type { GeneratorValue } from "fast-check";
import type { Sample } from "../../harness-protocol.ts";

type Sampler = (int: (min: number, max: number) => number) => unknown;

const SEED = 1;
const MAX_DRAWS = 20_000;

function draw(sample: Sampler, choose: (min: number, max: number, index: number) => number): Sample {
  const draws: number[] = [];
  const args = sample((min, max) => {
    if (!(Math.ceil(min) <= max)) throw new RangeError(`int(${min}, ${max}) has no integer to give`);
    if (draws.length >= MAX_DRAWS) throw new RangeError(`one sample called int more than ${MAX_DRAWS} times`);
    const value = choose(Math.ceil(min), Math.floor(max), draws.length);
    draws.push(value);
    return value;
  });
  if (!Array.isArray(args)) throw new TypeError("the result is not an array of arguments");
  return { args, draws };
}

/** Loads the library first, so that the function which this gives holds only the oracle's work, to be timed. */
export async function sampler(count: number): Promise<(sample: Sampler) => Sample[]> {
  const fc = await import("fast-check");
  const sources: GeneratorValue[] = await fc.sample(fc.gen(), { seed: SEED, numRuns: count });
  return (sample) => sources.map((generate) => draw(sample, (min, max) => generate(fc.integer, { min, max })));
}

export function replaySample(sample: Sampler, draws: number[]): Sample {
  return draw(sample, (min, max, index) => Math.min(max, Math.max(min, draws[index] ?? 0)));
}
