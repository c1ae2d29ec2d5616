import { type Bindings, pairUp, parseTerm, somePair, type Term } from "./expression.ts";
import type { Problem } from "./problem.ts";

type Operator = "<" | "<=" | "==";

/** One comparison from a constraint: `0 <= x, y <= 9` gives four. */
interface Bound {
  written: string;
  left: Side;
  operator: Operator;
  right: Side;
}

interface Side {
  text: string;
  term: Term;
}

interface Constraints {
  bounds: Bound[];
  /** The lines whose numbers cannot all be tied to an argument, such as `0 <= starti <= endi <= 10^4`. */
  loose: { written: string; numbers: number[] }[];
  scopeOf(args: unknown[]): Bindings;
}

const read = new WeakMap<Problem, Constraints>();

const HEADING = /^[ \t#*_]{0,12}(?:constraints?|limits)[*_ ]{0,4}(?::[*_]{0,2}|$)/im;
// A line that ends in a colon may put a condition on all that follows it.
const NEXT_SECTION = /^(?:#|\w.*:$|[*_]{0,2}(?:follow[ -]?up|example|note|hint|bonus))/im;
const NODE_COUNT =
  /^the number of nodes in (?:the|this) (?:given )?(?:linked |binary )?(?:list|tree) (?:is|will be) in the range \[(.+),(.+)\]$/i;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NODES = "nodeCount";
const CALLS = "callCount";
const CALL_COUNT = /^at most ([\d^* ()]+) calls\b.*/i;
const NUMBER = /(?<![\w.^])-?(?:\d+ ?\* ?)?\d+(?:\.\d+)?(?:\^\(?\d+\)?(?: ?- ?1\b)?)?/g;
const STATES_LIMIT = /[<>]|\b(range|between|at (most|least)|exceed|up to)\b/i;
const MAX_LINE_LENGTH = 300;

/** The constraints, as written, that these arguments certainly break. What cannot be read is not reported. */
export function violations(problem: Problem, args: unknown[]): string[] {
  const { bounds, scopeOf } = readConstraints(problem);
  const scope = scopeOf(args);
  return [...new Set(bounds.filter((bound) => isBroken(bound, scope)).map((bound) => bound.written))];
}

/** Whether the arguments have a single element, or an extreme size or value. Undefined when no bound is readable. */
export function touchesBound(problem: Problem, args: unknown[]): boolean | undefined {
  const { bounds, loose, scopeOf } = readConstraints(problem);
  const limits = bounds.filter((bound) => bound.operator !== "==");
  if (limits.length === 0) return undefined;
  const scope = scopeOf(args);
  if (bounds.some((bound) => isBroken(bound, scope))) return false;
  const numbers = new Set(loose.flatMap((line) => line.numbers));
  return hasSingleElement(args) || limits.some((bound) => isTight(bound, scope)) || reaches(args, numbers);
}

/** The constraints, as written, at whose ends `touchesBound` holds. */
export function countedLimits(problem: Problem): string[] {
  const { bounds, loose } = readConstraints(problem);
  const limits = bounds.filter((bound) => bound.operator !== "==");
  return limits.length === 0
    ? []
    : [...new Set([...limits, ...loose].map(({ written }) => written.replace(/\.$/, "")))];
}

/** The constant upper bounds that a statement gives. A size is a length, or a count of nodes or calls. */
export function upperLimits(statement: string): { name: string; amount: number; isSize: boolean }[] {
  const bounds = constraintLines(statement).flatMap(boundsIn);
  const isLength = ({ text }: Side): boolean => text.endsWith(".length");
  const lengths = bounds
    .filter(({ left, operator, right }) => operator === "==" && (isLength(left) || isLength(right)))
    .flatMap(({ left, right }) => [left.text, right.text]);
  return bounds.flatMap(({ left, operator, right }) => {
    const amount = right.term(new Map());
    const isSize = /^[\w.]+$/.test(left.text) && (isLength(left) || [NODES, CALLS, ...lengths].includes(left.text));
    return operator !== "==" && typeof amount === "number" ? [{ name: left.text, amount, isSize }] : [];
  });
}

function hasSingleElement(args: unknown[]): boolean {
  const collections = args.filter((arg) => typeof arg === "string" || Array.isArray(arg));
  return collections[0]?.length === 1;
}

/** Whether one of these values, or a length, or anything inside them, is one of the numbers. */
function reaches(values: unknown[], numbers: Set<number>): boolean {
  return values.some((value) => {
    if (Array.isArray(value)) return numbers.has(value.length) || reaches(value, numbers);
    return typeof value === "string" ? numbers.has(value.length) : numbers.has(value as number);
  });
}

/** With the nearest whole number on the inside of a strict bound. */
function numbersIn(written: string): number[] {
  const text = plainMath(written);
  return [...text.matchAll(NUMBER)].flatMap(({ 0: number, index }) => {
    const value = parseTerm(number)?.(new Map());
    if (typeof value !== "number") return [];
    if (/< ?$/.test(text.slice(0, index))) return value - 1;
    return /^ ?<(?!=)/.test(text.slice(index + number.length)) ? value + 1 : value;
  });
}

function isBroken({ left, operator, right }: Bound, scope: Bindings): boolean {
  return somePair(left.term(scope), right.term(scope), (low, high) => {
    if (!Number.isFinite(low) || !Number.isFinite(high)) return false;
    if (operator === "==") return low !== high;
    // Past 2^53, subtracting 1 changes nothing, so a strict bound cannot be told from a loose one.
    return operator === "<" && Math.abs(high) <= Number.MAX_SAFE_INTEGER ? low >= high : low > high;
  });
}

function isTight({ left, operator, right }: Bound, scope: Bindings): boolean {
  const gap = operator === "<" ? 1 : 0;
  return somePair(left.term(scope), right.term(scope), (low, high) => high - low === gap);
}

function readConstraints(problem: Problem): Constraints {
  const constraints = read.get(problem) ?? constraintsOf(problem);
  read.set(problem, constraints);
  return constraints;
}

function constraintsOf(problem: Problem): Constraints {
  const lines = problem.signature.kind === "function" ? constraintLines(problem.statement) : [];
  const all = lines.flatMap(boundsIn);
  const scopeOf = (args: unknown[]): Bindings => withDefinitions(argumentScope(problem, args), all);
  const examples = problem.examples.map(({ args }) => scopeOf(args));
  const isKnown = (bound: Bound): boolean =>
    examples.some((scope) => pairUp(bound.left.term(scope), bound.right.term(scope)));
  const bounds = all.filter((bound) => isKnown(bound) && !examples.some((scope) => isBroken(bound, scope)));
  const isRead = (line: string): boolean => {
    const own = all.filter(({ written }) => written === line);
    return own.length > 0 && own.every((bound) => bounds.includes(bound));
  };
  const loose = lines
    .filter((line) => STATES_LIMIT.test(plainMath(line)) && !isRead(line))
    .map((written) => ({ written, numbers: numbersIn(written) }))
    .filter(({ numbers }) => numbers.length > 0);
  return { bounds, loose, scopeOf };
}

function argumentScope({ signature }: Problem, args: unknown[]): Bindings {
  const scope: Bindings = new Map(signature.params.map(({ name }, index) => [name, args[index]]));
  const nodes = args.filter((_, index) => /^(List|Tree)Node( \| null)?$/.test(signature.params[index]?.type ?? ""));
  if (nodes.length === 1 && Array.isArray(nodes[0])) {
    const values = nodes[0].filter((value) => value !== null);
    scope.set("Node", values).set(NODES, values.length);
  }
  return scope;
}

/** `n == grid.length` defines `n`, unless `n` is a parameter or has a value already. */
function withDefinitions(scope: Bindings, bounds: Bound[]): Bindings {
  const define = (name: Side, value: Side): void => {
    const [first] = [value.term(scope)].flat();
    const isDefinition = /^[a-z]\w*$/i.test(name.text) && value.text.endsWith(".length");
    if (isDefinition && first !== undefined && !scope.has(name.text)) scope.set(name.text, first);
  };
  for (const { left, right } of bounds.filter(({ operator }) => operator === "==")) {
    define(left, right);
    define(right, left);
  }
  return scope;
}

function constraintLines(statement: string): string[] {
  const heading = HEADING.exec(statement);
  if (!heading) return [];
  const [section = ""] = statement.slice(heading.index + heading[0].length).split(NEXT_SECTION);
  const unwrapped = section.replace(/^( *[-*+•] .*)\n +(?![-*+• ])/gm, "$1 ");
  const lines = unwrapped.split("\n").filter((line) => line.trim() !== "" && line.length <= MAX_LINE_LENGTH);
  const indentOf = (line: string): number => line.search(/\S/);
  const bulletIndent = Math.min(...lines.filter((line) => /^\s*[-*+•] /.test(line)).map(indentOf));
  // A nested item holds only under its parent's condition.
  return lines
    .filter((line) => indentOf(line) <= bulletIndent)
    .map((line) => line.replace(/^\s*(?:[-*+•]|\d+\.)\s+|`/g, "").trim());
}

function boundsIn(written: string): Bound[] {
  const text = plainMath(written).replace(NODE_COUNT, `$1 <= ${NODES} <= $2`).replace(CALL_COUNT, `${CALLS} <= $1`);
  const chains = text.split(/ and |&&|;/).map((chain) => chainBounds(chain, written));
  // Words around a comparison may be a condition on it, so a line counts only when all of it is read.
  return chains.includes(undefined) ? [] : chains.flatMap((chain) => chain ?? []);
}

function chainBounds(chain: string, written: string): Bound[] | undefined {
  const parts = chain.split(/(<=|>=|===?|<|>|=)/);
  const groups = parts.filter((_, index) => index % 2 === 0).map(sidesIn);
  if (parts.length < 3 || groups.includes(undefined)) return undefined;
  // In `1 <= a, 2 <= b` the comma separates two constraints, and in `1 <= a, b <= 9` two names.
  if (groups.some((group = []) => group.length > 1 && group.some(({ text }) => !/[a-z]/i.test(text)))) return undefined;
  return groups.slice(1).flatMap((after = [], index) => {
    const sign = parts[2 * index + 1] ?? "";
    const operator = (sign.startsWith("=") ? "==" : sign.replace(">", "<")) as Operator;
    const [lefts, rights] = sign.startsWith(">") ? [after, groups[index] ?? []] : [groups[index] ?? [], after];
    return lefts.flatMap((left) => rights.map((right) => ({ written, left, operator, right })));
  });
}

function sidesIn(list: string): Side[] | undefined {
  const sides = list.split(",").map((text) => ({ text: text.trim(), term: parseTerm(text) }));
  return sides.every((side): side is Side => side.term !== undefined) ? sides : undefined;
}

function plainMath(text: string): string {
  return text
    .replace(/<sup>(.*?)<\/sup>|\^\{(.*?)\}/g, "^($1$2)")
    .replace(/[⁰¹²³⁴-⁹]+/g, (digits) => `^${[...digits].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("")}`)
    .replace(/≤|&lt;=|\\leq?\b/g, "<=")
    .replace(/≥|&gt;=|\\geq?\b/g, ">=")
    .replace(/[×·]|\\times|\\cdot/g, "*")
    .replace(/[−–]/g, "-")
    .replace(/[\\$]|\.$/g, "")
    .replace(/(?<=[\w)]) ?\*\* ?(?=\d)/g, "^")
    .replace(/(?<=\d)[,_](?=\d{3}\b)/g, "");
}
