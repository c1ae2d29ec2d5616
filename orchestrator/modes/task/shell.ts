// A role's shell in the user's repository. What it changes is held to the role's scope, as its writes are.

import { isWithin } from "../../../enforcer/disk.ts";
import { readOnlyGitEnvironment, watchRepository } from "../../../enforcer/git/read-only.ts";
import { runCommand, untrusted } from "../../../enforcer/process/executor.ts";
import { TIMEOUT_SETTING } from "../../../enforcer/rules/location.ts";
import type { Rules } from "../../../enforcer/rules/rules.ts";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import { differences, sameEntry, type Tree } from "../../../enforcer/snapshots/tree.ts";
import { listed } from "../../../enforcer/text.ts";
import { type Card, titleOf } from "../../../roles/card.ts";
import type { ShellCall, ShellResult } from "../../../roles/tools.ts";
import type { Bounds, TaskSession } from "./bounds.ts";
import { generatedIn } from "./project.ts";
import { isOffLimits, scopeOf } from "./scopes.ts";

const MOST_NOTES = 10;
const CLAIM = "claim-files";

type Outcome = ShellResult & { wrote: boolean };

/** Changes that a command may have made without naming them, as a code generator does. */
interface Unclaimed {
  role: Card["role"];
  before: Tree;
  after: Tree;
  paths: string[];
}

function outcomeOf(output: string, exitCode: number | undefined, notes: string[], wrote: boolean): Outcome {
  // A failure keeps the turn open, so that the role reads the notes.
  return { output: [output, ...notes].join("\n"), exitCode: notes.length > 0 ? exitCode || 1 : (exitCode ?? 1), wrote };
}

export class TaskShell {
  private readonly session: TaskSession;
  private readonly rules: Rules;
  private readonly bounds: Bounds;
  private unclaimed: Unclaimed | undefined;

  constructor(session: TaskSession, rules: Rules, bounds: Bounds) {
    this.session = session;
    this.rules = rules;
    this.bounds = bounds;
  }

  async run(card: Card, call: ShellCall, mayWrite: boolean): Promise<Outcome> {
    const [name, ...rest] = call.command.trim().split(/\s+/);
    if (mayWrite && name === CLAIM) return this.claim(card, rest.join(" "));
    const refusal = mayWrite ? undefined : await whyNotReadOnly(call.command);
    if (refusal) throw new Error(`In this turn the shell may only read. ${refusal}`);
    return this.bounds.watching(() => this.execute(card, call, mayWrite));
  }

  private async claim({ role }: Card, names: string): Promise<Outcome> {
    const { workspace } = this.session;
    const { before, after, paths = [] } = this.unclaimed?.role === role ? this.unclaimed : {};
    const words = ` ${names.replace(/["']|(?<=^| )\.\//g, "")} `;
    const now = await workspace.store.look();
    const named = paths.filter(
      (path) => words.includes(` ${path} `) && sameEntry(now.files.get(path), after?.files.get(path)),
    );
    if (!before || !after || named.length === 0) {
      return outcomeOf(
        "",
        1,
        [`Nothing is claimed. The files that can be: ${listed(paths, " ", MOST_NOTES) || "none"}.`],
        false,
      );
    }
    const refused = await workspace.adopt(before, after, named);
    const claimed = named.filter((path) => !refused.has(path));
    this.unclaimed = { role, before, after, paths: paths.filter((path) => !named.includes(path)) };
    const notes = [...refused].map(([path, reason]) => `Not claimed: ${path} ${reason}`);
    return outcomeOf(`Claimed: ${claimed.join(" ") || "nothing"}`, 0, notes, claimed.length > 0);
  }

  private async execute(card: Card, call: ShellCall, mayWrite: boolean): Promise<Outcome> {
    const { session, rules, bounds } = this;
    const { root, journal, workspace } = session;
    const { store } = workspace;
    const title = titleOf(card.role);
    const scope = scopeOf(rules, mayWrite ? card.writes : "nothing");
    const tree = await store.look();
    const isGenerated = await generatedIn(root, tree, rules);
    const isOutOfScope = (path: string): boolean => isOffLimits(path) || (!scope.allows(path) && !isGenerated(path));
    const drafts = await bounds.usersDrafts();
    const confined = await bounds.confine(tree, (path) => isOutOfScope(path) || drafts.has(path));
    const isUsers = (path: string): boolean => confined?.readOnly.some((locked) => isWithin(locked, path)) ?? false;
    const reach = bounds.reachOf(call.command);
    const findMoved = confined ? async () => [] : await watchRepository(root);
    const { confinement, env } = confined?.confine() ?? {};
    const seconds = Math.min(call.seconds || rules.timeoutSeconds, rules.timeoutSeconds);
    const command = {
      file: "bash",
      args: ["-c", call.command],
      cwd: root,
      timeoutMs: seconds * 1000,
      env: { ...(await readOnlyGitEnvironment(root)), ...env },
      confinement,
      signal: AbortSignal.any([session.signal, ...(call.signal ? [call.signal] : [])]),
    };
    let refused = new Map<string, string>();
    let [own, unnamed]: [string[], string[]] = [[], []];

    const settle = async (before: Tree): Promise<void> => {
      await workspace.checkBranch();
      const after = await store.look();
      const changed = differences(before, after)
        .map(({ path }) => path)
        .filter((path) => scope.allows(path) && !isGenerated(path) && !isUsers(path));
      own = changed.filter((path) => reach.writes(path, before.files.has(path)));
      unnamed = reach.runsCode ? changed.filter((path) => !own.includes(path)) : [];
      if (unnamed.length > 0) this.unclaimed = { role: card.role, before, after, paths: unnamed };
      refused = await workspace.adopt(before, after, own);
    };
    const policy = {
      isLocked: (path: string) => refused.has(path) || (isOutOfScope(path) && !isUsers(path)),
      reach,
      reason: `locked for the ${title}'s shell`,
    };
    const { result, undone } = await workspace.guarded(policy, (before) =>
      runCommand(untrusted, command).finally(() => settle(before)),
    );

    const moved = await findMoved();
    if (moved.length > 0) {
      journal.record({ type: "notice", text: `Moved while the ${title}'s shell ran, and left so: ${listed(moved)}` });
    }
    const limits = `The ${title} may write ${scope.description}.`;
    const wasPrevented = confined && /Read-only file system|EROFS|resource busy|EBUSY/i.test(result.output);
    const notes = [
      ...undone.slice(0, MOST_NOTES).map((path) => `Undone: ${path} ${refused.get(path) ?? `is locked. ${limits}`}`),
      wasPrevented &&
        `A path is locked. ${limits} The user's uncommitted files, and all outside the project but temporary folders and package caches, are read-only.`,
      unnamed.length > 0 &&
        `These files changed meanwhile. They count as the user's, and will not be committed: ${listed(unnamed, " ", 5 * MOST_NOTES)}\nIf your command wrote some that belong in the commit, run this by itself: ${CLAIM} PATH...`,
      result.timedOut && `The command was ended after ${seconds} seconds.`,
      result.timedOut && seconds === rules.timeoutSeconds && TIMEOUT_SETTING,
    ].flatMap((note) => note || []);
    return outcomeOf(result.output, result.exitCode, notes, own.length > refused.size);
  }
}
