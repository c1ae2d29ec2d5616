// A role's shell in the user's repository. What it changes is held to the role's scope, as its writes are.

import { readOnlyGitEnvironment, watchRepository } from "../../../enforcer/git/read-only.ts";
import { generatedMatcher, recordIgnores } from "../../../enforcer/locks/generated.ts";
import { runCommand, untrusted } from "../../../enforcer/process/executor.ts";
import { lockingGlobs, type Rules } from "../../../enforcer/rules/rules.ts";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import { differences, type Tree } from "../../../enforcer/snapshots/tree.ts";
import { type Card, titleOf } from "../../../roles/card.ts";
import type { ShellCall, ShellResult } from "../../../roles/tools.ts";
import { isOffLimits, scopeOf } from "./project.ts";
import type { TaskSession } from "./project-tests.ts";

const MOST_NOTES = 10;

export async function runShell(
  session: TaskSession,
  rules: Rules,
  card: Card,
  call: ShellCall,
  mayWrite: boolean,
): Promise<ShellResult & { wrote: boolean }> {
  const { root, journal, workspace } = session;
  const { store } = workspace;
  const refusal = mayWrite ? undefined : await whyNotReadOnly(call.command);
  if (refusal) throw new Error(`In this turn the shell may only read. ${refusal}`);
  const seconds = Math.min(call.seconds || rules.timeoutSeconds, rules.timeoutSeconds);
  const command = {
    file: "bash",
    args: ["-c", call.command],
    cwd: root,
    timeoutMs: seconds * 1000,
    env: await readOnlyGitEnvironment(root),
    signal: AbortSignal.any([session.signal, ...(call.signal ? [call.signal] : [])]),
  };
  const title = titleOf(card.role);
  const scope = scopeOf(rules, mayWrite ? card.writes : "nothing");
  const id = await store.take();
  const isGenerated = generatedMatcher(root, await recordIgnores(root, await store.look()), lockingGlobs(rules));
  const putRepositoryBack = await watchRepository(root);
  let moved: string[] = [];
  let refused = new Map<string, string>();
  let wrote = false;

  async function settle(tree: Tree): Promise<void> {
    const changes = differences(tree, await store.look()).filter(
      ({ path }) => scope.allows(path) && !isGenerated(path),
    );
    moved = await putRepositoryBack();
    if (moved.length > 0)
      journal.record({ type: "notice", text: `Put back after the ${title}'s shell: ${moved.join(", ")}` });
    refused = await workspace.adopt({ id, tree }, changes);
    wrote = changes.length > refused.size;
  }
  const policy = {
    isLocked: (path: string) => isOffLimits(path) || refused.has(path) || (!scope.allows(path) && !isGenerated(path)),
    reason: `locked for the ${title}'s shell`,
  };
  const { result, undone } = await workspace.guarded(policy, (before) =>
    runCommand(untrusted, command).finally(() => settle(before)),
  );

  const locked = `is locked. The ${title} may write ${scope.description}.`;
  const notes = [
    ...undone.slice(0, MOST_NOTES).map((path) => `Undone: ${path} ${refused.get(path) ?? locked}`),
    ...moved.map((name) => `Put back: ${name}. Only the orchestrator commits, stages or moves a branch.`),
    ...(result.timedOut ? [`The command was ended after ${seconds} seconds.`] : []),
  ];
  // A failure keeps the turn open, so that the role is told what was undone.
  const exitCode = notes.length > 0 ? result.exitCode || 1 : (result.exitCode ?? 1);
  return { output: [result.output, ...notes].join("\n"), exitCode, wrote };
}
