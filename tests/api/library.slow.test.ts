import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { fencedBlocks } from "../../templates/fence.ts";
import { folder, PACKAGE_ROOT, readText } from "../support/folders.ts";
import { CODE, honestReply, STATEMENT } from "../support/gaps.ts";
import { pair } from "../support/pair.ts";

/** The files that the package ships, under a project's node_modules, where Node strips no types. */
function installed(files: Record<string, string>) {
  const root = folder({ "package.json": '{"type":"module"}', ...files });
  const copy = join(root, "node_modules/tdd-pair");
  for (const name of ["package.json", ...JSON.parse(readText(PACKAGE_ROOT, "package.json")).files]) {
    cpSync(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"));
  return root;
}

const EXAMPLE = fencedBlocks(readText(PACKAGE_ROOT, "docs/library.md"))[0];

it("runs from an installed copy on plain Node: events, an abort, resuming and checking", async () => {
  const { model } = await pair(({ role, prompt }) => honestReply(role, prompt.match(/^\s*it\('/gm)?.length ?? 0));
  const cwd = installed({
    "problem.md": STATEMENT,
    "main.js": `import { solve, resume, check, readProblem, UserError } from "tdd-pair";
      const stop = new AbortController();
      const problem = await readProblem("problem.md");
      const onEvent = (event, state) => state.cycles.length === 1 && event.type === "committed" && stop.abort();
      const stopped = await solve(problem, { dir: "practice", signal: stop.signal, onEvent });
      const solved = await resume({ dir: "practice" });
      const checked = await check("problem.md", "practice/${CODE}");
      const refusal = await resume({ dir: "practice" }).catch((error) => error instanceof UserError);
      console.log(JSON.stringify([stopped.status, stopped.cycles.red, solved.verified, checked.verified, refusal]));`,
  });
  const { stdout } = await execa(process.execPath, ["main.js"], { cwd, env: model.env, extendEnv: false });
  expect(JSON.parse(stdout)).toEqual(["stopped", 1, true, true, true]);
});

it("ships types that accept the manual's example, and refuse a misuse", async () => {
  const misuse = 'import { solve } from "tdd-pair";\nawait solve("a.md", { onEvent: (event) => event.commit });\n';
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };
  const cwd = installed({
    "example.ts": EXAMPLE,
    "misuse.ts": misuse,
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  const { stdout } = await execa(join(PACKAGE_ROOT, "node_modules/.bin/tsc"), { cwd, reject: false });
  expect(stdout.match(/^\S+: error .*/gm)).toEqual([expect.stringMatching(/^misuse.ts.*'commit' does not exist/)]);
});
