import { openPullRequest, type PullRequest, type PullRequestOutcome } from "../../engine/pull-request/open.ts";
import { withoutIssueReferences } from "./issue-references.ts";

/** A problem's number is no issue of the repository, and the next problem may be begun on the last one's branch. */
export function openExercisePullRequest(
  root: string,
  { branch, title, body }: PullRequest,
  signal?: AbortSignal,
): Promise<PullRequestOutcome> {
  const text = { title: withoutIssueReferences(title), body: withoutIssueReferences(body) };
  const sessionBranches = /^(tdd|fix|review|abandoned)\//;
  return openPullRequest(root, { branch, ...text, label: "code challenge", sessionBranches }, signal);
}
