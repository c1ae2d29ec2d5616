import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isSameCode } from "../../../../languages/language.ts";
import { loadLanguage } from "../../../../languages/registry.ts";
import { DECISIONS } from "../../../../orchestrator/modes/coach/events.ts";
import {
  checkpointIsOver,
  checkpointResult,
  isRepeatedFailure,
  nextHintLevel,
  ownershipOf,
} from "../../../../orchestrator/modes/coach/ladders.ts";
import {
  oneLine,
  todoComments,
  todosInEdit,
  todosInReply,
  withoutTodos,
  withTodos,
} from "../../../../orchestrator/modes/coach/todos.ts";
import { applyGuardrails, RECOMMENDATIONS } from "../../../../orchestrator/modes/coach/triggers.ts";
import { code, SOLUTION } from "../../../support/gaps.ts";

const typescript = await loadLanguage("typescript");
const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });

describe("the ladders", () => {
  it("give ownership by cycle, and ease it by at most one level", () =>
    check(
      fc.property(fc.integer({ min: 1, max: 50 }), (number) => {
        const level = number <= 2 ? 1 : number <= 4 ? 2 : 3;
        expect([ownershipOf({ number, eased: false }), ownershipOf({ number, eased: true })]).toEqual([
          level,
          Math.max(1, level - 1),
        ]);
      }),
    ));

  it("reach level 3 only by reveal or three failures, and escalate after every three failures in a row", () =>
    check(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom("a", "b", "hint", "stuck", "reveal"), fc.integer({ min: 1, max: 3 }))),
        (moves) => {
          const lesson = { hints: [], failures: [] };
          let streak = 0;
          for (const [move, todo] of moves) {
            const fails = move.length === 1;
            const cause = fails ? (isRepeatedFailure(lesson, move) ? "repeated-failure" : "failure") : move;
            const level = nextHintLevel(lesson, todo, cause);
            if (fails) {
              streak = lesson.failures.at(-1) === move ? streak + 1 : 1;
              lesson.failures.push(move);
              expect(level > 1).toBe(streak % 3 === 0);
            }
            if (level === 3) expect(move === "reveal" || lesson.failures.length >= 3).toBe(true);
            if (move === "hint" && !lesson.hints.some((hint) => hint.todo === todo)) expect(level).toBe(1);
            lesson.hints.push({ todo, level });
          }
        },
      ),
    ));

  it("never skip the checkpoint, and never hold a learner past three answers", () =>
    check(
      fc.property(
        fc.array(fc.constantFrom("right", "partly", "wrong", "unjudged"), { minLength: 3 }),
        (checkpoints) => {
          expect(checkpointIsOver({ checkpoints: [] })).toBe(false);
          expect(checkpointIsOver({ checkpoints: checkpoints.slice(0, 3) })).toBe(true);
        },
      ),
    ));
});

it("the guardrails cap a verdict, and never raise one", () =>
  check(
    fc.property(
      fc.constantFrom(...DECISIONS),
      fc.constantFrom(...RECOMMENDATIONS),
      fc.array(fc.constantFrom("recovered", "unclear", "unresolved"), { maxLength: 4 }),
      (decision, recommendation, recoveries) => {
        const result = applyGuardrails(
          { decision, recommendation, moveForward: true },
          recoveries.map((recovery) => ({ name: "a trigger", recovery })),
        );
        if (recoveries.includes("unresolved")) {
          expect(result).toMatchObject({ decision: "No Hire", recommendation: "Do Not Recommend", moveForward: false });
        } else if (recoveries.filter((recovery) => recovery === "unclear").length >= 2) {
          expect(result).toMatchObject({
            decision: decision === "No Hire" ? decision : "Lean No Hire",
            moveForward: false,
          });
        } else expect(result.decision).toBe(decision);
        expect(RECOMMENDATIONS.indexOf(result.recommendation)).toBeGreaterThanOrEqual(
          RECOMMENDATIONS.indexOf(recommendation),
        );
        if (result.decision.includes("No Hire")) expect(result.recommendation).toMatch(/Lean No|Do Not/);
      },
    ),
  ));

describe("TODO comments", () => {
  it("go in and come out without changing a byte of the learner's code", () =>
    check(
      fc.property(
        fc.constantFrom(
          SOLUTION,
          SOLUTION.replaceAll("\n", "\r\n"),
          `\uFEFF${SOLUTION}`,
          "export const widestGap = () => 0;",
          code("// TODO: größer\n  return `\n// TODO: x\n`.length;"),
        ),
        fc.array(
          fc.string({ unit: "binary" }).map((text) => `x${oneLine(text)}`),
          { minLength: 1, maxLength: 3 },
        ),
        (source, todos) => {
          const comments = todoComments(typescript, todos);
          const guided = withTodos(typescript, source, "widestGap", comments);
          expect(guided).toContain(comments[0]);
          expect(isSameCode(typescript, guided, source)).toBe(true);
          expect(withoutTodos(typescript, guided, comments)).toBe(source);
        },
      ),
    ));

  it.each(["", "- ", "// ", "    # "])("are read from a reply's line after %j", (start) =>
    expect(todosInReply(`# TODOs\n${start}TODO 1: All gaps are seen.`)).toEqual(["All gaps are seen."]),
  );

  it("are all that the Coach's edit may add", () => {
    const edit = (text) => todosInEdit(typescript, SOLUTION, SOLUTION.replace("  return", `${text}\n  return`));
    expect(edit("  // TODO 1: All gaps\n  // are seen.")).toEqual({ todos: ["All gaps are seen."] });
    expect(edit("  // @ts-nocheck").fault).toContain("not a TODO");
    expect(edit("  widest++; // TODO: more").fault).toContain("changes the code");
  });
});

it.each([
  [["wrong", "right"], "PASS"],
  [["partly", "wrong", "right"], "PASS"],
  [["wrong", "unjudged"], "FAIL"],
  [["unjudged"], "SKIP"],
  [[], "SKIP"],
])("a checkpoint with the verdicts %j is %s", (checkpoints, result) => {
  expect(checkpointResult({ checkpoints })).toBe(result);
});
