import { moduleCommand } from "../../enforcer/process/executor.ts";
import { WarmVitest } from "../../enforcer/runners/warm-vitest/runner.ts";
import { TYPESCRIPT } from "../../enforcer/source/dialects.ts";
import { fingerprint, parserFor } from "../../enforcer/source/syntax-tree.ts";
import { testsIn } from "../../enforcer/source/tests.ts";
import type { Language } from "../language.ts";
import { appendTest, moduleFrom, suiteFrom } from "./fenced-files.ts";
import { eslint, formatCode } from "./linters.ts";
import { stubOf, suiteOf } from "./scaffold.ts";
import { bodyStart, readCode } from "./syntax.ts";
import { readSuite } from "./test-file.ts";

const HARNESS_HEAP_MB = 1024;

export async function loadTypeScript(): Promise<Language> {
  const parse = await parserFor(TYPESCRIPT);
  return {
    name: "typescript",
    fence: "ts",
    layout: (slug) => ({ implementation: `${slug}.ts`, test: `${slug}.test.ts` }),
    scaffold: (specification) => ({ implementation: stubOf(specification), test: suiteOf(specification) }),
    readTests: (path, source, solutionName) =>
      readSuite(testsIn(path, parse(source), TYPESCRIPT), source, solutionName),
    readCode,
    fingerprint: (source) => fingerprint(parse(source).root),
    addTest: appendTest,
    fromFence: {
      tests: (suite, code) => suiteFrom(suite, code, (source) => testsIn("", parse(source), TYPESCRIPT)),
      code: moduleFrom,
    },
    comment: (text) => `// ${text}`,
    bodyStart,
    runner: (options) => new WarmVitest(options),
    harness: moduleCommand(new URL("./harness/main.ts", import.meta.url), HARNESS_HEAP_MB),
    formatter: { name: "Prettier", format: formatCode },
    linter: { name: "ESLint", lint: eslint },
  };
}
