import * as fc from "fast-check";
import { expect, it } from "vitest";
import { loadLanguage } from "../../languages/registry.ts";
import { loadSettings } from "../../orchestrator/engine/settings.ts";
import { readUtterance } from "../../orchestrator/exercise/learner/commands.ts";
import { fence, fencedBlocks } from "../../templates/fence.ts";
import { folder } from "../support/folders.ts";
import { suite } from "../support/gaps.ts";

const typescript = await loadLanguage("typescript");
const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

it("gets any text back out of its fence", () =>
  check(
    fc.property(fc.array(fc.constantFrom("`", "```", "~~~", "\n", " ", "ts", "é"), { maxLength: 30 }), (parts) => {
      const text = `${parts.join("")}x`;
      expect(fencedBlocks(`Here:\n${fence(text, "ts")}\nDone.`)).toEqual([`${text}\n`]);
    }),
  ));

it("reads the values that a test claims, whatever they are", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.integer(),
      fc.string(),
      fc.boolean(),
      fc.constant(null),
      fc.array(tie("value"), { maxLength: 4 }),
    ),
  }));
  return check(
    fc.property(fc.array(value, { maxLength: 3 }), value, (args, answer) => {
      const call = `widestGap(${JSON.stringify(args).slice(1, -1)})`;
      const test = `it('any', () => {\n  const result = ${call};\n  expect(result).toEqual(${JSON.stringify(answer)});\n})`;
      expect(typescript.readTests("a.test.ts", typescript.addTest(suite(), test), "widestGap").tests[0].claims).toEqual(
        [{ args, answer }],
      );
    }),
  );
});

it("reads a learner's command through case, spacing and punctuation", () =>
  check(
    fc.property(
      fc.constantFrom("continue", "feedback", "hint", "stuck", "reveal", "status", "help", "quit", "done"),
      fc.constantFrom(["", ""], ["  ", "!"], ["", " "], ["'", "'."], ["/", ""]),
      fc.array(fc.boolean(), { minLength: 8 }),
      (command, [before, after], upper) => {
        const typed = [...command].map((letter, at) => (upper[at] ? letter.toUpperCase() : letter)).join("");
        expect(readUtterance(before + typed + after).command).toBe(command);
      },
    ),
  ));

it("reads settings as editors save them, and refuses a huge file", () => {
  const load = (text: string) => loadSettings(folder({ ".pi/tdd-pair.yaml": text }));
  const clean = load("roles:\n  driver:\n    model: a/b\nlimits:\n  cycles: 7\n");
  expect(clean.limits.cycles).toBe(7);
  expect(load("\uFEFF---\r\n# mine\r\nroles:  \r\n  driver: {model: 'a/b'}\r\n\r\nlimits:\r\n  cycles: 7")).toEqual(
    clean,
  );
  expect(() => load("#".repeat(300_000))).toThrow("larger than 256 KiB");
});
