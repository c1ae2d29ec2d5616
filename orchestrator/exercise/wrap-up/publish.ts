import { lstatSync } from "node:fs";
import { join } from "node:path";
import { wholeFile } from "../../../enforcer/git/commit.ts";
import { languageTitle } from "../../../languages/names.ts";
import { DEFAULT_LANGUAGE } from "../../../languages/registry.ts";
import { render } from "../../../templates/render.ts";
import { plainText } from "../../engine/markdown-text.ts";
import type { PullRequestOutcome } from "../../engine/pull-request/open.ts";
import { countCycles } from "../../engine/summary.ts";
import { describeGrowth } from "../judge/verification.ts";
import type { Exercise } from "../session/exercise.ts";
import { describeVerification, type ExerciseState } from "../session/state.ts";
import { holdsUserEdits, updateIndex } from "./index-file.ts";
import { attempt } from "./optional.ts";
import { openExercisePullRequest } from "./pull-request.ts";

type Subject = Pick<ExerciseState, "problem" | "fix" | "language">;

function titleFor({ problem: { title, number }, fix, language }: Subject): string {
  const suffix = language === DEFAULT_LANGUAGE ? "" : ` in ${languageTitle(language)}`;
  return `${fix ? "fix: correct" : "feat: solve"} ${title} (#${number})${suffix}`;
}

export function finalSubject(subject: Subject): string {
  return `${titleFor(subject)} via TDD`;
}

export function isFinalCommit(message: string): boolean {
  return /^(feat: solve|fix: correct) .* via TDD$/m.test(message);
}

/** Updates the index, and says whether it may join the commit. */
async function indexFor({ session, problem, layout }: Exercise): Promise<{ paths: string[]; notes: string[] }> {
  const { root, isOneOfMany } = session;
  if (isOneOfMany || problem.review) return { paths: [], notes: [] };
  const solved = { dir: layout.dir, topics: problem.topics };
  const { value: path, cause } = await attempt(session, () => updateIndex(root, session.workspace.store, solved));
  if (!path) return { paths: [], notes: cause ? [cause] : [] };
  if (!lstatSync(join(root, path)).isSymbolicLink() && !(await holdsUserEdits(root, path, solved))) {
    return { paths: [path], notes: [] };
  }
  const note = `The index in ${path} is updated and not committed: it has edits of yours, or is a link. Commit it when ready.`;
  return { paths: [], notes: [note] };
}

export async function finalCommit(exercise: Exercise, paths: string[]): Promise<{ commit: string; notes: string[] }> {
  const { session, state } = exercise;
  const index = await indexFor(exercise);
  const message = `${finalSubject(state)}\n\n${describeVerification(state)}`;
  const files = [...paths, ...index.paths].map((path) => wholeFile(session.root, path));
  return { commit: await session.workspace.commit(message, files), notes: index.notes };
}

/** What follows a label such as `- **Time complexity:**`, on its line or as the next paragraph's first. */
function labelled(postMortem: string, label: string): string | undefined {
  const pattern = new RegExp(`^[-*+#\\d. ]*${label}[*_]*(?::[*_]*|$)\\s*(?:[-*+] )?([^\\s#].*)`, "im");
  return pattern.exec(postMortem)?.[1];
}

export async function publish({ session, problem }: Exercise, postMortem: string): Promise<PullRequestOutcome> {
  const { state } = session.journal;
  const lastApproach = plainText(state.cycles.findLast(({ approach }) => approach)?.approach ?? "");
  const unstated = "not stated in the post-mortem";
  const body = render("pull-request", {
    problem: problem.url ? `<${problem.url.replace(/[\s<>]/g, encodeURIComponent)}>` : plainText(problem.title),
    approach: labelled(postMortem, "(?:final approach|key insight)") ?? (lastApproach || unstated),
    time: labelled(postMortem, "time complexity") ?? unstated,
    growth: state.wrapUp.growth ? plainText(describeGrowth(state.wrapUp.growth)) : false,
    space: labelled(postMortem, "space complexity") ?? unstated,
    cycles: countCycles(state),
    verification: plainText(describeVerification(state)),
  });
  return openExercisePullRequest(
    session.root,
    { branch: state.start.branch, title: titleFor(state), body },
    session.signal,
  );
}
