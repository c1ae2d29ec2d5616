import { type TestFile, testsOnlyIn } from "../../enforcer/source/tests.ts";
import { PLACEHOLDER } from "./scaffold.ts";
import { declaredNames, parseSource } from "./syntax.ts";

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

/** The code must declare the first of the names. */
export function moduleFrom(code: string, names: string[]): string | undefined {
  return declares(code, names[0] ?? "") ? exporting(code, names) : undefined;
}

/** Puts a test at the end of the suite's last block. */
export function appendTest(suite: string, test: string): string {
  const end = suite.lastIndexOf("});");
  const lines = test.split("\n");
  const indent = /^\s*/.exec(lines.length > 1 ? (lines.at(-1) ?? "") : "")?.[0].length ?? 0;
  const block = lines.map((line, index) => `  ${index === 0 ? line : line.slice(indent)}`.trimEnd()).join("\n");
  const opening = suite.slice(0, end).replace(PLACEHOLDER, "").trimEnd();
  return `${opening}${opening.endsWith("{") ? "\n" : "\n\n"}${block};\n${suite.slice(end)}`;
}

/** A fence with imports is the whole test file. One with only `it` blocks adds them to the current file. */
export function suiteFrom(current: string, code: string, read: (source: string) => TestFile): string | undefined {
  if (!/\b(it|test)\s*\(/.test(code)) return undefined;
  const { program, syntaxError } = parseSource(code);
  const importsSolution = program.body.some(
    (node) => node.type === "ImportDeclaration" && node.source.value.startsWith("./"),
  );
  if (syntaxError || importsSolution) return code;
  return testsOnlyIn(read(code), read(current)).reduce((suite, { node }) => appendTest(suite, node.text), current);
}
