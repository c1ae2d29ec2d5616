import { commitPaths, openRepository } from "../../../enforcer/git/repository.ts";
import type { Session, Task } from "../session.ts";
import type { State } from "../state.ts";

const MAX_PATCH_CHARACTERS = 40_000;
/** The user's git settings must not change the patch's form. */
const PLAIN_DIFF = ["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];

function subjectOf({ cycle, cycles }: State): string {
  if (!cycle) return `refactor: after cycle ${cycles.length}`;
  return `test: cycle ${cycle.number} (${cycle.confirming ? "Confirming" : "Green"})`;
}

/** Kept in the journal, so that a report outlives the branch. A patch that git cannot give never stops a session. */
async function patchOf({ root, journal }: Session, commit: string, paths: string[]): Promise<string | undefined> {
  const shown = paths.filter((path) => path !== `${journal.state.start.dir}/README.md`);
  if (shown.length === 0) return undefined;
  const previous = journal.entries.findLast((entry) => entry.type === "committed")?.commit;
  const command = previous ? ["diff", previous, commit] : ["show", "--format=", "--no-show-signature", commit];
  const patch = await openRepository(root, ["core.quotePath=false"])
    .raw(...command, ...PLAIN_DIFF, "--", ...shown.map((path) => `:(literal)${path}`))
    .catch(() => undefined);
  if (patch === undefined || patch.length <= MAX_PATCH_CHARACTERS) return patch;
  return `${patch.slice(0, MAX_PATCH_CHARACTERS)}\n\\ The rest is cut off. See git show ${commit}`;
}

export async function commitStep(session: Session, task: Task): Promise<void> {
  const { state } = session.journal;
  const subject = (task.commitSubject ?? subjectOf)(state);
  const message = [subject, state.cycle?.test.name].filter(Boolean).join("\n\n");
  const paths = await task.ownPaths();
  const commit = await commitPaths(session.root, state.start.branch, paths, message);
  session.journal.record({ type: "committed", commit, subject, patch: await patchOf(session, commit, paths) });
}
