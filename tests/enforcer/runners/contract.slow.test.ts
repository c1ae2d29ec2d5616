// What every Runner promises. project/contract.slow.test.ts runs the gates on each test framework.
import { describe, expect, it, onTestFinished } from "vitest";
import { projectRunner } from "../../../enforcer/runners/project/run.ts";
import { isGreen, testId } from "../../../enforcer/runners/summary.ts";
import { readTestFile } from "../../../enforcer/source/tests.ts";
import { readText } from "../../support/folders.ts";
import { warmVitest } from "../../support/runs.ts";
import { project } from "./project/toolchains.ts";

const TESTS = `import { describe, expect, it } from "vitest";
import { one } from "./one.js";
describe("one", () => {
  it("is one", () => { expect(one()).toBe(1); });
  it("is not two", () => { expect(one()).not.toBe(2); });
});
`;
const returning = (value) => `export const one = () => ${value};\n`;
const command = `"${process.execPath}" node_modules/vitest/vitest.mjs run`;

describe.each([
  ["warm Vitest", (root) => warmVitest(root, "one.test.js", 60_000)],
  ["the project's commands", (root) => projectRunner(root, { testCommands: [command], timeoutSeconds: 170 })],
])("%s", (_name, make) => {
  it("reports each test under its written id, takes an overlay for one run, and obeys an abort", async () => {
    const root = project({ "package.json": '{"type":"module"}', "one.test.js": TESTS, "one.js": returning(1) });
    const runner = make(root);
    onTestFinished(() => runner.close());
    const ids = (await readTestFile("one.test.js", TESTS)).tests.map(({ id }) => id);

    const overlaid = await runner.run({ overlay: { "one.js": returning(3) } });
    expect(overlaid.tests.map((test) => [testId(test), test.failure?.kind])).toEqual([
      [ids[0], "assertion"],
      [ids[1], undefined],
    ]);
    expect(readText(root, "one.js")).toBe(returning(1));
    expect(isGreen(await runner.run())).toBe(true);
    await expect(runner.run({ signal: AbortSignal.abort(new Error("enough")) })).rejects.toThrow("enough");
  });
});
