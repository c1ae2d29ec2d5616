// Compiles a test file with its solution, and runs it.
import { hash } from "node:crypto";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Child } from "../../enforcer/process/executor.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import type { SuiteError } from "../../enforcer/runners/result.ts";
import type { Runner, TestFileOptions } from "../../enforcer/runners/runner.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import { FileRunner, type RunPlace, spawnTests, type TestProgram } from "../common/file-runner.ts";
import { compile, sourcesIn } from "./compile.ts";
import { requireCompiler, SANITIZER_OPTIONS } from "./compiler.ts";
import { type CompileError, errorsOf } from "./diagnostics.ts";
import { CAPTURED_ARRAY, PORTING_INCLUDE, withoutCapturedArrays, withoutExplicitThis } from "./porting.ts";
import { TestEvents } from "./test-events.ts";

/** A session goes back and forth between a few versions of its two files. */
const KEPT_PROGRAMS = 6;
const MOST_ERRORS_A_FILE = 3;

function suiteErrors(all: CompileError[], testFile: string): SuiteError[] {
  return [...Map.groupBy(all, ({ at }) => at?.file ?? testFile)].map(([file, errors]) => ({
    ...errors[0],
    kind: errors[0]?.kind ?? "other",
    file,
    message: errors
      .slice(0, MOST_ERRORS_A_FILE)
      .map(({ at, message }) => `Does not compile: ${at ? `line ${at.line}: ` : ""}${message}`)
      .join("\n"),
  }));
}

class GoogleTestProgram implements TestProgram {
  private readonly parse: Parse;
  private readonly place: RunPlace;
  /** Tests can write their scratch folder, so their programs are kept in another. */
  private readonly folder = makeScratch();
  private readonly kept = new Set<string>();

  constructor(parse: Parse, place: RunPlace) {
    this.parse = parse;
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
    if (!(await requireCompiler()).hasExplicitThis) this.port(withoutExplicitThis);
    let built = await this.buildAll(signal);
    const hasCapturedArray = Array.isArray(built) && built.some(({ message }) => CAPTURED_ARRAY.test(message));
    if (hasCapturedArray && this.port(withoutCapturedArrays)) built = await this.buildAll(signal);
    if (Array.isArray(built)) return suiteErrors(built, testFile);
    const { program, optimized } = built;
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

  /** Rewrites the mirror's files as the judge would, and says whether any has changed. */
  private port(rewrite: (parse: Parse, source: string) => string): boolean {
    const { mirror } = this.place;
    let isChanged = false;
    for (const [path, source] of sourcesIn(mirror)) {
      const ported = rewrite(this.parse, source);
      if (ported === source) continue;
      writeFileSync(join(mirror, path), `${PORTING_INCLUDE}\n#line 1\n${ported}`);
      isChanged = true;
    }
    return isChanged;
  }

  private async buildAll(signal: AbortSignal): Promise<{ program: string; optimized?: string } | CompileError[]> {
    const text = sourcesIn(this.place.mirror).flat().join("\n");
    // See `startTiming` in harness/tdd_pair_tests.h.
    const isTimed = /\bcpuMs\b/.test(text);
    const [program, optimized] = await Promise.all([
      this.build(text, true, signal),
      isTimed ? this.build(text, false, signal) : undefined,
    ]);
    if (Array.isArray(program)) return program;
    return Array.isArray(optimized) ? optimized : { program, optimized };
  }

  private async build(text: string, isChecked: boolean, signal: AbortSignal): Promise<string | CompileError[]> {
    const { mirror, testFile, scratch, sealed } = this.place;
    const name = `${isChecked ? "checked" : "optimized"}-${hash("sha256", text)}`;
    const [file, output, program] = [join(mirror, testFile), join(scratch, name), join(this.folder, name)];
    if (!this.kept.delete(program)) {
      rmSync(output, { force: true, recursive: true });
      const result = await compile({ purpose: "tests", isChecked, file, output, text, confine: sealed, signal });
      if (result.exitCode !== 0) return errorsOf(result, mirror);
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

export function runnerWith(parse: Parse): (options: TestFileOptions) => Runner {
  return (options) => new FileRunner(options, (place) => new GoogleTestProgram(parse, place));
}
