// The end of a batch: its branch and its pull request.

import { createHash } from "node:crypto";
import { messageOf } from "../../enforcer/errors.ts";
import { plural } from "../../enforcer/text.ts";
import { DEFAULT_LANGUAGE, type LanguageName } from "../../languages/registry.ts";
import { plainText } from "../engine/markdown-text.ts";
import { type RunOptions, wantsPullRequest } from "../engine/session.ts";
import { BATCH_BRANCH_PREFIX } from "../exercise/problem/layout.ts";
import { openExercisePullRequest } from "../exercise/wrap-up/pull-request.ts";
import { gather } from "./gather.ts";
import { removeMergedBranches } from "./merged-branches.ts";
import type { Outcome } from "./outcome.ts";
import type { Worktrees } from "./worktrees.ts";

export interface BatchEnd {
  /** The branch that holds every solution and the index. */
  branch?: string;
  pullRequest?: string;
  /** A pull request was wanted, and is not open. */
  pullRequestFailed?: true;
  note?: string;
}

/** `problems` are the outcomes anew, once their branches are gone. */
type Finished = BatchEnd & { problems?: Outcome[] };

interface EndedBatch {
  options: RunOptions & { isShard: boolean };
  language: LanguageName;
  worktrees: Worktrees;
  /** The branch that the workspace was on at the start. */
  origin: string;
}

async function publish(root: string, branch: string, solved: Outcome[], signal: AbortSignal): Promise<BatchEnd> {
  const lines = solved.map(
    ({ title = "", verified }) => `- ${plainText(title)}: ${verified ? "verified" : "not verified"}`,
  );
  const title = `feat: solve ${plural(lines.length, "problem")} via TDD`;
  const { url, note } = await openExercisePullRequest(
    root,
    { branch, title, body: `## Problems\n\n${lines.join("\n")}\n` },
    signal,
  );
  return { pullRequest: url, note };
}

async function gatherAndPublish(
  { options, language, worktrees, origin }: EndedBatch,
  branch: string,
  outcomes: Outcome[],
): Promise<Finished> {
  const { root } = options;
  if (options.signal.aborted) return { note: "You interrupted the batch before its solutions were gathered." };
  const signal = AbortSignal.any([
    options.signal,
    AbortSignal.timeout(Math.ceil(options.settings.limits.minutes * 60_000)),
  ]);
  const unmerged = outcomes.filter(({ ref }) => ref);
  const note =
    unmerged.length === 0
      ? undefined
      : await gather({ root, language, worktrees, origin, signal }, branch, unmerged).catch(
          (error: unknown) =>
            `The solutions are on their own branches, and could not be gathered: ${messageOf(error).trim()}`,
        );
  if (note) return { note };
  const problems = await removeMergedBranches(root, branch, outcomes);
  if (!wantsPullRequest(options)) return { branch, problems };
  const solved = outcomes.filter(({ ref, status }) => ref || (status === "solved" && origin === branch));
  return { branch, problems, ...(await publish(root, branch, solved, options.signal)) };
}

export async function finish(batch: EndedBatch, sources: string[], outcomes: Outcome[]): Promise<Finished> {
  const { options, origin, language } = batch;
  const key = [...sources, ...(language === DEFAULT_LANGUAGE ? [] : [language])].join("\n");
  const branch = `${BATCH_BRANCH_PREFIX}${createHash("sha256").update(key).digest("hex").slice(0, 7)}`;
  const isWanted = wantsPullRequest(options);
  // A run that gathered everything may still owe its pull request.
  const hasWork = outcomes.some(({ ref }) => ref) || (isWanted && origin === branch);
  if (options.isShard || !hasWork) return {};
  const end = await gatherAndPublish(batch, branch, outcomes);
  return isWanted && !end.pullRequest ? { ...end, pullRequestFailed: true } : end;
}
