// Compiles a test file with its solution, and runs it.
import { hash } from "node:crypto";
import { existsSync, renameSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import type { Child } from "../../enforcer/process/executor.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import type { SuiteError } from "../../enforcer/runners/result.ts";
import type { Runner, TestFileOptions } from "../../enforcer/runners/runner.ts";
import { FileRunner, type RunPlace, spawnTests, type TestProgram } from "../common/file-runner.ts";
import { compile, sourcesIn } from "./compile.ts";
import { requireCompiler, SANITIZER_OPTIONS } from "./compiler.ts";
import { errorsOf } from "./diagnostics.ts";
import { TestEvents } from "./test-events.ts";

/** A session goes back and forth between a few versions of its two files. */
const KEPT_PROGRAMS = 6;
const MOST_ERRORS_A_FILE = 3;

class GoogleTestProgram implements TestProgram {
  private readonly place: RunPlace;
  /** Tests can write their scratch folder, so their programs are kept in another. */
  private readonly folder = makeScratch();
  private readonly kept = new Set<string>();

  constructor(place: RunPlace) {
    this.place = place;
  }

  namedIn(path: string, text: string): string[] {
    return [...text.matchAll(/^\s*#\s*include\s*"(.+?)"/gm)]
      .map(([, name = ""]) => posix.join(posix.dirname(path), name))
      .filter((named) => !/^\.\.\/|(^|\/)leetcode\.h$/.test(named));
  }

  async start(_: string[], signal: AbortSignal): Promise<Child | SuiteError[]> {
    const { place } = this;
    const { mirror, testFile } = place;
    if (!existsSync(join(mirror, testFile)))
      return [{ file: testFile, kind: "missing-module", message: `${testFile} does not exist.` }];
    const text = sourcesIn(mirror).flat().join("\n");
    // See `startTiming` in harness/tdd_pair_tests.h.
    const isTimed = /\bcpuMs\b/.test(text);
    const [program, optimized] = await Promise.all([
      this.build(text, true, signal),
      isTimed ? this.build(text, false, signal) : undefined,
    ]);
    if (Array.isArray(program)) return program;
    if (Array.isArray(optimized)) return optimized;
    // GoogleTest takes filters and repeats from such variables.
    const settings = Object.keys(process.env).filter((name) => name.startsWith("GTEST_"));
    const env = {
      ...Object.fromEntries(settings.map((name) => [name, undefined])),
      ...SANITIZER_OPTIONS,
      TDD_PAIR_SOURCES: `${mirror}/`,
      TDD_PAIR_OPTIMIZED: optimized,
    };
    const child = spawnTests(place, { file: program, env }, [this.folder, ...(await requireCompiler()).readable]);
    const events = new TestEvents(place);
    return {
      ...child,
      onMessage: (listener) => child.onMessage((message) => events.read(message).forEach(listener)),
    };
  }

  async close(): Promise<void> {
    removeScratch(this.folder);
  }

  private async build(text: string, isChecked: boolean, signal: AbortSignal): Promise<string | SuiteError[]> {
    const { mirror, testFile, scratch, sealed } = this.place;
    const name = `${isChecked ? "checked" : "optimized"}-${hash("sha256", text)}`;
    const [file, output, program] = [join(mirror, testFile), join(scratch, name), join(this.folder, name)];
    if (!this.kept.delete(program)) {
      rmSync(output, { force: true, recursive: true });
      const result = await compile({ purpose: "tests", isChecked, file, output, text, confine: sealed, signal });
      if (result.exitCode !== 0) {
        const byFile = Map.groupBy(errorsOf(result, mirror), ({ at }) => at?.file ?? testFile);
        return [...byFile].map(([path, errors]) => ({
          ...errors[0],
          kind: errors[0]?.kind ?? "other",
          file: path,
          message: errors
            .slice(0, MOST_ERRORS_A_FILE)
            .map(({ at, message }) => `Does not compile: ${at ? `line ${at.line}: ` : ""}${message}`)
            .join("\n"),
        }));
      }
      renameSync(output, program);
    }
    this.kept.add(program);
    for (const old of [...this.kept].slice(0, -KEPT_PROGRAMS)) {
      this.kept.delete(old);
      rmSync(old, { force: true });
    }
    return program;
  }
}

export function runner(options: TestFileOptions): Runner {
  return new FileRunner(options, (place) => new GoogleTestProgram(place));
}
