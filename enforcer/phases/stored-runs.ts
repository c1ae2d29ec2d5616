import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, unlessMissing, writeAtomically } from "../disk.ts";
import { enforcerFolder } from "../rules/location.ts";
import type { Rules } from "../rules/rules.ts";
import { projectRunner } from "../runners/project/run.ts";
import { deserializeRun, serializeRun, type TestRun } from "../runners/result.ts";
import type { Visit } from "./state.ts";
import { withoutOtherWorktrees } from "./worktrees.ts";

/** The test run that each visit to a phase began with. */
export class StoredRuns {
  private readonly root: string;
  private readonly folder: string;
  private running: { stop: AbortController; ended: Promise<void> } | undefined;

  constructor(root: string) {
    this.root = root;
    this.folder = join(enforcerFolder(root), "runs");
  }

  read(visitId: string | undefined): TestRun | undefined {
    const text = visitId && unlessMissing(() => readFileSync(join(this.folder, visitId), "utf8"));
    return text ? deserializeRun(text, this.root) : undefined;
  }

  has(visitId: string): boolean {
    return namesIn(this.folder).includes(visitId);
  }

  save(visitId: string, run: TestRun): void {
    writeAtomically(join(this.folder, visitId), serializeRun(run));
  }

  keepOnly(stages: Visit[]): void {
    const needed = new Set(stages.flatMap(({ id, baseline }) => [id, baseline]));
    for (const name of namesIn(this.folder)) if (!needed.has(name)) rmSync(join(this.folder, name), { force: true });
  }

  /** Takes a visit's opening run in the background, unless one is under way. */
  gather(visitId: string, rules: Rules): void {
    if (this.running) return;
    const stop = new AbortController();
    const ended = projectRunner(this.root, rules)
      .run({ signal: stop.signal })
      .then((run) => (stop.signal.aborted ? undefined : this.save(visitId, withoutOtherWorktrees(this.root, run))))
      // The gate will hit the same error, and says there that it has no earlier run to compare with.
      .catch(() => {})
      .finally(() => {
        this.running = undefined;
      });
    this.running = { stop, ended };
  }

  /** Waits for the background run, or until `signal` aborts. */
  async settled(signal: AbortSignal | undefined): Promise<void> {
    if (!this.running || signal?.aborted) return;
    await Promise.race([this.running.ended, ...(signal ? [once(signal, "abort")] : [])]);
  }

  async cancel(): Promise<void> {
    this.running?.stop.abort();
    await this.running?.ended;
  }
}
