import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  COACH_BLOCK,
  DRIVER_BLOCK,
  NAVIGATOR_BLOCK,
  parseHandoff,
  questionIn,
  renderHandoff,
  requestOf,
} from "../../../roles/replies/blocks.ts";

const FIELDS = [
  ["Phase", "RED"],
  ["Cycle", "3"],
  ["New test", "counts a-b: pairs"],
  ["Next step", "make it pass"],
  ["Research needed", "none"],
];

describe("parseHandoff", () => {
  it("reads the same block through any layout", async () => {
    const layout = fc.record({
      heading: fc.constantFrom(
        "## HANDOFF",
        "**HANDOFF**",
        "HANDOFF:",
        "### Handoff",
        "# Driver HANDOFF (RED phase)",
        "## **HANDOFF**",
      ),
      bullet: fc.constantFrom("- ", "* ", "", "  - ", "1. ", "> - ", "• "),
      label: fc.constantFrom("**L**: ", "**L:** ", "L: ", "__L__: ", "`L`: ", "**L** — ", "L - "),
      recase: fc.constantFrom(
        String,
        (text) => text.toUpperCase(),
        (text) => text.toLowerCase(),
      ),
      newline: fc.constantFrom("\n", "\r\n", "\n\n"),
      around: fc.constantFrom(
        ["", ""],
        ["I wrote it.\n```markdown\n", "\n```\nGood luck!"],
        ["## HANDOFF\n- Cycle: 1\n\nAgain:\n", "\n\nThanks."],
      ),
    });
    const property = fc.property(layout, ({ heading, bullet, label, recase, newline, around }) => {
      const lines = FIELDS.map(([name, value]) => bullet + label.replace("L", recase(name)) + value);
      const { handoff } = parseHandoff(DRIVER_BLOCK, around[0] + [heading, ...lines].join(newline) + around[1]);
      expect(handoff).toEqual({ phase: "RED", cycle: 3, newTest: "counts a-b: pairs", nextStep: "make it pass" });
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("gives a block or a fault for any text", async () => {
    const property = fc.property(fc.string({ unit: "binary" }), fc.constantFrom(...FIELDS), (text, [label]) => {
      const { handoff, fault } = parseHandoff(NAVIGATOR_BLOCK, `## HANDOFF\n- ${label}: ${text}`);
      expect(handoff === undefined).toBe(fault !== undefined);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("keeps test output that runs over several lines", () => {
    const reply = "## HANDOFF\n- Test output:\n```\nFAIL one\nError: boom\n```\n- Next step: go";
    expect(parseHandoff(DRIVER_BLOCK, reply).handoff).toEqual({ testOutput: "FAIL one\nError: boom", nextStep: "go" });
  });

  it("names the field that is missing or wrong", () => {
    expect(parseHandoff(NAVIGATOR_BLOCK, "HANDOFF\nAll tests passing: maybe").fault).toBe(
      'In the HANDOFF, "Next step" is missing, and "All tests passing" must be YES or NO.',
    );
    expect(parseHandoff(DRIVER_BLOCK, "I will write the HANDOFF later.").fault).toContain("no HANDOFF block");
  });

  it("renders the method's form, which it reads back", () => {
    const handoff = {
      phase: "COACH",
      cycle: 2,
      mode: "FEEDBACK",
      hintLevel: 1,
      checkpoint: "PASS",
      allPassing: false,
      nextStep: "waiting",
      todosInserted: "a\n  b",
    };
    const rendered = renderHandoff(COACH_BLOCK, handoff);
    expect(rendered).toContain("## HANDOFF\n\n- **Phase**: COACH\n- **Cycle**: 2\n- **Mode**: FEEDBACK\n");
    expect(parseHandoff(COACH_BLOCK, rendered).handoff).toMatchObject({
      ...handoff,
      todosInserted: expect.stringMatching(/a\s+b/),
    });
  });
});

describe("requests", () => {
  it.each([
    ["**DONE**", { kind: "done" }],
    ["Done.", { kind: "done" }],
    ["not DONE yet", { kind: "continue" }],
    ["dispute: 3 is wrong", { kind: "dispute", reason: "3 is wrong" }],
    ["DISPUTE — 3 is wrong", { kind: "dispute", reason: "3 is wrong" }],
  ])("reads the next step %s", (nextStep, request) => {
    expect(requestOf({ nextStep })).toEqual(request);
  });

  it.each(["none", "None.", "N/A", "no", "`none`", "none — all clear", ""])("takes %j for no question", (value) => {
    expect(questionIn(`## HANDOFF\n- **Research needed**: ${value}`)).toBeUndefined();
  });
});
