import { isDeepStrictEqual } from "node:util";
import { changeFile, readIfThere } from "../../../enforcer/disk.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { describeRun } from "../../../enforcer/runners/summary.ts";
import { isSameCode, type Language, type Linted } from "../../../languages/language.ts";
import type { Role } from "../../../roles/card.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Briefing } from "../../engine/briefing.ts";
import { Stop } from "../../engine/limits.ts";
import type { ExerciseEvent, ExerciseEventOf, FileChange } from "../session/events.ts";
import type { Exercise } from "../session/exercise.ts";
import { oracleToSave } from "../session/files.ts";
import { judgeGreen } from "../session/gates.ts";
import { verify } from "../session/oracle.ts";
import { depthOf } from "../session/state.ts";
import { EXERCISE_WORDING } from "../session/wording.ts";
import { attempt, optionalTurn } from "./optional.ts";

export type CodeFile = "implementation" | "test" | "oracle";
/** The role that fixes a file's findings. A file with none, such as a learner's, is never sent to a model for that. */
export type OwnerOf = (file: CodeFile) => Role | undefined;

export function codeFiles({ session }: Exercise): CodeFile[] {
  return oracleToSave(session.journal.state) ? ["implementation", "test", "oracle"] : ["implementation", "test"];
}

function languageOf({ language, oracleLanguage }: Exercise, file: CodeFile): Language {
  return file === "oracle" ? oracleLanguage : language;
}

/** The linter's fixes and then the formatter's, worked out in memory and proposed as one. */
async function runTools(exercise: Exercise): Promise<void> {
  const { session, layout, state } = exercise;
  const { root, signal } = session;
  const findings: Linted["findings"] = [];
  const notes = new Set<string>();
  const changes: FileChange[] = [];
  let by: "linter" | "formatter" = "formatter";
  for (const files of Map.groupBy(codeFiles(exercise), (file) => languageOf(exercise, file).name).values()) {
    const { linter, formatter } = languageOf(exercise, files[0] as CodeFile);
    const texts = new Map(files.map((file) => [layout[file], readIfThere(root, layout[file]) ?? ""]));
    const mayFix = !state.wrapUp.undone.includes("linter");
    const linted = await attempt(session, () => linter.lint(root, [...texts.keys()], mayFix, signal));
    if (linted.cause) notes.add(`${linter.name} did not run: ${linted.cause}`);
    findings.push(...(linted.value?.findings ?? []));
    for (const [path, before] of texts) {
      const fixed = linted.value?.fixed[path];
      if (fixed !== undefined) by = "linter";
      const formatted = await attempt(session, () => formatter.format(root, path, fixed ?? before, signal));
      if (formatted.cause) notes.add(`${formatter.name} did not run: ${formatted.cause}`);
      const after = formatted.value ?? fixed ?? before;
      if (after !== before) changes.push({ path, before, after });
    }
  }
  session.journal.record({ type: "linted", findings, notes: [...notes] }, { type: "fix-proposed", by, changes });
}

async function askOwner(
  exercise: Exercise,
  briefing: Briefing,
  role: Role,
  file: CodeFile,
  findings: string[],
): Promise<void> {
  const { session } = exercise;
  const path = exercise.layout[file];
  const language = languageOf(exercise, file);
  const before = readIfThere(session.root, path) ?? "";
  // The pair's files are in their brief already.
  const text = file === "oracle" && fence(before, language.fence);
  const instruction = render("prompts/findings", { linter: language.linter.name, path, findings, text }).trimEnd();
  const { turn, cause } = await optionalTurn(session, briefing, { role, instruction, endsWith: path });
  const after = turn?.drafts[path] ?? before;
  if (cause) session.journal.record({ type: "notice", text: `The findings in ${path} were not fixed: ${cause}` });
  session.journal.record({
    type: "fix-proposed",
    by: role,
    changes: after === before ? [] : [{ path, before, after }],
  });
}

async function testFault(exercise: Exercise): Promise<string | undefined> {
  if (exercise.solver === "learner" && !exercise.hasTests()) return undefined;
  const { run, findings } = await judgeGreen(exercise);
  return findings.length > 0 ? `${word(findings, "log", EXERCISE_WORDING)}\n${describeRun(run)}` : undefined;
}

