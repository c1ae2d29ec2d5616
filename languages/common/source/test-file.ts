import { descendants, fingerprint, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { type TestFile, testsIn, type WrittenTest } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest, Suite } from "../../language.ts";
import { lineAt, syntaxErrorIn } from "./code.ts";
import { holds, namesIn, type Reader, SOLUTION_CLASS, type Syntax } from "./syntax.ts";
import { bodyOf, valuesIn } from "./test-values.ts";

/** LeetCode's class for a pair of functions that undo each other. */
const CODEC_CLASS = "Codec";
const ASSERTION = /^(assert|expect|raises$|fail$)/i;

export function testFileOf({ parse, dialect }: Reader, source: string): TestFile {
  return testsIn("", parse(source), dialect);
}

function caseOf({ isLabel }: Syntax, { node, title }: WrittenTest): string {
  const unnamed = (part: SyntaxNode): SyntaxNode => ({
    ...part,
    children: part.children.filter((one) => one !== title && !isLabel(one)).map(unnamed),
  });
  return fingerprint(unnamed(node));
}

/** These names, and those of the definitions that use one of them, however indirectly. */
function reaching({ definitions }: Syntax, nodes: SyntaxNode[], names: string[]): string[] {
  const defined = nodes.flatMap((node) => definitions(node).map(({ name }) => ({ name, uses: namesIn(node) })));
  const found = new Set(names);
  for (const name of found) for (const one of defined) if (one.uses.includes(name)) found.add(one.name);
  return [...found];
}

function repeatedName(source: string, tests: WrittenTest[]): string | undefined {
  const second = tests.find((test) => tests.find(({ id }) => id === test.id) !== test);
  if (!second) return undefined;
  return `line ${lineAt(source, second.title.start)}: two tests are named ${second.title.text}, so rename one of them`;
}

export function readSuite(reader: Reader, path: string, source: string, name: string): Suite {
  const tree = reader.parse(source);
  const file = testsIn(path, tree, reader.dialect);
  const nodes = descendants(tree.root);
  const shared = nodes.filter((node) => !file.tests.some((test) => holds(test.node, node) || holds(node, test.node)));
  const classes = [SOLUTION_CLASS, CODEC_CLASS, ...(/^[A-Z]/.test(name) ? [name] : [])];
  const solutionNames = [name, ...classes];
  const [callers, holders] = [reaching(reader, shared, [name]), reaching(reader, shared, classes)];
  const tests = file.tests.map((test): ExerciseTest => {
    const body = bodyOf(test.node);
    const own = reaching(reader, descendants(body), holders);
    return {
      ...test,
      source: test.node.text,
      caseFingerprint: caseOf(reader, test),
      usesSolution: namesIn(body).some((used) => callers.includes(used) || holders.includes(used)),
      ...valuesIn(reader, test.node, { name, holders: own, callers }),
    };
  });
  const redefined = nodes
    .filter((node) => !file.tests.some((test) => test.node.start <= node.start && node.start <= test.title.start))
    .flatMap(reader.definitions)
    .find((one) =>
      one.kind === "variable"
        ? classes.includes(one.name)
        : solutionNames.includes(one.name) || reader.frameworkNames.test(one.name),
    );
  const used = [...shared, ...file.tests.flatMap(({ node }) => descendants(bodyOf(node)))];
  const mentioned = classes.filter((one) => used.some(({ type, value }) => value === one && type !== "string"));
  const imported = tree.root.children
    .filter(reader.marksTestFile)
    .flatMap(reader.imports)
    .flatMap(({ names }) => names.map((one) => one.name));
  return {
    ...file,
    tests,
    syntaxError: syntaxErrorIn(reader, source, tree) ?? repeatedName(source, file.tests),
    mocks: nodes.some((node) => reader.isMock(node, solutionNames)),
    redefines: redefined?.name,
    imports: [...new Set([...imported, ...mentioned])],
    assertions: nodes.filter(
      (node) => node.type === "assert_statement" || ASSERTION.test(reader.call(node)?.name ?? ""),
    ).length,
  };
}
