import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { SessionEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import type { Session, Setting } from "../../engine/session.ts";
import type { Workbench } from "../session/exercise.ts";
import { type Progress, progressOf, sinceLast } from "../session/wrap-up-state.ts";
import { readIfThere, replaceFile } from "./files.ts";
import { lintMarkdown } from "./linters.ts";
import { attempt } from "./optional.ts";
import { finalCommit, publish } from "./publish.ts";
import { codeFiles, isSameCode, judgeFix, type OwnerOf, qualityStep } from "./quality.ts";

/** A post-mortem, and what it lacks. */
export interface WriteUp {
  text: string;
  gap?: string;
  /** Recorded in the same write as the post-mortem, so that a crash cannot repeat them. */
  events?: SessionEvent[];
}

/** What differs between the modes. */
export interface WrapUpOptions {
  /** Gives the post-mortem, or records a rejection and gives undefined, to be called again. */
  writeUp(): Promise<WriteUp | undefined>;
  ownerOf: OwnerOf;
}

export function postMortemPath({ layout }: Workbench): string {
  return `${layout.dir}/POST_MORTEM.md`;
}

/** A file of that name which the session did not write is moved aside first. */
function writeOwnFile({ root, journal }: Session, path: string, text: string): void {
  const ownTexts = journal.entries.flatMap((entry) => {
    if (entry.type === "fix-proposed") return entry.changes.map(({ after }) => after);
    if (entry.type === "oracle") return [entry.source];
    return entry.type === "written-up" ? [entry.text] : [];
  });
  const present = readIfThere(root, path);
  if (present !== undefined && !ownTexts.includes(present)) {
    let aside = `${path}.yours`;
    while (existsSync(join(root, aside))) aside += "~";
    renameSync(join(root, path), join(root, aside));
    journal.record({ type: "notice", text: `Your ${path} is now ${aside}.` });
  }
  replaceFile(root, path, text);
}

function isAsItPassed({ session, layout }: Workbench, { passed = {} }: Progress): boolean {
  return [layout.implementation, layout.test].every((path) =>
    isSameCode(passed[path] ?? "", readIfThere(session.root, path) ?? ""),
  );
}

/** Code that the user or a hook has changed must meet the completion criteria again, verification included. */
function backToDoneGate({ journal, settings }: Session): void {
  const rounds = sinceLast(journal.entries, "resumed").filter(({ type }) => type === "wrap-up-started").length;
  if (rounds > settings.limits.retries + 1) {
    throw new Stop(`The limit "retries" is reached: something keeps changing the finished code.`, "retries");
  }
  journal.record({ type: "done-requested" });
}

async function start(bench: Workbench): Promise<void> {
  const { session, layout } = bench;
  const { entries, state } = session.journal;
  // Nothing says what the code was before a pause that came right after its check.
  if (sinceLast(entries, "done").some(({ type }) => type === "resumed")) return backToDoneGate(session);
  if (state.oracle.source) writeOwnFile(session, layout.oracle, state.oracle.source);
  const files = {
    [layout.implementation]: await bench.read("implementation"),
    [layout.test]: await bench.read("test"),
  };
  session.journal.record({ type: "wrap-up-started", files });
}

function findingsNote(path: string, findings: string[]): string[] {
  const more = findings.length > 1 ? `, and ${findings.length - 1} more` : "";
  return findings.length > 0 ? [`Lint findings are left in ${path}: ${findings[0]}${more}.`] : [];
}

/** The problem's README is checked and never fixed, since it holds the statement. */
async function recordWriteUp(bench: Workbench, { text, gap, events = [] }: WriteUp): Promise<void> {
  const { session, layout } = bench;
  const { value, cause } = await attempt(session, async () => ({
    postMortem: await lintMarkdown(session.root, text),
    readme: await lintMarkdown(session.root, readIfThere(session.root, layout.readme) ?? "", false),
  }));
  const notes = [
    ...(gap ? [gap] : []),
    ...(cause ? [`markdownlint did not run: ${cause}`] : []),
    ...findingsNote(postMortemPath(bench), value?.postMortem.findings ?? []),
    ...findingsNote(layout.readme, value?.readme.findings ?? []),
  ];
  session.journal.record(...events, { type: "written-up", text: value?.postMortem.text ?? text, notes });
}

async function commitStep(bench: Workbench, progress: Progress): Promise<void> {
  const { session, layout } = bench;
  const paths = [layout.readme, postMortemPath(bench), ...codeFiles(bench).map((file) => layout[file])];
  const committed = await finalCommit(bench, paths);
  // A commit's hooks can rewrite the code.
  if (isAsItPassed(bench, progress)) session.journal.record({ type: "final-commit", ...committed });
}

async function finish(bench: Workbench, { lint, writeUp, commit }: Progress): Promise<void> {
  const { session } = bench;
  const { url, note } = session.finish.pullRequest ? await publish(bench, writeUp?.text ?? "") : {};
  const left = [...Map.groupBy(lint?.findings ?? [], ({ path }) => path)].flatMap(([path, findings]) =>
    findingsNote(
      path,
      findings.map(({ text }) => text),
    ),
  );
  const notes = [lint?.notes, left, writeUp?.notes, commit?.notes, note].flatMap((some) => some ?? []);
  session.journal.record({ type: "solved", pullRequest: url, notes });
}

/**
 * Takes the wrap-up's next step; the last records `solved`. Each can be run again after a crash.
 * The code is settled before the write-up, so that the post-mortem describes what is committed.
 */
export async function wrapUp(bench: Workbench, setting: Setting, options: WrapUpOptions): Promise<void> {
  const { session } = bench;
  const progress = progressOf(session.journal.entries);
  if (!progress.passed) return start(bench);
  if (progress.commit) return finish(bench, progress);
  if (progress.openFix) return judgeFix(bench, setting, progress.openFix);
  if (!isAsItPassed(bench, progress)) return backToDoneGate(session);
  if (!progress.codeChecked) return qualityStep(bench, setting, options.ownerOf, progress);
  if (!progress.writeUp) {
    const written = await options.writeUp();
    return written && recordWriteUp(bench, written);
  }
  if (progress.saved) return commitStep(bench, progress);
  writeOwnFile(session, postMortemPath(bench), progress.writeUp.text);
  session.journal.record({ type: "post-mortem-saved" });
}
