// Runs the repository's formatters and checkers. They load its code, so they are confined and watched as its tests are.

import { rmSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { type Fault, faultsOfFailure, fileFinder, readFaults } from "../../../enforcer/conventions/faults.ts";
import type { Checker } from "../../../enforcer/conventions/tools.ts";
import { writeAtomically } from "../../../enforcer/disk.ts";
import { type Edit, LINK } from "../../../enforcer/git/versions.ts";
import { type CommandResult, runCommand, untrusted } from "../../../enforcer/process/executor.ts";
import { withScratch } from "../../../enforcer/process/scratch.ts";
import { foldersUpFrom, RULES_FILE } from "../../../enforcer/rules/location.ts";
import type { Rules } from "../../../enforcer/rules/rules.ts";
import { plainOutput } from "../../../enforcer/runners/failures.ts";
import { copyProject } from "../../../enforcer/runners/project/copy/copy.ts";
import type { Bounds, TaskSession } from "./bounds.ts";

/** No tool may be downloaded, and none should draw on a terminal. */
const ENVIRONMENT = {
  npm_config_yes: "false",
  RUSTUP_AUTO_INSTALL: "0",
  PYRIGHT_PYTHON_IGNORE_WARNINGS: "1",
  NO_COLOR: "1",
  FORCE_COLOR: undefined,
};

interface ToolCall {
  /** The project, or a copy of it in `scratch`. */
  root?: string;
  scratch?: string;
  folder?: string;
  path?: string;
  input?: Buffer;
}

/** `hasFailed` is false for warnings that the checker lets pass. */
export type Checked = { faults: Fault[]; hasFailed: boolean; whyNotRun?: undefined } | { whyNotRun: string };

export class ToolRuns {
  private readonly session: TaskSession;
  private readonly rules: Rules;
  private readonly bounds: Bounds;

  constructor(session: TaskSession, rules: Rules, bounds: Bounds) {
    this.session = session;
    this.rules = rules;
    this.bounds = bounds;
  }

  async run(command: string, call: ToolCall = {}): Promise<CommandResult> {
    const { session, rules, bounds } = this;
    const { workspace, signal } = session;
    const { root = session.root, scratch, folder = ".", path = "", input } = call;
    const isLocked = bounds.lockedWhileRunning();
    const confined = await bounds.confine(await workspace.store.look(), isLocked, false);
    const { confinement, env } = confined?.confine(scratch ? [scratch] : []) ?? {};
    const start = (): Promise<CommandResult> =>
      runCommand(untrusted, {
        file: "/bin/sh",
        args: ["-c", command, "sh", path],
        cwd: join(root, folder),
        env: { ...env, ...ENVIRONMENT, PATH: this.searchPath(folder) },
        timeoutMs: rules.timeoutSeconds * 1000,
        ...{ input, confinement, signal },
      });
    const policy = { isLocked, reach: bounds.reachOf(command), reason: "changed while a formatter or a linter ran" };
    return (await bounds.watching(() => workspace.guarded(policy, start))).result;
  }

  whyNotRun({ timedOut, exitCode, output }: CommandResult): string | undefined {
    if (timedOut) return `timed out after ${this.rules.timeoutSeconds} seconds (timeoutSeconds in ${RULES_FILE})`;
    const isMissing = exitCode === 127 || /^error: (no such command|'.*' is not installed)/m.test(output);
    return isMissing ? "is not installed" : undefined;
  }

  /** With `undone`, checks the project as it would be without those edits. */
  check(checker: Checker, undone?: Edit[]): Promise<Checked> {
    if (!checker.inCopy && !undone) return this.checkIn(checker, this.session.root);
    return withScratch(async (scratch) => {
      const { root: copy } = await copyProject(this.session.root, scratch, { overlay: checker.inCopy });
      for (const { path, from } of undone?.filter(({ path }) => !checker.inCopy?.[path]) ?? []) {
        const mode = from?.mode === "100755" ? 0o755 : undefined;
        if (from) writeAtomically(join(copy, path), from.content, { mode, link: from.mode === LINK });
        else rmSync(join(copy, path), { force: true });
      }
      return this.checkIn(checker, copy, scratch);
    });
  }

  private async checkIn({ command, folder, isStrict }: Checker, root: string, scratch?: string): Promise<Checked> {
    const { workspace } = this.session;
    // Only stdout is kept whole, and a new fault may be anywhere in a long list.
    const result = await this.run(`exec 2>&1; ${command}`, { root, scratch, folder });
    const whyNotRun = this.whyNotRun(result);
    if (whyNotRun) return { whyNotRun };
    const output = plainOutput(String(result.stdout), root);
    const paths = [...(await workspace.store.look()).files.keys(), ...workspace.work().map(({ path }) => path)];
    const faults = readFaults(output, fileFinder(paths, folder));
    if (result.exitCode === 0) return { faults, hasFailed: isStrict === true };
    return { faults: faultsOfFailure(faults, output), hasFailed: true };
  }

  /** The project's own tools come first: its packages', and those beside the Python that runs its tests. */
  private searchPath(folder: string): string {
    const { root } = this.session;
    const pythons = this.rules.testCommands.flatMap((command) => /^\S+\/bin\/(python|pytest)/.exec(command)?.[0] ?? []);
    return [
      ...foldersUpFrom(join(root, folder)).map((above) => join(above, "node_modules/.bin")),
      ...[...pythons.map(dirname), ".venv/bin", "venv/bin"].map((bin) => resolve(root, bin)),
      process.env.PATH,
    ].join(delimiter);
  }
}
