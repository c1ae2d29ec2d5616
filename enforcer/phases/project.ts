import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { generatedMatcher, recordIgnores } from "../locks/generated.ts";
import { isLockedBySpan } from "../locks/spans.ts";
import { ownProcess } from "../process/identity.ts";
import { type Reach, reachOfCommand } from "../reach/reach.ts";
import { textAt } from "../reach/reading.ts";
import { TDD_FOLDER } from "../rules/location.ts";
import { isEnforcerPath, loadRules, lockingGlobs, PHASES, type Phase, phaseLock, type Rules } from "../rules/rules.ts";
import { SnapshotStore } from "../snapshots/store.ts";
import { partOf, type Tree } from "../snapshots/tree.ts";
import { markGit } from "./arrivals.ts";
import { type EnforcerState, publishState, readState, type Visit, writeState } from "./state.ts";
import { StoredRuns } from "./stored-runs.ts";

const PINS = "enforcer/";
/** Four cycles can be rolled back. */
const MOST_VISITS = 13;
const MOST_READ = 100;

/** The state and rules of an enforcer that is on. */
export interface Enforced {
  state: EnforcerState;
  visit: Visit;
  rules: Rules;
}

/** A project under the enforcer. State and rules are read anew for each use, since another pi may share them. */
export class Project {
  readonly root: string;
  readonly runs: StoredRuns;
  private opened: { globs: string; store: SnapshotStore } | undefined;

  constructor(root: string) {
    this.root = root;
    this.runs = new StoredRuns(root);
  }

  get state(): EnforcerState {
    return readState(this.root);
  }

  /** Stays open while the rules' globs stay the same, because its cache is in memory. */
  async store(rules?: Rules): Promise<SnapshotStore> {
    const alwaysInclude = [`${TDD_FOLDER}/**`, ...(rules ? lockingGlobs(rules) : [])];
    const globs = JSON.stringify(alwaysInclude);
    if (!this.opened || (rules && this.opened.globs !== globs)) {
      this.opened = { globs, store: await SnapshotStore.open(this.root, { alwaysInclude }) };
    }
    return this.opened.store;
  }

  /** Throws when the enforcer is off or its rules are invalid. */
  async enforced(): Promise<Enforced> {
    const found = this.state;
    if (!found.enabled) throw new UserError("The TDD enforcer is off.", "Ask the user to type /tdd:on.");
    const rules = loadRules(this.root);
    const visit = found.stages.at(-1);
    if (visit) return { state: found, visit, rules };
    // The phase came from the project's own state.json, so there is no snapshot of its start yet.
    const first = await this.newVisit(rules, found.phase);
    const state = { ...found, ignores: await this.currentIgnores(rules), stages: [first] };
    writeState(this.root, state);
    return { state, visit: first, rules };
  }

  async newVisit(rules: Rules, phase: Phase, baseline?: string, taken?: string): Promise<Visit> {
    const store = await this.store(rules);
    const id = randomUUID();
    const [snapshot, git] = await Promise.all([taken ?? store.take(), markGit(this.root)]);
    await store.keep(PINS + id, snapshot);
    return { id, phase, snapshot, git, baseline: phase === "red" ? id : baseline, touched: [] };
  }

  async currentIgnores(rules: Rules): Promise<EnforcerState["ignores"]> {
    return recordIgnores(this.root, await (await this.store(rules)).look());
  }

  /** Publishes `next`, then releases the snapshots and runs that it no longer needs. */
  async moveOn(previous: EnforcerState, next: EnforcerState): Promise<void> {
    const stages = next.stages.slice(-MOST_VISITS);
    publishState(this.root, { ...next, stages });
    this.runs.keepOnly(stages);
    const dropped = previous.stages.filter(({ id }) => !stages.some((visit) => visit.id === id));
    for (const { id } of dropped) await (await this.store()).release(PINS + id);
  }

  isCurrent({ visit }: Pick<Enforced, "visit">): boolean {
    const { enabled, stages } = this.state;
    return enabled && stages.at(-1)?.id === visit.id;
  }

  /** Records that the agent has changed these paths, from one tree to the other. */
  async noteEdit(before: Tree, after: Tree, paths: string[], typed = false): Promise<void> {
    if (paths.length === 0) return;
    const store = await this.store();
    const edit = {
      before: store.save(partOf(before, paths)),
      after: store.save(partOf(after, paths)),
      by: ownProcess(),
      typed,
    };
    const { state } = this;
    const visit = state.stages.at(-1);
    if (!visit) return;
    visit.touched = [...new Set([...visit.touched, ...paths])];
    visit.edits = [...(visit.edits ?? []), edit];
    writeState(this.root, state);
    for (const id of [edit.before, edit.after]) await store.keep(`${PINS}${visit.id}/${id}`, id);
  }

  /** What a command of the agent's writes, with the code that it has written in this cycle. */
  reachOf(command: string, cwd = this.root): Reach {
    const paths = new Set(this.state.stages.slice(-PHASES.length).flatMap(({ touched }) => touched));
    const code = (): string[] => [...paths].slice(-MOST_READ).flatMap((path) => textAt(join(this.root, path)) ?? []);
    return reachOfCommand(command, { root: this.root, cwd, code });
  }

  isGenerated({ state, rules }: Enforced): (path: string) => boolean {
    return state.ignores ? generatedMatcher(this.root, state.ignores, lockingGlobs(rules)) : () => false;
  }

  /** The paths that a program must leave as they are: the phase's locks, less build output and locks by span. */
  isProtected(enforced: Enforced): (path: string) => boolean {
    const { rules, visit } = enforced;
    const isLocked = phaseLock(rules, visit.phase);
    const isGenerated = this.isGenerated(enforced);
    return (path) =>
      isEnforcerPath(path) || (isLocked(path) && !isGenerated(path) && !isLockedBySpan(rules, visit.phase, path));
  }

  /** A visit that the user began has no opening run yet. It must be over before the agent changes anything. */
  async awaitOpeningRun({ state, visit, rules }: Enforced, signal: AbortSignal | undefined): Promise<void> {
    if (state.trusted && visit.touched.length === 0 && !this.runs.has(visit.id)) {
      this.runs.gather(visit.id, rules);
    }
    await this.runs.settled(signal);
  }
}
