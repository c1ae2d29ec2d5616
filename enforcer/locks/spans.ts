// Locks on a part of a file: a compiled language needs stubs in RED, and Rust keeps tests beside the code.
import { type Phase, phaseLock, type Rules } from "../rules/rules.ts";
import { isStub } from "../source/declarations.ts";
import { type Dialect, definitionIn, dialectOf } from "../source/dialects.ts";
import { inlineTestSpans, inlineTestsOf, mayHoldInlineTests } from "../source/inline-tests.ts";
import { type Outline, outlineOf } from "../source/outline.ts";
import { fingerprint, isExtension, parserFor, type SyntaxNode } from "../source/syntax-tree.ts";
import { firstLine } from "../text.ts";

/** An absent file is the empty text. */
export interface TextChange {
  path: string;
  before: string;
  after: string;
}

const STUB_BODIES: Record<string, string> = {
  go: 'panic("not implemented")',
  java: "throw new UnsupportedOperationException();",
  rust: "todo!()",
};
const LINE_CHARACTERS = 100;

/** Whether what may be written in this file depends on the text. */
export function isLockedBySpan(rules: Rules, phase: Phase, path: string): boolean {
  if (phase === "green") return mayHoldInlineTests(path) && !phaseLock(rules, phase)(path);
  return (dialectOf(path)?.name ?? "") in STUB_BODIES && phaseLock(rules, phase)(path);
}

/** A sentence that follows the path, or undefined if no lock by span forbids the change. */
export async function whySpanLocked(rules: Rules, phase: Phase, change: TextChange): Promise<string | undefined> {
  const dialect = dialectOf(change.path);
  if (!dialect || change.before === change.after || !isLockedBySpan(rules, phase, change.path)) return undefined;
  return phase === "red" ? whyNotStubs(dialect, change) : whyTestsChanged(dialect, change);
}

/** The same for a file that the model has changed in this phase, from `start`. A stub of its own may be corrected. */
export async function whyReworkLocked(
  rules: Rules,
  phase: Phase,
  change: TextChange,
  start: string,
): Promise<string | undefined> {
  const { path, before, after } = change;
  const whySinceStart = (text: string): Promise<string | undefined> =>
    whySpanLocked(rules, phase, { path, before: start, after: text });
  const reason = await whySpanLocked(rules, phase, change);
  return reason && ((await whySinceStart(before)) || (await whySinceStart(after))) ? reason : undefined;
}

async function whyNotStubs(dialect: Dialect, { path, before, after }: TextChange): Promise<string | undefined> {
  const parse = await parserFor(dialect);
  const [old, now] = [parse(before), parse(after)];
  const codeOf = (root: SyntaxNode): Outline =>
    outlineOf(dialect, root, new Set(inlineTestSpans(path, root).map(({ node }) => node)));
  const fault = faultIn(codeOf(old.root), codeOf(now.root)) ?? changedDirective(before, after);
  if (!fault) return undefined;
  const cause = now.errorLine && !old.errorLine ? `has a syntax error at line ${now.errorLine}` : fault;
  const tests = mayHoldInlineTests(path) ? "write its #[cfg(test)] module, and " : "";
  return `is locked in RED, and this change ${cause}. You may ${tests}add stubs that only make a test compile: new types, fields and imports, and new functions whose body is \`${STUB_BODIES[dialect.name]}\` or returns a zero value. Existing code stays as it is until GREEN.`;
}

function quote(code: string): string {
  return `\`${firstLine(code.trim()).slice(0, LINE_CHARACTERS).trim()}\``;
}

function faultIn(old: Outline, now: Outline): string | undefined {
  const lost = old.names.find((name) => !now.names.includes(name));
  if (isExtension(old.root, now.root, isStub)) return lost && `removes ${quote(lost)}`;
  const [was, is] = [old.root.children, now.root.children];
  const changed = was.find((node) => !is.some((other) => isExtension(node, other, isStub)));
  const added = is.find((node) => !isStub(node, now.root) && !was.some((other) => isExtension(other, node, isStub)));
  if (changed) return `does more than add stubs to ${quote(definitionIn(changed).text)}`;
  return added ? `adds more than a stub in ${quote(definitionIn(added).text)}` : "moves existing code";
}

/** Go's compiler reads these comments. */
function changedDirective(before: string, after: string): string | undefined {
  const directives = (text: string): string => text.match(/^\/\/go:.*\S/gm)?.join("\n") ?? "";
  return before && directives(before) !== directives(after) ? "alters a //go: directive" : undefined;
}

async function whyTestsChanged(dialect: Dialect, { path, before, after }: TextChange): Promise<string | undefined> {
  const parse = await parserFor(dialect);
  const [old, now] = [await inlineTestsOf(path, before), await inlineTestsOf(path, after)];
  const printOf = (text: string): string => {
    const { root, names } = outlineOf(dialect, parse(text).root);
    return [fingerprint(root), ...names.sort()].join("\n");
  };
  if (old === now || printOf(old) === printOf(now)) return undefined;
  // A syntax error in the code can hide the tests from the parser. Then their text must be there to the letter.
  const [oldTree, newTree] = [parse(before), parse(after)];
  const holds = (text: string, root: SyntaxNode): boolean =>
    inlineTestSpans(path, root).every(({ node }) => text.includes(node.text));
  if ((oldTree.errorLine || newTree.errorLine) && holds(after, oldTree.root) && holds(before, newTree.root))
    return undefined;
  return "has inline tests, which are locked in GREEN, and this change adds, alters, disables or removes some. Leave every #[cfg(test)] item and #[test] function as it is, and change only the code beside them.";
}
