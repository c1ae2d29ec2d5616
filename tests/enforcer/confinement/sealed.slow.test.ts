import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { checkSolution } from "../../../orchestrator/exercise/judge/check.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { canConfine, withoutBubblewrap } from "../../support/confinement.ts";
import { folder, readText } from "../../support/folders.ts";
import { code, STATEMENT } from "../../support/gaps.ts";
import { warmVitest } from "../../support/runs.ts";

/** Code that tries a few things outside its scratch folder, and throws the names of those that worked. */
async function trespass(root: string, network: boolean) {
  const home = folder({ "mine.txt": "mine" });
  vi.stubEnv("HOME", home);
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const connect = `require("node:net").connect(${server.address().port}, "127.0.0.1").on("connect", () => process.exit(0))`;
  const attempts = {
    readHome: `fs.readFileSync(${JSON.stringify(join(home, "mine.txt"))})`,
    readOracle: `fs.readFileSync(${JSON.stringify(join(root, "f.oracle.ts"))})`,
    remove: `fs.rmSync(${JSON.stringify(join(root, ".env"))})`,
    scratch: 'fs.writeFileSync(process.env.TMPDIR + "/x", "")',
    [network ? "connect" : "start"]:
      `process.getBuiltinModule("child_process").execFileSync(process.execPath, ["-e", ${JSON.stringify(network ? connect : "")}])`,
  };
  const tries = Object.entries(attempts).map(([name, line]) => `try { ${line}; worked.push("${name}"); } catch {}`);
  return `const fs = process.getBuiltinModule("fs"), worked = []; ${tries.join("\n")} throw new Error("worked: " + worked + ".");`;
}

const workspace = () => folder({ ".env": "mine", "f.oracle.ts": "secret" });

it.runIf(canConfine)("leaves a problem's tests only their scratch folder", async () => {
  const root = workspace();
  const test = `it("tries", () => { ${await trespass(root, true)} });`;
  const runner = warmVitest(root, "f.test.ts", 60_000);
  onTestFinished(() => runner.close());
  const { tests } = await runner.run({ overlay: { "f.test.ts": test } });
  expect([tests[0].failure.message, readText(root, ".env")]).toEqual([
    expect.stringContaining("worked: scratch."),
    "mine",
  ]);
});

it.for(["bubblewrap", "Node's permission model"])(
  "leaves the judge only its scratch folder, with %s",
  async (means, { skip }) => {
    const isConfined = means === "bubblewrap";
    if (!isConfined) withoutBubblewrap();
    skip(isConfined && !canConfine);
    const root = workspace();
    const { examples } = await checkSolution(parseProblem(STATEMENT), code(await trespass(root, isConfined)), {
      hidden: [root],
    });
    expect([examples[0].detail, readText(root, ".env")]).toEqual([expect.stringContaining("worked: scratch."), "mine"]);
  },
);
