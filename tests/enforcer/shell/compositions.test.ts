import * as fc from "fast-check";
import { expect, it } from "vitest";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";

const READS = ["ls", "cat a.txt", "git status", "grep -n '>' a.txt", "wc -l < a.txt"];
const WRITES = ["rm a.txt", "echo x > a.txt", "sed -i s/a/b/ a.txt", "git branch extra", "sort -o a.txt a.txt"];
const JOINS = [
  (one, other) => `${one} && ${other}`,
  (one, other) => `${one} | ${other}`,
  (one, other) => `${one}\n${other}`,
  (one, other) => `( ${one}; ${other} )`,
  (one, other) => `if ${one}; then ${other}; fi`,
  (one, other) => `for name in a b; do ${one}; ${other}; done`,
  (one, other) => `echo "$( ${one} )" <( ${other} )`,
];

it("refuses a composed command exactly when some part of it writes", () => {
  const parts = fc.array(
    fc.tuple(fc.constantFrom(...READS, ...READS, ...WRITES), fc.constantFrom(...JOINS), fc.boolean()),
    { maxLength: 4 },
  );
  const property = fc.asyncProperty(parts, async (steps) => {
    const command = steps.reduce((text, [part, join, first]) => (first ? join(part, text) : join(text, part)), "pwd");
    const writes = steps.some(([part]) => WRITES.includes(part));
    expect((await whyNotReadOnly(command)) !== undefined, command).toBe(writes);
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});
