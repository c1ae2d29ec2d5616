import type { Problem } from "../../orchestrator/exercise/problem/problem.ts";
import { declaredNames, parseSource } from "./syntax.ts";
import { readSuite } from "./test-file.ts";

/** Adds `export` to the top-level declarations of these names, which small models leave out. */
function exporting(code: string, names: string[]): string {
  const bare = parseSource(code).program.body.filter(
    (statement) => !statement.type.startsWith("Export") && names.includes(declaredNames(statement)[0] ?? ""),
  );
  if (/^export\s*\{/m.test(code)) return code;
  return bare.reduceRight((text, { start }) => `${text.slice(0, start)}export ${text.slice(start)}`, code);
}

function declares(code: string, name: string): boolean {
  return new RegExp(`^\\s*(export\\s+)?(function|class|const)\\s+${name.replaceAll("$", "\\$")}\\b`, "m").test(code);
}

export function implementationFrom({ signature }: Problem, code: string): string | undefined {
  return declares(code, signature.name) ? exporting(code, [signature.name]) : undefined;
}

export function oracleFrom(code: string): string | undefined {
  return declares(code, "solve") ? exporting(code, ["solve", "sample", "largest", "accepts"]) : undefined;
}

/** Puts a test at the end of the suite's last block. */
export function appendTest(suite: string, test: string): string {
  const end = suite.lastIndexOf("});");
  const lines = test.split("\n");
  const indent = /^\s*/.exec(lines.length > 1 ? (lines.at(-1) ?? "") : "")?.[0].length ?? 0;
  const block = lines.map((line, index) => `  ${index === 0 ? line : line.slice(indent)}`.trimEnd()).join("\n");
  const opening = suite
    .slice(0, end)
    .replace(/ *\/\/ Tests will be added.*\n/, "")
    .trimEnd();
  return `${opening}${opening.endsWith("{") ? "\n" : "\n\n"}${block};\n${suite.slice(end)}`;
}

/** A fence with imports is the whole test file. One with only `it` blocks adds them to the current file. */
export function suiteFrom({ signature }: Problem, current: string, code: string): string | undefined {
  if (!/\b(it|test)\s*\(/.test(code)) return undefined;
  const fenced = readSuite(code, signature.name);
  if (fenced.syntaxError || fenced.imported.length > 0) return code;
  const known = new Set(readSuite(current, signature.name).tests.map(({ whole }) => whole));
  return fenced.tests
    .filter(({ whole }) => !known.has(whole))
    .reduce((suite, test) => appendTest(suite, test.source), current);
}
