import { lstatSync } from "node:fs";
import { join } from "node:path";
import { commitPaths } from "../../../enforcer/git/repository.ts";
import { render } from "../../../templates/render.ts";
import type { Session } from "../../engine/session.ts";
import { describeVerification, summarize } from "../../engine/summary.ts";
import type { Problem } from "../problem/problem.ts";
import type { Workbench } from "../session/exercise.ts";
import { holdsUserEdits, updateIndex } from "./index-file.ts";
import { plainText } from "./markdown-text.ts";
import { attempt } from "./optional.ts";
import { openPullRequest, type PullRequestOutcome } from "./pull-request.ts";

function titleFor({ title, number }: Problem): string {
  return `feat: solve ${title} (#${number})`;
}

/** Updates the index, and says whether it may join the commit. */
async function indexFor(session: Session): Promise<{ paths: string[]; notes: string[] }> {
  const { root, finish } = session;
  const { value: path, cause } = await attempt(session, async () => (finish.index ? updateIndex(root) : undefined));
  if (!path) return { paths: [], notes: cause ? [cause] : [] };
  if (!lstatSync(join(root, path)).isSymbolicLink() && !(await holdsUserEdits(root, path))) {
    return { paths: [path], notes: [] };
  }
  const note = `The index in ${path} is updated and not committed: it has edits of yours, or is a link. Commit it when ready.`;
  return { paths: [], notes: [note] };
}

export async function finalCommit(
  { session, problem, layout }: Workbench,
  paths: string[],
): Promise<{ commit: string; notes: string[] }> {
  const index = await indexFor(session);
  const message = `${titleFor(problem)} via TDD\n\n${describeVerification(session.journal.state)}`;
  const commit = await commitPaths(session.root, layout.branch, [...paths, ...index.paths], message);
  return { commit, notes: index.notes };
}

/** What follows a label such as `- **Time complexity:**`, on its line or as the next paragraph's first. */
function labelled(postMortem: string, label: string): string | undefined {
  const pattern = new RegExp(`^[-*+#\\d. ]*${label}[*_]*(?::[*_]*|$)\\s*(?:[-*+] )?([^\\s#].*)`, "im");
  return pattern.exec(postMortem)?.[1];
}

export async function publish(
  { session, problem, layout }: Workbench,
  postMortem: string,
): Promise<PullRequestOutcome> {
  const { state } = session.journal;
  const lastApproach = plainText(state.cycles.findLast(({ approach }) => approach)?.approach ?? "");
  const unstated = "not stated in the post-mortem";
  const body = render("pull-request", {
    problem: problem.url ? `<${problem.url.replace(/[\s<>]/g, encodeURIComponent)}>` : plainText(problem.title),
    approach: labelled(postMortem, "(?:final approach|key insight)") ?? (lastApproach || unstated),
    time: labelled(postMortem, "time complexity") ?? unstated,
    space: labelled(postMortem, "space complexity") ?? unstated,
    cycles: summarize(state).cycles,
    verification: plainText(describeVerification(state)),
  });
  return openPullRequest(session.root, { branch: layout.branch, title: titleFor(problem), body }, session.signal);
}
