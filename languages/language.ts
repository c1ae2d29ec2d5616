import type { TestCase, TestRun } from "../enforcer/runners/result.ts";
import type { Runner, TestFileOptions } from "../enforcer/runners/runner.ts";
import type { TestFile, WrittenTest } from "../enforcer/source/tests.ts";
import type { Harness, Sealing } from "./harness.ts";
import type { Pattern, WrittenCase } from "./pattern.ts";
import type { Shape } from "./shape.ts";
import type { Claim, Signature, Specification } from "./signature.ts";

/** What a test says in plain values, as far as that can be read without running it. */
export interface TestValues {
  /** The arguments of each call to the solution. */
  inputs: unknown[][];
  /** Calls whose result is compared with a plain value. */
  claims: Claim[];
  /** Whether `inputs` has all of its calls. Otherwise only a run can show them. */
  isLiteral: boolean;
  /** Every plain value in the test. */
  literals: unknown[];
}

export interface ExerciseTest extends WrittenTest, TestValues {
  source: string;
  /** Equal for two tests of the same case, whatever their names. */
  caseFingerprint: string;
  usesSolution: boolean;
}

export interface Suite extends TestFile<ExerciseTest> {
  syntaxError?: string;
  /** Whether it replaces modules or matchers, which would let a test pass without the solution. */
  mocks: boolean;
  /** A name of the solution's or the test framework's that the file defines for itself. */
  redefines?: string;
  assertions: number;
  /** The names that it takes from the solution. */
  imports: string[];
}

export interface Code {
  syntaxError?: string;
  /** An import of the test runner, the tests or the oracle. */
  forbiddenImport?: string;
  /** `text` is the statement that exports the name. */
  exports: { name: string; text: string }[];
  /** `text` is without the comment's marks. */
  comments: { start: number; end: number; text: string }[];
}

/** Text from a code fence. Both are false for what does not parse, such as pseudocode or a trace. */
export interface Snippet {
  /** It declares something, branches or loops. Calls and values alone do not count. */
  hasLogic: boolean;
  /** It defines the solution, or is a body for it: it uses a parameter, and returns outside any function. */
  isSolution: boolean;
}

export interface Linted {
  /** The text of each file that the tool would change. */
  fixed: Record<string, string>;
  findings: { path: string; text: string }[];
}

export interface TypeCheckOptions {
  seal: Sealing;
  signal?: AbortSignal;
}

/** A solution with one small change. */
export interface Mutant {
  source: string;
  line: number;
  /** Such as "`<` to `<=`". */
  change: string;
}

/** A solution and its tests, with a way to run the test file with other texts in place. */
export interface TestTarget {
  implementation: { path: string; source: string };
  test: { path: string; source: string };
  run(overlay: Record<string, string>): Promise<TestRun>;
}

/** An oracle's function that answers in the solution's place. */
export interface StandIn {
  source: string;
  name: "solve" | "fast";
  /** Whether its answers are reversed, wherever their order is free. */
  reversed: boolean;
  /** The oracle's answer, for a language that cannot run `source`. Undefined where it has none. */
  ask(args: unknown[]): Promise<unknown>;
}

export interface ObservedTest extends TestCase {
  /** As a statement would print them. Calls that have no such form are missing. */
  inputs: unknown[][];
}

export interface Draft {
  source: string;
  /** Tests that were read from `source`. */
  leftOut: WrittenTest[];
  /** The test file as it was scaffolded, whose helpers any test may use. */
  scaffold: string;
  /** Code whose declarations stay, used or not. */
  kept: string;
}

export interface CaseTest {
  name: string;
  shape: Shape;
  cases: WrittenCase[];
  /** The oracle's source, where its `accepts` must decide between answers. */
  validator?: string;
  /** For a learner to read and copy: as short as the case allows, with the scaffold's helpers. */
  isBrief?: boolean;
  /** For the variables that hold the input. */
  paramNames?: string[];
  /** The solution or its stub, whose declared types the test's values must have. */
  code: string;
}

/** A program or a package that a language needs. */
export interface Tool {
  name: string;
  /** Whatever runs tests needs the judge's tools too. A session does without a formatter. */
  neededFor: "judge" | "tests" | "formatting";
  /** Undefined if it is missing, or too old. */
  version?: string;
  /** A sentence that says what to install. */
  install: string;
}

