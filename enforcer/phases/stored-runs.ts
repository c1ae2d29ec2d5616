import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { namesIn, unlessMissing } from "../disk.ts";
import { enforcerFolder } from "../rules/location.ts";
import type { Rules } from "../rules/rules.ts";
import { type ProjectRun, projectRunSchema, runTestCommands } from "../runners/project/run.ts";
import { replaceFile, type Stage } from "./state.ts";

const storedSchema = z.object({ version: z.literal(1), run: projectRunSchema });

export function runTests(root: string, rules: Rules, signal: AbortSignal | undefined): Promise<ProjectRun> {
  const { testCommands: commands, timeoutSeconds, junitFiles } = rules;
  return runTestCommands({ root, commands, timeoutSeconds, junitFiles, signal });
}

/** The test run that each stage began with. */
export class Evidence {
  private readonly root: string;
  private readonly folder: string;
  private running: { stop: AbortController; ended: Promise<void> } | undefined;

  constructor(root: string) {
    this.root = root;
    this.folder = join(enforcerFolder(root), "runs");
  }

  read(stageId: string | undefined): ProjectRun | undefined {
    const text = stageId && unlessMissing(() => readFileSync(join(this.folder, stageId), "utf8"));
    return text ? storedSchema.safeParse(JSON.parse(text)).data?.run : undefined;
  }

  has(stageId: string): boolean {
    return namesIn(this.folder).includes(stageId);
  }

  save(stageId: string, run: ProjectRun): void {
    replaceFile(join(this.folder, stageId), JSON.stringify({ version: 1, run }));
  }

  keepOnly(stages: Stage[]): void {
    const needed = new Set(stages.flatMap(({ id, baseline }) => [id, baseline]));
    for (const name of namesIn(this.folder)) if (!needed.has(name)) rmSync(join(this.folder, name), { force: true });
  }

  /** Takes a stage's opening run in the background, unless one is under way. */
  gather(stageId: string, rules: Rules): void {
    if (this.running) return;
    const stop = new AbortController();
    const ended = runTests(this.root, rules, stop.signal)
      .then((run) => (stop.signal.aborted ? undefined : this.save(stageId, run)))
      // The gate meets the same fault, and says there that it has no earlier run to compare with.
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
