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
import type { LanguageName } from "../../../languages/registry.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { Start } from "../../engine/journal.ts";
import { runSession, type Watched } from "../../engine/run.ts";
import type { Settings } from "../../engine/settings.ts";
import { allSessions, findUnfinished } from "../../engine/stored-sessions.ts";
import type { Summary } from "../../engine/summary.ts";
import { judgeFor, loadProblemFor } from "../../exercise/judge/check.ts";
import { findFolder } from "../../exercise/problem/find-folder.ts";
import { chooseSolution } from "../../exercise/problem/find-solution.ts";
import { type Files, filesNamed, languagesIn } from "../../exercise/problem/layout.ts";
import { type Problem, problemSchema } from "../../exercise/problem/problem.ts";
import { type ExerciseEvent, subjectSchema } from "../../exercise/session/events.ts";
import { languageSet, languageToResume } from "../../exercise/session/language.ts";
import { type ReportedCase, readReportedCase } from "../../exercise/session/reported-case.ts";
import { isGivenUp } from "../../exercise/wrap-up/depth-mark.ts";
import { isFinalCommit } from "../../exercise/wrap-up/publish.ts";
import { VERDICT_COMMIT } from "../../exercise/wrap-up/submission-mark.ts";
import { solveMode } from "./mode.ts";
import type { SolveState } from "./state.ts";

export interface Reopened {
  problem: Problem;
  language: LanguageName;
  files: Files;
  claim: Claim;
}

/** Reads the solved problem and the case, before a model is started for them. */
export async function reopen(
  root: string,
  name: string,
  reported: ReportedCase,
  { settings, language: asked }: { settings?: Settings; language?: LanguageName } = {},
): Promise<Reopened> {
  const folder = await findFolder(root, name);
  const { dir, ...place } = folder;
  const unfinished = findUnfinished(root, (start) => start.dir === dir && start.subject.fix !== undefined)?.start;
  const { language } = chooseSolution(root, folder, name, {
    language: unfinished ? languageToResume(unfinished, asked) : asked,
    preferred: settings && languageSet(settings),
  });
  if (isGivenUp(root, dir, language)) {
    throw new UserError(
      `${dir} holds an attempt that was given up, and no solution to fix.`,
      `Try the problem again with tdd-pair review ${place.slug}.`,
    );
  }
  const files = filesNamed(place, language);
  const missing = [files.readme, files.implementation, files.test].find((path) => !existsSync(join(root, path)));
  if (missing) {
    throw new UserError(
      `${missing} is missing.`,
      "fix needs a folder as tdd-pair makes it, with a README, a solution and its tests.",
    );
  }
  // The stub must have the types that the tests were written for, and a README does not hold LeetCode's.
  const earlier = allSessions(root).find(({ start }) => start.dir === dir && !start.subject.fix);
  const problem = {
    ...(await loadProblemFor(files.readme, join(root, files.implementation), { cwd: root })),
    ...place,
    starters: problemSchema.safeParse(earlier?.start.subject.problem).data?.starters,
  };
  return { problem, language, files, claim: readReportedCase(problem, reported) };
}

async function checkCommitted(
  root: string,
  { dir, readme, implementation, test, oracle, ownOracle, postMortem }: Files,
): Promise<void> {
  const paths = literalPaths([readme, implementation, test, oracle, ownOracle, postMortem]);
  const isTracked = (await hasCommit(root)) && (await holdsPath(root, "HEAD", implementation));
  if (!isTracked || (await git(root, ["status", "--porcelain", ...paths]))) {
    throw new UserError(`${dir} has changes that are not committed.`, "Commit or stash them first.");
  }
  checkNoOperation(await placeOf(root));
}

function oracleOf(root: string, { oracle, ownOracle }: Files): string | undefined {
  return readIfThere(root, ownOracle) ?? readIfThere(root, oracle);
}

async function checkFails(
  root: string,
  { problem, language, files, claim }: Reopened,
  signal: AbortSignal,
): Promise<void> {
  const judge = await judgeFor(problem, [root], language);
  const [solution = "", oracle] = [readIfThere(root, files.implementation), oracleOf(root, files)];
  const { verdict, detail } = await judge.tryClaim(solution, claim, { oracle, signal }).finally(() => judge.close());
  if (verdict !== "wrong")
    throw new UserError(
      `The solution does not fail on that input: ${detail}`,
      "Check the input and the expected value.",
    );
}

async function startOf(root: string, reopened: Reopened, signal: AbortSignal): Promise<Start> {
  const { problem, language, files, claim } = reopened;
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
  const isShared = languagesIn(root, files.dir, problem.slug).length > 1 || existsSync(join(root, files.ownOracle));
  const shared = isShared ? { oracle: readIfThere(root, files.oracle) } : undefined;
  const fix = { claim, oracle: oracleOf(root, files), postMortem };
  return {
    subject: subjectSchema.parse({ problem, language, shared, fix }),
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
