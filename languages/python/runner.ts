import { posix } from "node:path";
import type { Child } from "../../enforcer/process/executor.ts";
import { PRINT_LIMIT } from "../../enforcer/process/prints.ts";
import { type RunPlace, spawnTests, type TestProgram } from "../common/file-runner.ts";
import { observeBy } from "../common/observe.ts";
import { survivorsBy } from "../common/survivors.ts";
import { libraryFolders, programCommand, pytestFolders } from "./toolchain.ts";

/** In an overlay, it tells programs/tdd_pair/tests.py to do more than run the tests. */
const PLAN = "run-plan.json";

export const observe = observeBy((_, shape, answers) => ({ [PLAN]: JSON.stringify({ shape, answers }) }));

export const survivors = survivorsBy((versions, { implementation, test }) => ({
  [implementation.path]: implementation.source,
  [test.path]: test.source,
  [PLAN]: JSON.stringify({ versions }),
}));

/** Each run has a process of its own, which has loaded pytest by the time that it is needed. */
export class Pytest implements TestProgram {
  private readonly place: RunPlace;
  /** The mirrored files' text, which may name a package that must be fetched. */
  private code = "";
  private spare: { key: string; child: Child } | undefined;
  private isClosed = false;

  constructor(place: RunPlace) {
    this.place = place;
  }

  namedIn(path: string, text: string): string[] {
    this.code += text;
    const imports = text.matchAll(/^[ \t]*(?:from[ \t]+(\w+)[ \t]+import\b|import[ \t]+([\w, \t]+))/gm);
    const names = [...imports].flatMap(([, from, listed = ""]) => from ?? listed.match(/\w+/g) ?? []);
    return names.map((name) => posix.join(posix.dirname(path), `${name}.py`));
  }

  async start(_: string[], signal: AbortSignal): Promise<Child> {
    const { place, code } = this;
    this.code = "";
    const { testFile } = place;
    const solution = posix.join(posix.dirname(testFile), posix.basename(testFile).replace(/^test_/, ""));
    const folders = [...(await pytestFolders(signal)), ...(await libraryFolders(code, signal))];
    const settings = { testFile, solution, plan: PLAN, printLimit: PRINT_LIMIT };
    const { command, readable } = await programCommand("tests", settings, folders);
    const key = JSON.stringify(command.args);
    const spawn = (): Child => spawnTests(place, command, readable);
    if (this.spare?.key !== key) await this.dropSpare();
    const child = this.spare?.child ?? spawn();
    this.spare = undefined;
    // Not sooner, as the two would compete for a processor.
    void child.exited.then(() => {
      if (!this.isClosed && !this.spare) this.keep(key, spawn());
    });
    return child;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.dropSpare();
  }

  private keep(key: string, child: Child): void {
    this.spare = { key, child };
    void child.exited.then(() => {
      if (this.spare?.child === child) this.spare = undefined;
    });
  }

  private async dropSpare(): Promise<void> {
    await this.spare?.child.stop();
    this.spare = undefined;
  }
}