/** The words that prompts and messages need. */
export interface Terms {
  framework: string;
  /** The form of an assertion on the solution, with dots for its values. */
  assertion(signature: Signature): string;
  /** An assertion in general, as Markdown with its article. */
  anAssertion: string;
  /** What one test is, such as "it() block". */
  test: string;
  /** What stands before a declaration that the tests use, if anything must. */
  exportWord?: string;
  /** Markdown for the roles: how tests and solutions are written, where the two files do not show it. */
  guide?: string;
}

/** All that an exercise needs to know of a programming language. Paths are relative to the workspace `root`. */
export interface Language {
  name: string;
  /** The word after a Markdown fence. */
  fence: string;
  terms: Terms;
  /** File names within the problem's folder. */
  layout(slug: string): { implementation: string; test: string };
  /** A stub that throws, and a test file with no tests. The shape's types have their `form`. */
  scaffold(specification: Specification, shape: Shape): { implementation: string; test: string };
  /** What a new workspace needs for its tests to run, and for an editor. The first file marks one that is set up. */
  workspaceFiles(): Record<string, string>;

  readTests(path: string, source: string, solutionName: string): Suite;
  readCode(source: string): Code;
  /** What a solution offers to be called, in the notation of problem files. */
  readSignatures?(source: string): Signature[];
  readSnippet(source: string, signature: Signature): Snippet;
  /** Equal for code that differs only in layout and comments. */
  fingerprint(source: string): string;

  addTest(suite: string, test: string): string;
  /** `suite` with a test that was read from `source`, and with what that test needs from there. It loses nothing. */
  copyTest(suite: string, source: string, test: WrittenTest): string;
  /** The draft without the tests that are left out, and with just the helpers that the others use, and their imports. */
  finishSuite(draft: Draft): string;
  /** How to call the scaffold's helpers. */
  helpersIn(scaffold: string): string[];
  /** One test for all the cases. Undefined where a test cannot build this shape's values. */
  writeTest(test: CaseTest): string | undefined;
  /** An expression that builds the value. */
  writeValue(pattern: Pattern): string;
  /** What a file becomes when a role answers with this code in a fence. Undefined if the code is for no such file. */
  fromFence: {
    tests(suite: string, code: string): string | undefined;
    code(code: string, names: string[]): string | undefined;
  };
  comment(text: string): string;
  /** Where the first line of a declaration's body starts, if the body has lines of its own. */
  bodyStart(source: string, name: string): number | undefined;

  /** Reports one result for each plain test, in the order in which they are written. */
  runner(options: TestFileOptions): Runner;
  harness(seal: Sealing): Harness;
  /** Every time limit on a solution is multiplied by this. */
  slowness: number;
  /** Looks for what the language needs of this machine. It creates nothing. */
  tools(): Promise<Tool[]>;
  /** Fetches or builds the test framework, once for all workspaces. Throws a UserError if it cannot. */
  prepareTests?(signal?: AbortSignal): Promise<void>;
  /** The errors for which LeetCode would not compile a solution, in a language that runs it all the same. */
  typeCheck?(source: string, options: TypeCheckOptions): Promise<string[]>;
  mutants(source: string): Mutant[];
  /** The mutants on which every test passes. Undefined if the tests cannot be tried on them. */
  survivors(mutants: Mutant[], target: TestTarget): Promise<Mutant[] | undefined>;
  /** Runs the tests, and gives each one's result with the inputs on which it called the solution. */
  observe(target: TestTarget, shape: Shape, standIn?: StandIn): Promise<ObservedTest[]>;
  /** `lang` is LeetCode's `langSlug`, and `text` gives a solution's code as LeetCode takes it. */
  submission: { lang: string; text(source: string): string };
  /** Neither changes a file. */
  formatter: { name: string; format(root: string, path: string, text: string, signal?: AbortSignal): Promise<string> };
  linter: { name: string; lint(root: string, paths: string[], fix: boolean, signal: AbortSignal): Promise<Linted> };
}

export function isSameCode({ fingerprint }: Language, one: string, other: string): boolean {
  return one === other || fingerprint(one) === fingerprint(other);
}
