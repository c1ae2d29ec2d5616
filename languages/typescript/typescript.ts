import { moduleCommand } from "../../enforcer/process/executor.ts";
import { WarmVitest } from "../../enforcer/runners/warm-vitest/runner.ts";
import { TYPESCRIPT } from "../../enforcer/source/dialects.ts";
import { fingerprint, parserFor } from "../../enforcer/source/syntax-tree.ts";
import { type TestFile, testsIn } from "../../enforcer/source/tests.ts";
import type { Language } from "../language.ts";
import { writeBriefTest } from "./brief-test.ts";
import { writeTest } from "./case-test.ts";
import { copyTest } from "./copy-test.ts";
import { GLOBALS_FILE, libraryFolders, STACK_MB } from "./environment/libraries.ts";
import { typeCheck } from "./environment/type-check.ts";
import { workspaceFiles } from "./environment/workspace-files.ts";
import { expressionOf } from "./expression.ts";
import { appendTest, moduleFrom, suiteFrom } from "./fenced-files.ts";
import { fileNames } from "./file-names.ts";
import { finishSuite, helpersIn } from "./finish-suite.ts";
import { HarnessProcess } from "./harness-process.ts";
import { eslint, formatCode } from "./linters.ts";
import { mutants } from "./mutants.ts";
import { observe } from "./observe.ts";
import { stubOf, suiteOf } from "./scaffold.ts";
import { readSnippet } from "./snippet.ts";
import { submissionText } from "./submission.ts";
import { survivors } from "./survivors.ts";
import { bodyStart, readCode } from "./syntax.ts";
import { readSuite } from "./test-file.ts";

const HARNESS_HEAP_MB = 1024;

export async function loadTypeScript(): Promise<Language> {
  const parse = await parserFor(TYPESCRIPT);
  const read = (source: string, path = ""): TestFile => testsIn(path, parse(source), TYPESCRIPT);
  return {
    name: "typescript",
    fence: "ts",
    terms: {
      framework: "Vitest",
      assertion: ({ name }) => `expect(${name}(...)).toEqual(...)`,
      anAssertion: "an `expect(...)` with a matcher",
      test: "it() block",
      exportWord: "export",
    },
    layout: fileNames,
    scaffold: (specification) => ({ implementation: stubOf(specification), test: suiteOf(specification) }),
    readTests: (path, source, solutionName) => readSuite(read(source, path), source, solutionName),
    readCode,
    readSnippet,
    fingerprint: (source) => fingerprint(parse(source).root),
    addTest: appendTest,
    copyTest: (suite, source, { node }) => copyTest(suite, source, node),
    finishSuite: (draft) => finishSuite(draft, (source) => read(source).tests.map(({ node }) => node)),
    helpersIn,
    writeTest: (test) => (test.isBrief && writeBriefTest(test)) || writeTest(test),
    writeValue: expressionOf,
    fromFence: {
      tests: (suite, code) => suiteFrom(suite, code, read),
      code: moduleFrom,
    },
    comment: (text) => `// ${text}`,
    bodyStart,
    runner: (options) =>
      new WarmVitest(options, { packages: libraryFolders(), preload: GLOBALS_FILE, stackMb: STACK_MB }),
    harness: (seal) =>
      new HarnessProcess(moduleCommand(new URL("./harness/main.ts", import.meta.url), HARNESS_HEAP_MB, STACK_MB), seal),
    slowness: 1,
    tools: async () => [],
    typeCheck,
    mutants,
    survivors,
    observe,
    workspaceFiles,
    submission: { lang: "typescript", text: submissionText },
    formatter: { name: "Prettier", format: formatCode },
    linter: { name: "ESLint", lint: eslint },
  };
}
