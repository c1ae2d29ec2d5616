import { testId } from "../runners/summary.ts";
import { type Dialect, definitionIn, dialectOf, loopRows } from "./dialects.ts";
import { fingerprint, parserFor, type SyntaxNode, type SyntaxTree } from "./syntax-tree.ts";

/** A test as it stands in its file. */
export interface WrittenTest {
  /** The id under which its runner reports it, unless its name is computed or it has a table of cases. */
  id: string;
  /** The enclosing suites' names, then its own, joined by " > ". */
  name: string;
  title: SyntaxNode;
  /** Its span is the node's `start` and `end`. */
  node: SyntaxNode;
  rows: SyntaxNode[];
  fingerprint: string;
}

export interface TestFile<Test extends WrittenTest = WrittenTest> {
  path: string;
  tests: Test[];
  /** The statements that are neither tests nor imports: helpers, constants and hooks. */
  support: SyntaxNode[];
  errorLine?: number;
}

function writtenTest(
  file: string,
  suites: string[],
  node: SyntaxNode,
  title: SyntaxNode,
  rows: SyntaxNode[],
): WrittenTest {
  const name = [...suites, title.value || title.text].join(" > ");
  return { id: testId({ file, name }), name, title, node, rows, fingerprint: fingerprint(node) };
}

export function testsIn(path: string, { root, errorLine }: SyntaxTree, dialect: Dialect): TestFile {
  const file: TestFile = { path, tests: [], support: [], errorLine };

  /** Collects the tests and suites in a node, and returns the rest of it. */
  function visit(node: SyntaxNode, suites: string[], inFunction = false): SyntaxNode[] {
    if (dialect.isImport(node)) return [];
    const title = dialect.title(node);
    // A call declares a test wherever it stands. A definition inside a function declares none.
    if (title && (!inFunction || node.type === "call_expression")) {
      file.tests.push(writtenTest(path, suites, node, title, [...dialect.rows(node), ...loopRows(node)]));
      return [];
    }
    const suite = inFunction && node.type !== "expression_statement" ? undefined : dialect.suite(node);
    if (suite) {
      if (suite.header) file.support.push(suite.header);
      visitAll(suite.statements, [...suites, suite.name]);
      return [];
    }
    const isFunction = inFunction || dialect.functions.includes(definitionIn(node).type);
    const children = node.children.flatMap((part) => visit(part, suites, isFunction));
    return children.length === 0 && node.children.length > 0 ? [] : [{ ...node, children }];
  }

  function visitAll(statements: SyntaxNode[], suites: string[]): void {
    const rest = statements.flatMap((statement) => visit(statement, suites));
    file.support.push(...rest.filter(({ children }) => children.length > 0));
  }

  visitAll(root.children, []);
  return file;
}

const DECLARATION = /^\s*((it|test) ?[("']|def test|@Test\b)/;
const IMPORT = /^\s*(import|require|using) /;

/** With no grammar, a test is a line that declares one together with the lines indented under it. */
function testsInLines(path: string, source: string): TestFile {
  const lines = [...source.matchAll(/^.*\S/gm)].flatMap(({ 0: text, index: start }): SyntaxNode[] =>
    IMPORT.test(text)
      ? []
      : [{ type: "line", start, end: start + text.length, text, value: text.trim(), children: [] }],
  );
  function block(children: SyntaxNode[]): SyntaxNode {
    const [start, end] = [children[0]?.start ?? 0, children.at(-1)?.end ?? 0];
    return { type: "block", start, end, text: source.slice(start, end), value: "", children };
  }
  const tests = lines.flatMap((line, index) => {
    if (!DECLARATION.test(line.text)) return [];
    const end = lines.findIndex(({ text }, at) => at > index && text.search(/\S/) <= line.text.search(/\S/));
    return writtenTest(path, [], block(lines.slice(index, end < 0 ? undefined : end)), line, []);
  });
  return { path, tests, support: [block(lines)] };
}

export async function readTestFile(path: string, source: string): Promise<TestFile> {
  const dialect = dialectOf(path);
  return dialect ? testsIn(path, (await parserFor(dialect))(source), dialect) : testsInLines(path, source);
}

/** The tests of `file` that `other` does not hold in the same form. */
export function testsOnlyIn<Test extends WrittenTest>(file: TestFile<Test>, other: TestFile): Test[] {
  const known = other.tests.map((test) => test.fingerprint);
  return file.tests.filter((test) => {
    const index = known.indexOf(test.fingerprint);
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

/** The same for helpers, constants and hooks. */
export function supportOnlyIn(file: TestFile, other: TestFile): SyntaxNode[] {
  const known = new Set(other.support.map((node) => fingerprint(node)));
  return file.support.filter((node) => !known.has(fingerprint(node)));
}

export function withoutTests(source: string, tests: WrittenTest[]): string {
  return tests.reduceRight(
    (text, { node }) => text.slice(0, node.start).trimEnd() + text.slice(node.end).replace(/^;/, ""),
    source,
  );
}
