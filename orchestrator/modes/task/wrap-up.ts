import { join } from "node:path";
import { namesIn, readIfThere } from "../../../enforcer/disk.ts";
import { git } from "../../../enforcer/git/client.ts";
import { render } from "../../../templates/render.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { openPullRequest, type PullRequestOutcome } from "../../engine/pull-request/open.ts";
import { wantsPullRequest } from "../../engine/session.ts";
import { clearArchive } from "./archive.ts";
import type { TaskSession } from "./bounds.ts";
import { commitSubject } from "./commit-subject.ts";
import { type TaskSummary, taskVerdict } from "./summary.ts";

/** The repository's own template, from the places where GitHub looks for it. */
function templateOf(root: string): string {
  const paths = [".github", ".", "docs"].flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) =>
      /^pull_request_template\.md$/i.test(name) ? join(folder, name) : [],
    ),
  );
  return (paths[0] && readIfThere(root, paths[0])?.trim()) ?? "";
}

export function pullRequestBody(
  { criteria, changedTests, olderFailures, weakerGate }: TaskSummary,
  template: string,
): string {
  return render("task/pull-request", {
    criteria: criteria.map(({ criterion, kind, tests, commits, confirming }) => ({
      text: plainText(criterion),
      marks: [kind, confirming && "its test passed at once", ...commits.map((commit) => commit.slice(0, 10))]
        .filter(Boolean)
        .join(", "),
      tests: tests.map(plainText),
    })),
    changedTests: changedTests.map(plainText),
    olderFailures: olderFailures.map(plainText),
    weakerGate: weakerGate ?? false,
    template,
  });
}

/** The title is worded as a commit's subject, which it becomes when the pull request is squashed. */
async function publish({ root, journal, signal }: TaskSession): Promise<PullRequestOutcome> {
  const { branch, title: text } = journal.state.start;
  const built = taskVerdict(journal.state);
  const kinds = built.criteria.map(({ kind }) => kind);
  const commits = built.criteria.flatMap(({ commits }) => commits);
  const show = ["show", "--no-show-signature", "--format=", "--name-only", "--relative", "-z", "--ignore-missing"];
  const changed = await git(root, [...show, ...commits, "--"]);
  const title = await commitSubject(root, {
    kind: kinds.find((kind) => kind === "add" || kind === "change") ?? kinds[0] ?? "add",
    text,
    confirming: built.criteria.every(({ confirming }) => confirming),
    paths: changed.split("\0").filter(Boolean),
  });
  return openPullRequest(root, { branch, title, body: pullRequestBody(built, templateOf(root)) }, signal);
}

/** A task's last step. It can be run again: a pull request that is open already is found. */
export async function wrapUp(session: TaskSession): Promise<void> {
  const { url, note } = wantsPullRequest(session) ? await publish(session) : {};
  session.journal.record({ type: "solved", pullRequest: url, notes: note ? [note] : undefined });
  clearArchive(session.journal);
}
