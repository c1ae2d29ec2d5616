import type { Language, Mutant, TestTarget } from "../language.ts";

/**
 * The files with which one run tries the tests on every version of the code. Each result's name starts with its
 * version's number. A version that does not compile, or does not end, has a failed test.
 */
export type Versioning = (sources: string[], target: TestTarget) => Record<string, string>;

export function survivorsBy(overlayFor: Versioning, batchSize = 40): Language["survivors"] {
  return async (mutants, target) => {
    const surviving: Mutant[] = [];
    for (let waiting = mutants; waiting.length > 0; ) {
      const batch = waiting.slice(0, batchSize);
      // The solution itself comes first: it shows that the copies work, and how many steps are usual.
      const { tests } = await target.run(
        overlayFor(
          [target.implementation, ...batch].map(({ source }) => source),
          target,
        ),
      );
      const byVersion = Map.groupBy(tests, ({ name }) => Number.parseInt(name, 10));
      const has = (version: number, status: string): boolean =>
        byVersion.get(version)?.some((test) => test.status === status) ?? false;
      if (!has(0, "passed") || has(0, "failed") || has(0, "unfinished")) return undefined;
      // A mutant that runs out of memory or time ends the run, and those after it go into the next.
      const unreached = batch.findIndex((_, index) => has(index + 1, "unfinished") && !has(index + 1, "failed"));
      const tried = unreached < 0 ? batch.length : Math.max(1, unreached);
      surviving.push(...batch.slice(0, tried).filter((_, index) => !has(index + 1, "failed")));
      waiting = waiting.slice(tried);
    }
    return surviving;
  };
}
