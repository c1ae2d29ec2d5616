// Compiles a problem's two files, and hands the classes to a fresh JVM in which JUnit runs them.
import { posix } from "node:path";
import { readIfThere } from "../../enforcer/disk.ts";
import type { Child } from "../../enforcer/process/executor.ts";
import { PRINT_LIMIT } from "../../enforcer/process/prints.ts";
import type { SuiteError } from "../../enforcer/runners/result.ts";
import { JAVA } from "../../enforcer/source/dialects.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import { testsIn } from "../../enforcer/source/tests.ts";
import { type RunPlace, spawnTests, type TestProgram } from "../common/file-runner.ts";
import type { Observing } from "../common/observe.ts";
import type { Versioning } from "../common/survivors.ts";
import { type CompileError, describeError, WarmCompiler } from "./compiler.ts";
import { fileNames } from "./file-names.ts";
import { countingSteps, markingAssertions, reportingCalls } from "./instrument.ts";
import { foldersOf, javaCommand, type Runtime } from "./jdk.ts";
import { TESTS, testRuntime } from "./junit.ts";
import { compileSolution, inClass } from "./packaging.ts";

/** Files of an overlay, beside the test file: what the observer needs, and the sources to try in turn. */
const OBSERVED = "observed.json";
const VERSIONS = "versions.json";
const SOLUTION = fileNames("").implementation;
const MOST_ERRORS = 5;
const SYNTAX =
  /^compiler\.err\.(expected|illegal\.(start|char|esc)|premature\.eof|unclosed|not\.stmt|class\.|\w+\.without\.|orphaned|invalid\.meth\.decl|extraneous)/;

function beside(testFile: string, name: string): string {
  return posix.join(posix.dirname(testFile), name);
}

export function observing(parse: Parse): Observing {
  return ({ implementation: { path, source }, test }, shape, answers) => ({
    [path]: reportingCalls(parse, inClass(parse, source), shape, answers !== undefined),
    [beside(test.path, OBSERVED)]: JSON.stringify({ shape, answers }),
  });
}

export const versioning: Versioning = (sources, { implementation, test }) => ({
  [implementation.path]: implementation.source,
  [test.path]: test.source,
  [beside(test.path, VERSIONS)]: JSON.stringify(sources),
});

function suiteErrorOf(error: CompileError): SuiteError {
  const { file, line, code } = error;
  const kind = SYNTAX.test(code) ? "syntax" : code === "compiler.err.doesnt.exist" ? "missing-module" : "other";
  return {
    file,
    kind,
    message: `${posix.basename(file)} does not compile: ${describeError(error)}`,
    at: { file, line },
  };
}

export class JUnitProgram implements TestProgram {
  private readonly parse: Parse;
  private readonly place: RunPlace;
  private warm: { runtime: Runtime; compiler: WarmCompiler } | undefined;

  constructor(parse: Parse, place: RunPlace) {
    this.parse = parse;
    this.place = place;
  }

  namedIn(): string[] {
    return [beside(this.place.testFile, SOLUTION)];
  }

  async start(paths: string[], signal: AbortSignal): Promise<Child | SuiteError[]> {
    if (!this.warm) {
      const runtime = await testRuntime(signal);
      this.warm = { runtime, compiler: new WarmCompiler(runtime, this.place.sealed) };
    }
    const { runtime, compiler } = this.warm;
    // The JVM and JUnit start while the files compile.
    const child = spawnTests(this.place, javaCommand(runtime, TESTS), foldersOf(runtime));
    let isStarted = false;
    try {
      const run = await this.compile(compiler, paths, signal);
      if (Array.isArray(run)) return run;
      child.send(run);
      isStarted = true;
      return child;
    } finally {
      if (!isStarted) await child.stop();
    }
  }

  async close(): Promise<void> {
    await this.warm?.compiler.stop();
  }

  /** Gives what programs/junit/tddpair/Tests.java reads. */
  private async compile(compiler: WarmCompiler, paths: string[], signal: AbortSignal): Promise<object | SuiteError[]> {
    const { parse } = this;
    const { mirror, testFile } = this.place;
    const tools = { parse, compiler, signal };
    const path = beside(testFile, SOLUTION);
    const [source = "", written] = [path, testFile].map((file) => readIfThere(mirror, file));
    if (written === undefined) return [{ file: testFile, kind: "other", message: `${testFile} is missing.` }];
    const test = inClass(parse, written);
    const others = { [testFile]: markingAssertions(parse, test) };
    const { classes, errors } = await compileSolution(tools, path, inClass(parse, source), others);
    // A test cannot be blamed for what it does not find in a broken solution.
    const ofSolution = errors.filter(({ file }) => file === path);
    if (errors.length > 0) return (ofSolution.length > 0 ? ofSolution : errors).slice(0, MOST_ERRORS).map(suiteErrorOf);

    const [observed, sources] = [OBSERVED, VERSIONS]
      .map((name) => beside(testFile, name))
      .map((file): unknown => (paths.includes(file) ? JSON.parse(readIfThere(mirror, file) ?? "") : undefined));
    const versions = [];
    for (const version of Array.isArray(sources) ? sources : []) {
      const compiled = await compileSolution(tools, path, countingSteps(parse, inClass(parse, version)));
      versions.push(compiled.errors.length > 0 ? null : compiled.classes);
    }
    return {
      classes,
      tests: testsIn(testFile, parse(test), JAVA).tests.map(({ name }) => name),
      folder: path.slice(0, -SOLUTION.length),
      testFile,
      prints: PRINT_LIMIT,
      observed,
      versions: sources && versions,
    };
  }
}