/** What a test file asserts, as far as that can be read from it. */
function assertionsIn(exercise: Exercise, source: string): unknown {
  const { assertions, tests } = exercise.suite(source);
  return [assertions, tests.map(({ name, claims }) => ({ name, claims }))];
}

/** Why the changes on the disk cannot stay, or else the verification that they made necessary. */
async function examine(
  exercise: Exercise,
  { by, changes }: ExerciseEventOf<"fix-proposed">,
): Promise<{ fault?: string; verified?: ExerciseEvent }> {
  const { session, layout, judge } = exercise;
  const { journal, signal } = session;
  const rewritten = (file: CodeFile): FileChange | undefined =>
    changes.find(
      ({ path, before, after }) => path === layout[file] && !isSameCode(languageOf(exercise, file), before, after),
    );
  const test = rewritten("test");
  if (
    test &&
    by !== "cases" &&
    !isDeepStrictEqual(assertionsIn(exercise, test.before), assertionsIn(exercise, test.after))
  ) {
    return { fault: "It changed what the tests assert." };
  }
  const fault = await testFault(exercise);
  if (fault || !journal.state.oracle.source || !(rewritten("implementation") || rewritten("oracle"))) return { fault };

  const oracle = rewritten("oracle")?.after ?? journal.state.oracle.source;
  const oracleFault = rewritten("oracle") && (await judge.checkOracle(oracle, { signal })).fault;
  if (oracleFault) return { fault: oracleFault };
  const result = await verify(exercise, oracle);
  const earlier = journal.state.verification;
  if (result.status !== "passed" && result.status !== earlier?.status) {
    return { fault: `Verification no longer passed (${result.status}).` };
  }
  if (result.status === "passed" && result.depth === "small" && depthOf(journal.state) === "full") {
    return { fault: "Verification no longer reached its full depth." };
  }
  return { verified: { type: "verification", result } };
}

/** Puts a fix on the disk, and takes it back unless it passes. A file that somebody saved meanwhile is left alone. */
export async function judgeFix(exercise: Exercise, fix: ExerciseEventOf<"fix-proposed">): Promise<void> {
  const { changes } = fix;
  const { root, journal, workspace } = exercise.session;
  const swap = (path: string, from: string, to: string): void => {
    if (readIfThere(root, path) !== from) return;
    const change = (current = ""): string => (current === from ? to : current);
    if (exercise.solver === "learner") workspace.store.changeUsersFile(path, "before a lint or format fix", change);
    else changeFile(root, path, change);
  };
  const undo = (): void => {
    for (const { path, before, after } of changes) swap(path, after, before);
  };
  for (const { path, after } of changes) await workspace.noteRewrite(path, after);
  for (const { path, before, after } of changes) swap(path, before, after);
  const saved = changes.find(({ path, after }) => readIfThere(root, path) !== after);
  try {
    const { fault, verified } = saved ? { fault: `${saved.path} was saved meanwhile.` } : await examine(exercise, fix);
    if (fault) undo();
    journal.record(...(verified ? [verified] : []), { type: "fix-judged", fault });
  } catch (error) {
    // An interrupted session is left with the code that passed, and tries the fix again when it resumes.
    undo();
    throw error;
  }
}

/** The next part of the checks on the code: the tools, one turn for each owner with findings, and the tests. */
export async function qualityStep(exercise: Exercise, briefing: Briefing | undefined, ownerOf: OwnerOf): Promise<void> {
  const { lint, heard, tested } = exercise.state.wrapUp;
  if (!lint) return runTools(exercise);
  for (const file of codeFiles(exercise)) {
    const [owner, path] = [ownerOf(file), exercise.layout[file]];
    const findings = lint.findings.filter((finding) => finding.path === path).map(({ text }) => text);
    if (briefing && owner && findings.length > 0 && !heard.includes(owner))
      return askOwner(exercise, briefing, owner, file, findings);
  }
  const fault = tested ? undefined : await testFault(exercise);
  if (fault) throw new Stop(`The last run of the tests failed, on code that had passed. ${fault}`);
  exercise.session.journal.record({ type: "code-checked" });
}
