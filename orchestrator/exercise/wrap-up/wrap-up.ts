import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { changeFile, readIfThere, replaceFile } from "../../../enforcer/disk.ts";
import { holdsPath } from "../../../enforcer/git/repository.ts";
import { isSameCode } from "../../../languages/language.ts";
import type { Briefing } from "../../engine/briefing.ts";
import { Stop } from "../../engine/limits.ts";
import { wantsPullRequest } from "../../engine/session.ts";
import { layoutOf } from "../problem/layout.ts";
import type { ExerciseEvent } from "../session/events.ts";
import type { Exercise } from "../session/exercise.ts";
import { oracleToSave } from "../session/files.ts";
import { timeLimit } from "../session/oracle.ts";
import { depthOf } from "../session/state.ts";
import { withDepthMark } from "./depth-mark.ts";
import { lintMarkdown } from "./lint-markdown.ts";
import { attempt } from "./optional.ts";
import { finalCommit, publish } from "./publish.ts";
import { codeFiles, judgeFix, type OwnerOf, qualityStep } from "./quality.ts";
import { withEarlierSubmissions } from "./submission-mark.ts";

/** A post-mortem, and what it lacks. */
export interface WriteUp {
  text: string;
  gap?: string;
  /** Records the wrap-up's event in one write with the mode's own, so that a crash cannot repeat them. */
  record?(written: ExerciseEvent): void;
}

/** What differs between the modes. */
export interface WrapUpOptions {
  /** The mode's next step on the checked code, while it has one. */
  nextCheck?(): (() => Promise<void>) | undefined;
  writeUp(): Promise<WriteUp>;
  ownerOf: OwnerOf;
}

/** A file of that name which the session did not write is moved aside first. */
export function writeOwnFile({ session: { root, journal } }: Exercise, path: string, text: string): void {
  const { ownTexts } = journal.state;
  const present = readIfThere(root, path);
  if (present !== undefined && !ownTexts.includes(present)) {
    let aside = `${path}.yours`;
    while (existsSync(join(root, aside))) aside += "~";
    renameSync(join(root, path), join(root, aside));
    journal.record({ type: "notice", text: `Your ${path} is now ${aside}.` });
  }
  replaceFile(root, path, text);
}

/** Copies the oracle of another language's branch, if this one lacks it. Gives the paths to commit. */
export async function addSharedOracle({ session: { root }, state, problem }: Exercise): Promise<string[]> {
  const [path, text] = [layoutOf(problem).oracle, state.shared?.oracle];
  if (!text || state.shared?.hasReadme || (await holdsPath(root, "HEAD", path))) return [];
  changeFile(root, path, (present) => present ?? text);
  return [path];
}

function isAsItPassed({ session, layout, language, state }: Exercise): boolean {
  const { passed = {} } = state.wrapUp;
  return [layout.implementation, layout.test].every((path) =>
    isSameCode(language, passed[path] ?? "", readIfThere(session.root, path) ?? ""),
  );
}

/** Code that the user or a hook has changed must meet the completion criteria again, verification included. */
function backToDoneGate({ session: { journal, settings } }: Exercise): void {
  if (journal.state.wrapUps > settings.limits.retries + 1) {
    throw new Stop(`The limit "retries" is reached: something keeps changing the finished code.`, "retries");
  }
  journal.record({ type: "done-requested" });
}

async function start(exercise: Exercise): Promise<void> {
  const { session, layout, state } = exercise;
  // If the session paused right after its check, there is no record of the code that passed.
  if (state.wrapUp.wasResumed) return backToDoneGate(exercise);
  const oracle = oracleToSave(state);
  if (oracle) writeOwnFile(exercise, layout.oracle, oracle);
  const files = {
    [layout.implementation]: exercise.read("implementation"),
    [layout.test]: exercise.read("test"),
  };
  session.journal.record({ type: "wrap-up-started", files });
}

async function growthStep(exercise: Exercise): Promise<void> {
  const { judge, state, session } = exercise;
  const growth = await judge.growth(
    exercise.read("implementation"),
    state.oracle.source as string,
    timeLimit(exercise),
  );
  session.journal.record({ type: "growth-measured", growth });
}

