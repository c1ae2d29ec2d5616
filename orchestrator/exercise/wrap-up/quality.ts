import { isDeepStrictEqual } from "node:util";
import { fingerprint, nodesIn, parseSource } from "../../../languages/typescript/syntax.ts";
import type { Role } from "../../../roles/card.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { EventOf, SessionEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import type { Setting } from "../../engine/session.ts";
import type { Workbench } from "../session/exercise.ts";
import { greenFault } from "../session/gates.ts";
import type { Progress } from "../session/wrap-up-state.ts";
import type { FileChange } from "./events.ts";
import { readIfThere, replaceFile } from "./files.ts";
import { eslint, formatCode } from "./linters.ts";
import { attempt, optionalTurn } from "./optional.ts";

export type CodeFile = "implementation" | "test" | "oracle";
/** The role that mends a file's findings. A file with none, such as a learner's, is never sent to a model for that. */
export type OwnerOf = (file: CodeFile) => Role | undefined;

export function codeFiles({ session }: Workbench): CodeFile[] {
  return session.journal.state.oracle.source ? ["implementation", "test", "oracle"] : ["implementation", "test"];
}

export function isSameCode(one: string, other: string): boolean {
  return one === other || fingerprint(parseSource(one).program) === fingerprint(parseSource(other).program);
}

/** ESLint's fixes and then Prettier's, worked out in memory and proposed as one. */
async function runTools(bench: Workbench, { undone }: Progress): Promise<void> {
  const { session, layout } = bench;
  const { root, signal } = session;
  const files = codeFiles(bench).map((file) => ({ path: layout[file], before: readIfThere(root, layout[file]) ?? "" }));
  const paths = files.map(({ path }) => path);
  const linted = await attempt(session, () => eslint(root, paths, !undone.includes("eslint"), signal));
  const { fixed = {}, findings = [] } = linted.value ?? {};
  const notes = new Set(linted.cause ? [`ESLint did not run: ${linted.cause}`] : []);
  const changes: FileChange[] = [];
  for (const { path, before } of files) {
    const formatted = await attempt(session, () => formatCode(root, path, fixed[path] ?? before));
    if (formatted.cause) notes.add(`Prettier did not run: ${formatted.cause}`);
    const after = formatted.value ?? fixed[path] ?? before;
    if (after !== before) changes.push({ path, before, after });
  }
  const by = Object.keys(fixed).length > 0 ? "eslint" : "prettier";
  session.journal.record({ type: "linted", findings, notes: [...notes] }, { type: "fix-proposed", by, changes });
}

async function askOwner(
  bench: Workbench,
  setting: Setting,
  role: Role,
  path: string,
  findings: string[],
): Promise<void> {
  const { session } = bench;
  const before = readIfThere(session.root, path) ?? "";
  // The pair's files are in their brief already.
  const text = path === bench.layout.oracle && fence(before, "ts");
  const instruction = render("prompts/findings", { path, findings, text }).trimEnd();
  const { turn, cause } = await optionalTurn(session, setting, { role, instruction });
  const after = turn?.drafts[path] ?? before;
  if (cause) session.journal.record({ type: "notice", text: `The findings in ${path} were not mended: ${cause}` });
  session.journal.record({
    type: "fix-proposed",
    by: role,
    changes: after === before ? [] : [{ path, before, after }],
  });
}

async function testFault(bench: Workbench, setting: Setting): Promise<string | undefined> {
  return greenFault(await setting.runTests(), bench.requiredTests());
}

/** What a test file asserts, as far as that can be read from it. */
async function assertionsIn(bench: Workbench, source: string): Promise<unknown> {
  const expects = [...nodesIn(parseSource(source).program)].filter(
    (node) => node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "expect",
  );
  return [expects.length, (await bench.suite(source)).tests.map(({ name, claims }) => ({ name, claims }))];
}

/** Why the changes on the disk cannot stay, or else the verification that they made necessary. */
async function examine(
  bench: Workbench,
  setting: Setting,
  changes: FileChange[],
): Promise<{ fault?: string; verified?: SessionEvent }> {
  const { session, layout, judge } = bench;
  const { root, journal, settings, signal } = session;
  const rewritten = (file: CodeFile): FileChange | undefined =>
    changes.find(({ path, before, after }) => path === layout[file] && !isSameCode(before, after));
  const test = rewritten("test");
  if (test && !isDeepStrictEqual(await assertionsIn(bench, test.before), await assertionsIn(bench, test.after))) {
    return { fault: "It changed what the tests assert." };
  }
  const fault = await testFault(bench, setting);
  if (fault || !journal.state.oracle.source || !(rewritten("implementation") || rewritten("oracle"))) return { fault };

  const oracle = rewritten("oracle")?.after ?? journal.state.oracle.source;
  const oracleFault = rewritten("oracle") && (await judge.checkOracle(oracle, { signal }));
  if (oracleFault) return { fault: oracleFault };
  const timeoutMs = settings.limits.largestInputSeconds * 1000;
  const result = await judge.verify(readIfThere(root, layout.implementation) ?? "", oracle, { timeoutMs, signal });
  if (result.status !== "passed") return { fault: `Verification no longer passed (${result.status}).` };
  return { verified: { type: "verification", result } };
}

/** Puts a fix on the disk, and takes it back unless it passes. A file that somebody saved meanwhile is left alone. */
export async function judgeFix(
  bench: Workbench,
  setting: Setting,
  { changes }: EventOf<"fix-proposed">,
): Promise<void> {
  const { root, journal } = bench.session;
  const swap = (path: string, from: string, to: string): void => {
    if (readIfThere(root, path) === from) replaceFile(root, path, to);
  };
  const undo = (): void => {
    for (const { path, before, after } of changes) swap(path, after, before);
  };
  for (const { path, before, after } of changes) swap(path, before, after);
  const saved = changes.find(({ path, after }) => readIfThere(root, path) !== after);
  try {
    const { fault, verified } = saved
      ? { fault: `${saved.path} was saved meanwhile.` }
      : await examine(bench, setting, changes);
    if (fault) undo();
    journal.record(...(verified ? [verified] : []), { type: "fix-judged", fault });
  } catch (error) {
    // An interrupted session is left with the code that passed, and tries the fix again when it resumes.
    undo();
    throw error;
  }
}

/** The next part of the checks on the code: the tools, one turn for each owner with findings, and the tests. */
export async function qualityStep(
  bench: Workbench,
  setting: Setting,
  ownerOf: OwnerOf,
  progress: Progress,
): Promise<void> {
  const { lint, heard, tested } = progress;
  if (!lint) return runTools(bench, progress);
  for (const file of codeFiles(bench)) {
    const [owner, path] = [ownerOf(file), bench.layout[file]];
    const findings = lint.findings.filter((finding) => finding.path === path).map(({ text }) => text);
    if (owner && findings.length > 0 && !heard.includes(owner)) return askOwner(bench, setting, owner, path, findings);
  }
  const fault = tested ? undefined : await testFault(bench, setting);
  if (fault) throw new Stop(`The last run of the tests failed, on code that had passed. ${fault}`);
  bench.session.journal.record({ type: "code-checked" });
}
