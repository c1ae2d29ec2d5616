// Reopens a solved problem with a failing case.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { git, literalPaths } from "../../../enforcer/git/client.ts";
import {
  checkNoOperation,
  currentBranch,
  freeBranch,
  hasCommit,
  holdsPath,
  placeOf,
} from "../../../enforcer/git/repository.ts";
import { DEFAULT_LANGUAGE, loadLanguage } from "../../../languages/registry.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { Start } from "../../engine/journal.ts";
import { runSession, type Watched } from "../../engine/run.ts";
import { findUnfinished } from "../../engine/stored-sessions.ts";
import type { Summary } from "../../engine/summary.ts";
import { judgeFor, loadProblemFor } from "../../exercise/judge/check.ts";
import { findFolder } from "../../exercise/problem/find-folder.ts";
import { type Files, filesOf } from "../../exercise/problem/layout.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { type ExerciseEvent, subjectSchema } from "../../exercise/session/events.ts";
import { type ReportedCase, readReportedCase } from "../../exercise/session/reported-case.ts";
import { isGivenUp } from "../../exercise/wrap-up/depth-mark.ts";
import { isFinalCommit } from "../../exercise/wrap-up/publish.ts";
import { VERDICT_COMMIT } from "../../exercise/wrap-up/submission-mark.ts";
import { solveMode } from "./mode.ts";
import type { SolveState } from "./state.ts";

export interface Reopened {
  problem: Problem;
  files: Files;
  claim: Claim;
}

/** Reads the solved problem and the case, before a model is started for them. */
export async function reopen(root: string, name: string, reported: ReportedCase): Promise<Reopened> {
  const { dir, ...place } = await findFolder(root, name);
  if (isGivenUp(root, dir)) {
    throw new UserError(
      `${dir} holds an attempt that was given up, and no solution to fix.`,
      `Try the problem again with tdd-pair review ${place.slug}.`,
    );
  }
  const files = filesOf(place, await loadLanguage(DEFAULT_LANGUAGE));
  const missing = [files.readme, files.implementation, files.test].find((path) => !existsSync(join(root, path)));
  if (missing) {
    throw new UserError(
      `${missing} is missing.`,
      "fix needs a folder as tdd-pair makes it, with a README, a solution and its tests.",
    );
  }
  const problem = {
    ...(await loadProblemFor(files.readme, join(root, files.implementation), { cwd: root })),
    ...place,
  };
  return { problem, files, claim: readReportedCase(problem, reported) };
}

async function checkCommitted(
  root: string,
  { dir, readme, implementation, test, oracle, postMortem }: Files,
): Promise<void> {
  const paths = literalPaths([readme, implementation, test, oracle, postMortem]);
  const isTracked = (await hasCommit(root)) && (await holdsPath(root, "HEAD", implementation));
  if (!isTracked || (await git(root, ["status", "--porcelain", ...paths]))) {
    throw new UserError(`${dir} has changes that are not committed.`, "Commit or stash them first.");
  }
  checkNoOperation(await placeOf(root));
}

async function checkFails(root: string, { problem, files, claim }: Reopened, signal: AbortSignal): Promise<void> {
  const judge = await judgeFor(problem, [root]);
  const [solution = "", oracle] = [files.implementation, files.oracle].map((path) => readIfThere(root, path));
  const { verdict, detail } = await judge.tryClaim(solution, claim, { oracle, signal }).finally(() => judge.close());
  if (verdict !== "wrong")
    throw new UserError(
      `The solution does not fail on that input: ${detail}`,
      "Check the input and the expected value.",
    );
}

async function startOf(root: string, reopened: Reopened, signal: AbortSignal): Promise<Start> {
  const { problem, files, claim } = reopened;
  if (findUnfinished(root, ({ dir }) => dir === files.dir)) {
    throw new UserError(
      `"${problem.title}" has an unfinished session.`,
      "Run tdd-pair resume or tdd-pair abandon first.",
    );
  }
  await checkCommitted(root, files);
  await checkFails(root, reopened, signal);
  // A post-mortem that the user has edited is theirs, and is not written over.
  const lastEdit = await git(root, [
    "log",
    "-1",
    "--no-show-signature",
    "--format=%s",
    "--invert-grep",
    `--grep=^${VERDICT_COMMIT}`,
    ...literalPaths([files.postMortem]),
  ]);
  const postMortem = isFinalCommit(lastEdit) ? readIfThere(root, files.postMortem) : undefined;
  return {
    subject: subjectSchema.parse({ problem, fix: { claim, oracle: readIfThere(root, files.oracle), postMortem } }),
    title: problem.title,
    dir: files.dir,
    branch: await freeBranch(root, files.branch.replace(/^tdd/, "fix")),
    from: (await currentBranch(root)) || undefined,
  };
}

/** Has the pair correct the solution, or goes on with the unfinished session on that case. */
export function fixProblem(reopened: Reopened, options: Watched<SolveState, ExerciseEvent>): Promise<Summary> {
  const { root, signal } = options;
  return runSession(
    solveMode,
    {
      title: reopened.problem.title,
      find: () => findUnfinished(root, ({ dir, subject }) => dir === reopened.files.dir && subject.fix !== undefined),
      whyOutdated: ({ start }) =>
        isDeepStrictEqual(subjectSchema.parse(start.subject).fix?.claim, reopened.claim)
          ? undefined
          : "that is about another case (tdd-pair resume goes on with it)",
      start: () => startOf(root, reopened, signal),
    },
    options,
  );
}
