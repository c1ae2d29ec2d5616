import { z } from "zod";
import type { TestCase } from "../../enforcer/runners/result.ts";
import type { Language, ObservedTest, TestTarget } from "../language.ts";
import { reversedWhereFree, type Shape } from "../shape.ts";

/** Inputs with the answers that stand in for the solution's. */
export type Answers = { args: unknown[]; answer: unknown }[];

/**
 * The files with which a run gives each test's inputs as its `meta.inputs`. With `answers` the solution is not called:
 * a call gets the answer for its input, or else throws.
 */
export type Observing = (target: TestTarget, shape: Shape, answers?: Answers) => Record<string, string>;

const metaSchema = z.object({ inputs: z.array(z.array(z.unknown())) });
/** Each run shows one more call of a test. */
const MOST_RUNS = 8;

export function withInputs({ meta, ...result }: TestCase): ObservedTest {
  return { ...result, inputs: metaSchema.safeParse(meta).data?.inputs ?? [] };
}

export function observeBy(overlayFor: Observing): Language["observe"] {
  return async (target, shape, standIn) => {
    const { implementation, test } = target;
    const answers: Answers = [];
    const asked = new Set<string>();
    for (let runs = 1; ; runs++) {
      const files = { [implementation.path]: implementation.source, [test.path]: test.source };
      const { tests } = await target.run({ ...files, ...overlayFor(target, shape, standIn && answers) });
      const observed = tests.map(withInputs);
      if (!standIn || runs === MOST_RUNS) return observed;
      const known = answers.length;
      for (const args of observed.flatMap(({ inputs }) => inputs)) {
        if (asked.has(JSON.stringify(args))) continue;
        asked.add(JSON.stringify(args));
        const answer = await standIn.ask(args);
        if (answer !== undefined)
          answers.push({ args, answer: standIn.reversed ? reversedWhereFree(shape, answer) : answer });
      }
      if (answers.length === known) return observed;
    }
  };
}