function findingsNote(path: string, findings: string[]): string[] {
  const more = findings.length > 1 ? `, and ${findings.length - 1} more` : "";
  return findings.length > 0 ? [`Lint findings are left in ${path}: ${findings[0]}${more}.`] : [];
}

/** The problem's README is checked and never fixed, since it holds the statement. */
async function recordWriteUp(exercise: Exercise, { text, gap, record }: WriteUp): Promise<void> {
  const { session, layout } = exercise;
  const { value, cause } = await attempt(session, async () => ({
    postMortem: await lintMarkdown(session.root, text),
    readme: await lintMarkdown(session.root, readIfThere(session.root, layout.readme) ?? "", false),
  }));
  const notes = [
    ...(gap ? [gap] : []),
    ...(cause ? [`markdownlint did not run: ${cause}`] : []),
    ...findingsNote(exercise.layout.postMortem, value?.postMortem.findings ?? []),
    ...findingsNote(layout.readme, value?.readme.findings ?? []),
  ];
  const earlier = readIfThere(session.root, layout.postMortem) ?? "";
  const whole = withEarlierSubmissions(value?.postMortem.text ?? text, earlier, exercise.language.name);
  const marked = withDepthMark(whole, depthOf(exercise.state));
  const written = { type: "written-up", text: marked, notes } as const;
  if (record) record(written);
  else session.journal.record(written);
}

async function finalCommitStep(exercise: Exercise): Promise<void> {
  const { session, layout, state } = exercise;
  const paths = [layout.postMortem, ...codeFiles(exercise).map((file) => layout[file])];
  // `git stash -u` takes these away.
  const uncommitted = { [layout.oracle]: oracleToSave(state), [layout.postMortem]: state.wrapUp.writeUp?.text };
  for (const [path, text] of Object.entries(uncommitted))
    if (text) changeFile(session.root, path, (present) => present ?? text);
  const committed = await finalCommit(exercise, [...paths, ...(await addSharedOracle(exercise))]);
  // A commit's hooks can rewrite the code.
  if (isAsItPassed(exercise)) session.journal.record({ type: "final-commit", ...committed });
}

async function finish(exercise: Exercise): Promise<void> {
  const { lint, mutation, writeUp, commit } = exercise.state.wrapUp;
  const { session } = exercise;
  const { url, note } = wantsPullRequest(session) ? await publish(exercise, writeUp?.text ?? "") : {};
  const left = [...Map.groupBy(lint?.findings ?? [], ({ path }) => path)].flatMap(([path, findings]) =>
    findingsNote(
      path,
      findings.map(({ text }) => text),
    ),
  );
  const notes = [lint?.notes, left, mutation?.notes, writeUp?.notes, commit?.notes, note].flatMap((some) => some ?? []);
  session.journal.record({ type: "solved", pullRequest: url, notes });
}

/**
 * Takes the wrap-up's next step; the last records `solved`. Each can be run again after a crash.
 * The code is settled before the write-up, so that the post-mortem describes what is committed.
 * A mode without roles has no briefing.
 */
export async function wrapUp(
  exercise: Exercise,
  briefing: Briefing | undefined,
  options: WrapUpOptions,
): Promise<void> {
  const { session } = exercise;
  const progress = exercise.state.wrapUp;
  if (!progress.passed) return start(exercise);
  if (progress.commit) return finish(exercise);
  if (progress.openFix) return judgeFix(exercise, progress.openFix);
  if (!isAsItPassed(exercise)) return backToDoneGate(exercise);
  if (!progress.codeChecked) return qualityStep(exercise, briefing, options.ownerOf);
  if (!progress.writeUp) {
    const check = options.nextCheck?.();
    if (check) return check();
    if (!progress.growth && depthOf(exercise.state)) return growthStep(exercise);
    return recordWriteUp(exercise, await options.writeUp());
  }
  if (progress.saved) return finalCommitStep(exercise);
  writeOwnFile(exercise, exercise.layout.postMortem, progress.writeUp.text);
  session.journal.record({ type: "post-mortem-saved" });
}
