import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { COACH_BLOCK, DRIVER_BLOCK, readBlock, renderBlock } from "../../../roles/replies/blocks.ts";
import { decodeReply, HANDOFF_FORMS, questionIn } from "../../../roles/replies/reply.ts";

const FIELDS = [
  ["Phase", "RED"],
  ["Cycle", "3"],
  ["New test", "counts a-b: pairs"],
  ["Next step", "make it pass"],
  ["Research needed", "none"],
];

const driver = (text: string) => decodeReply({ text }, HANDOFF_FORMS.driver);
const navigator = (text: string) => decodeReply({ text }, HANDOFF_FORMS.navigator);

describe("a HANDOFF block", () => {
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
      const { handoff } = driver(around[0] + [heading, ...lines].join(newline) + around[1]);
      expect(handoff).toEqual({ next: "continue", claims: { cycle: 3, test: "counts a-b: pairs", outcomes: [] } });
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("gives a block or a fault for any text", async () => {
    const property = fc.property(fc.string({ unit: "binary" }), fc.constantFrom(...FIELDS), (text, [label]) => {
      const { handoff, faults } = navigator(`## HANDOFF\n- ${label}: ${text}`);
      expect(handoff === undefined).toBe(faults.length > 0);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("keeps test output that runs over several lines", () => {
    const reply = "## HANDOFF\n- Test output:\n```\nFAIL one\nError: boom\n```\n- Next step: go";
    expect(readBlock(DRIVER_BLOCK, reply)).toEqual({ testOutput: "FAIL one\nError: boom", nextStep: "go" });
    expect(driver(reply).handoff.claims.outcomes).toEqual(["fail"]);
  });

  it("names the field that is missing or wrong", () => {
    expect(navigator("HANDOFF\nAll tests passing: maybe").faults).toEqual([
      '"Next step" is missing',
      '"All tests passing" must be YES or NO',
    ]);
    expect(driver("HANDOFF\nPhase: GREEN\nNext step: go").faults).toEqual([expect.stringContaining('"Phase" must be')]);
    expect(driver("I will write the HANDOFF later.")).toMatchObject({
      faults: [],
      prose: "I will write the HANDOFF later.",
    });
  });

  it("is rendered in the method's form, which is read back", () => {
    const fields = { phase: "COACH", cycle: 2, mode: "FEEDBACK", allPassing: false, todosInserted: "a\n  b" };
    const text = renderBlock(COACH_BLOCK, fields);
    expect(text).toContain("## HANDOFF\n\n- **Phase**: COACH\n- **Cycle**: 2\n- **Mode**: FEEDBACK\n");
    expect(decodeReply({ text }, undefined, COACH_BLOCK.labels).fields).toMatchObject({
      allPassing: "NO",
      todosInserted: expect.stringMatching(/a\s+b/),
    });
  });
});

it("decodes a tool call and a block to the same handoff, and prefers the call", () => {
  const text =
    "## HANDOFF\n- New test: two posts\n- What behavior is specified: a gap\n- Next step: BLOCKED — Which unit?";
  const call = { next: "blocked", reason: "Which unit?", test: "two posts", summary: "a gap", approach: null };
  expect(decodeReply({ text: "", call }, HANDOFF_FORMS.driver).handoff).toEqual(driver(text).handoff);
  expect(decodeReply({ text, call: { next: "done" } }, HANDOFF_FORMS.driver).handoff.next).toBe("done");
});

it.each([
  ["**DONE**", "done"],
  ["Done.", "done"],
  ["✅ DONE (every example has a test)", "done", "(every example has a test)"],
  ["DONE — nothing is left", "done", "nothing is left"],
  ["refactor", "refactor"],
  ["dispute: 3 is wrong", "dispute", "3 is wrong"],
  ["DISPUTE — -3 is wrong", "dispute", "-3 is wrong"],
  ["DISPUTE the value is 3", "dispute", "the value is 3"],
  ["Blocked - which file?", "blocked", "which file?"],
  ["not DONE yet", "continue"],
  ["Done with this step, ready for next test", "continue"],
  ["DONE with this step", "continue"],
  ["Done. Ready for the next test.", "continue"],
  ["Done, next test please", "continue"],
  ["Refactor later if needed", "continue"],
  ["Dispute not needed", "continue"],
  ["Blocked by nothing, go on", "continue"],
  ["Keep going", "continue"],
  ["KEEP — it is right", "continue"],
])("reads the next step %j as %s", (nextStep, next, reason?) => {
  expect(navigator(`## HANDOFF\n- Next step: ${nextStep}`).handoff).toMatchObject({ next, ...(reason && { reason }) });
});

describe("research", () => {
  const inField = (value: string) => questionIn({ text: `## HANDOFF\n- **Research needed**: ${value}` });

  it.each([
    "none",
    "None.",
    "N/A",
    "no",
    "`none`",
    "none — all clear",
    "",
    "No research needed",
    "Not at this time",
    "We have all that we need",
    "RESEARCH: none",
  ])("is not asked for by %j", (value) => expect(inField(value)).toBeUndefined());

  it("is asked for by a question, a mark, or the tool's own field", () => {
    const inCall = (research: string) => questionIn({ text: "", call: { next: "continue", research } });
    expect(inField("No idea: which technique fits?")).toBe("No idea: which technique fits?");
    expect(inField("RESEARCH: prefix sums")).toBe("prefix sums");
    expect(questionIn({ text: "RESEARCH: prefix sums\n\nNo block." })).toBe("prefix sums");
    expect(["prefix sums", "前缀和", "", "No research needed"].map(inCall)).toEqual([
      "prefix sums",
      "前缀和",
      undefined,
      undefined,
    ]);
  });
});
