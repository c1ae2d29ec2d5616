import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadLanguage } from "../../languages/registry.ts";
import { judgeFor } from "../../orchestrator/exercise/judge/check.ts";
import type { Judge } from "../../orchestrator/exercise/judge/judge.ts";
import { shapeOf } from "../../orchestrator/exercise/judge/shape.ts";
import { upperLimits, violations } from "../../orchestrator/exercise/problem/constraints.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import { patternsIn } from "../../orchestrator/modes/coach/patterns.ts";
import { PACKAGE_ROOT } from "../support/folders.ts";

const TRACK = join(PACKAGE_ROOT, "track");
const LIMIT = { timeoutMs: 2000 };

describe.each(readdirSync(TRACK))("%s", (slug) => {
  const read = (name) => readFileSync(join(TRACK, slug, name), "utf8");
  const problem = parseProblem(read("problem.md"));
  const [pattern] = problem.topics;
  const [oracle, solution] = [read("oracle.ts"), read("solution.ts")];
  let judge: Judge;
  beforeAll(async () => {
    judge = await judgeFor(problem);
  });
  afterAll(() => judge.close());

  it("has three examples, within constraints that can be read, and one right answer to each input", () => {
    expect(problem.slug).toBe(slug);
    expect(problem.warnings).toBeUndefined();
    expect(problem.examples).toHaveLength(3);
    expect(upperLimits(problem.statement)).not.toEqual([]);
    // Bounds that an example breaks are dropped, so the examples are left out.
    for (const { args } of problem.examples) expect(violations({ ...problem, examples: [] }, args)).toEqual([]);
    expect(shapeOf(problem).severalAnswers).toBeFalsy();
  });

  it("has three hints, and names its pattern in the second but not before", () => {
    const [before, ...parts] = read("hints.md").split(/^## (\d)\n/m);
    const [levels, hints] = [0, 1].map((rest) => parts.filter((_, at) => at % 2 === rest));
    expect([before, ...levels]).toEqual(["", "1", "2", "3"]);
    expect(patternsIn(pattern)).toContain(pattern);
    expect(patternsIn(`${problem.title}\n${problem.statement}\n${hints[0]}`, problem.topics)).toEqual([]);
    expect(hints[0]).toContain("?");
    // A terminal wraps them itself.
    expect(hints.join("").replace(/```[^`]*```/g, "")).not.toMatch(/.\n./);
    expect(patternsIn(hints[1])).toContain(pattern);
    expect(hints[2].trim()).not.toBe("");
  });

  it("has an oracle of full depth, which verifies the reference solution", async () => {
    const [checked, typeErrors] = await Promise.all([judge.checkOracle(oracle), judge.typeErrors(solution)]);
    expect([checked, typeErrors]).toEqual([{}, []]);
    expect((await judge.examples(solution)).map(({ verdict }) => verdict)).toEqual(["right", "right", "right"]);
    expect(await judge.verify(solution, oracle, LIMIT)).toMatchObject({ status: "passed", depth: "full" });
  });

  it("verifies neither the stub nor a table of the examples", async () => {
    const stub = (await loadLanguage("typescript")).scaffold(problem).implementation;
    const answers = Object.fromEntries(problem.examples.map(({ args, expected }) => [JSON.stringify(args), expected]));
    const table = `export function ${problem.signature.name}(...args) {
      return ${JSON.stringify(answers)}[JSON.stringify(args)] ?? ${JSON.stringify(problem.examples[0].expected)};
    }`;
    for (const wrong of [stub, table]) expect((await judge.verify(wrong, oracle, LIMIT)).status).toBe("wrong");
  });
});
