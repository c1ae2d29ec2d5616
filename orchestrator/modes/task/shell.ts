// How a role changes files among the user's own: each change is held to its scope, and entered in the ledger.
import { join } from "node:path";
import { canBeCommitted } from "../../../enforcer/git/client.ts";
import { readOnlyGitEnvironment, watchRepository } from "../../../enforcer/git/read-only.ts";
import { modeOf, onDisk, putOnDisk, type Version } from "../../../enforcer/git/versions.ts";
import { generatedMatcher, recordIgnores } from "../../../enforcer/locks/generated.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import { runCommand } from "../../../enforcer/process/child.ts";
import { lockingGlobs, type Rules } from "../../../enforcer/rules/rules.ts";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import type { Change } from "../../../enforcer/snapshots/store.ts";
import { differences, isUnseen, type Tree } from "../../../enforcer/snapshots/tree.ts";
import { type Edit, ownPart, ownVersion, recordEdits } from "../../../enforcer/workspace/shared.ts";
import { watchTree } from "../../../enforcer/workspace/watch.ts";
import { type Card, titleOf } from "../../../roles/card.ts";
import type { ShellCall, ShellResult } from "../../../roles/tools.ts";
import type { Hands, Keep, Session } from "../../engine/session.ts";
import { isOffLimits, scopeOf } from "./project.ts";

const MOST_FILES_A_COMMAND = 200;
const USERS_WORK =
  "holds uncommitted work of the user's, which this change would alter, drop or adjoin. Keep those lines as they are (git diff shows them), and change other lines or another file. A file that the user has never committed is locked whole.";

async function write(session: Session, card: Card, name: string, content: string, keep: Keep): Promise<void> {
  const { root, journal, store } = session;
  const path = projectPaths(root, join(root, name)).at(-1) ?? name;
  function refuse(reason: string): never {
    journal.record({ type: "blocked", role: card.role, path });
    throw new Error(`${path} ${reason}`);
  }
  if (isUnseen(await store.look(), path) || !(await canBeCommitted(root, path))) {
    refuse("is ignored by git, or belongs to a dependency. Write only files that can be committed.");
  }
  const from = onDisk(root, path);
  const to: Version = { mode: from?.mode ?? "100644", content: Buffer.from(content) };
  const edit = (await ownPart(session, { path, from, to })) ?? refuse(USERS_WORK);
  // Recorded first: after a crash, a write that the ledger lacks would be taken for the user's own.
  recordEdits(journal, [edit]);
  putOnDisk(root, path, to);
  journal.record({ type: "edited", files: [], snapshot: await keep() });
}

/** A snapshot gives text, which loses bytes of a binary file. The pair's version has them, if it reads the same. */
async function earlierContent(session: Session, snapshot: string, path: string): Promise<Buffer> {
  const text = (await session.store.read(snapshot, path)) ?? "";
  const own = (await ownVersion(session, path))?.content;
  return own?.toString() === text ? own : Buffer.from(text);
}

/** Sorts a command's changes within the role's scope into its own work, and the paths that must be put back. */
async function sortOut(
  session: Session,
  before: { id: string; tree: Tree },
  changes: Change[],
): Promise<{ edits: Edit[]; refused: Map<string, string> }> {
  const { root } = session;
  const edits: Edit[] = [];
  const refused = new Map<string, string>();
  for (const { path } of changes) {
    const entry = before.tree.files.get(path);
    if (changes.length > MOST_FILES_A_COMMAND)
      refused.set(path, `is one of over ${MOST_FILES_A_COMMAND} changed files.`);
    else if (entry?.kind === "unsaved" || !(await canBeCommitted(root, path))) continue;
    else {
      const content = entry && (await earlierContent(session, before.id, path));
      const from = entry && content ? { mode: modeOf(entry.kind === "link", entry.mode), content } : null;
      const edit = await ownPart(session, { path, from, to: onDisk(root, path) });
      if (edit) edits.push(edit);
      else refused.set(path, USERS_WORK);
    }
  }
  return { edits, refused };
}

/** Call before a command. The function that this returns undoes what the role may not do, and says what that was. */
async function watchCommand(session: Session, rules: Rules, card: Card, keep?: Keep): Promise<() => Promise<string[]>> {
  const { root, journal, store } = session;
  const scope = scopeOf(rules, keep ? card.writes : "nothing");
  const before = { id: await store.take(), tree: await store.look() };
  const isGenerated = generatedMatcher(root, await recordIgnores(root, before.tree), lockingGlobs(rules));
  const isLocked = (path: string): boolean => isOffLimits(path) || (!scope.allows(path) && !isGenerated(path));
  const watch = await watchTree(store);
  const putRepositoryBack = await watchRepository(root);
  const title = titleOf(card.role);

  return async () => {
    const changes = differences(before.tree, await store.look());
    const moved = await putRepositoryBack();
    const allowed = changes.filter(({ path }) => scope.allows(path) && !isGenerated(path));
    const { edits, refused } = await sortOut(session, before, allowed);
    const reason = `locked for the ${title}'s shell`;
    const { undone } = await watch.undo((path) => isLocked(path) || refused.has(path), reason);
    if (keep && edits.length > 0) recordEdits(journal, edits, await keep());
    if (undone.length > 0) journal.record({ type: "undone", paths: undone.map(({ path }) => path), reason });
    if (moved.length > 0)
      journal.record({ type: "notice", text: `Put back after the ${title}'s shell: ${moved.join(", ")}` });
    const locked = `is locked. The ${title} may write ${scope.description}.`;
    return [
      ...undone.slice(0, 10).map(({ path }) => `Undone: ${path} ${refused.get(path) ?? locked}`),
      ...moved.map((name) => `Put back: ${name}. Only the orchestrator commits, stages or moves a branch.`),
    ];
  };
}

async function shell(session: Session, rules: Rules, card: Card, call: ShellCall, keep?: Keep): Promise<ShellResult> {
  const { root } = session;
  const refusal = keep ? undefined : await whyNotReadOnly(call.command);
  if (refusal) throw new Error(`In this turn the shell may only read. ${refusal}`);
  const seconds = Math.min(call.seconds || rules.timeoutSeconds, rules.timeoutSeconds);
  const env = await readOnlyGitEnvironment(root);
  const signal = AbortSignal.any([session.signal, ...(call.signal ? [call.signal] : [])]);
  const settle = await watchCommand(session, rules, card, keep);
  const notes: string[] = [];
  const { output, exitCode, timedOut } = await runCommand({
    file: "bash",
    args: ["-c", call.command],
    cwd: root,
    timeoutMs: seconds * 1000,
    env,
    signal,
  }).finally(async () => notes.push(...(await settle())));
  if (timedOut) notes.push(`The command was ended after ${seconds} seconds.`);
  // A failure keeps the turn open, so that the role hears what was undone.
  return { output: [output, ...notes].join("\n"), exitCode: notes.length > 0 ? exitCode || 1 : (exitCode ?? 1) };
}

export function projectHands(session: Session, rules: Rules): Hands {
  return {
    write: (card, path, content, keep) => write(session, card, path, content, keep),
    shell: (card, call, keep) => shell(session, rules, card, call, keep),
  };
}
