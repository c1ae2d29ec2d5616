// LeetCode imports these packages for a solution. Maven and editors do not.
import { child, descendants, type Parse } from "../../enforcer/source/syntax-tree.ts";
import { edited } from "./edits.ts";

/** For each package under `java`, the classes that solutions use. A name that matches by chance costs a needless import. */
const IMPLICIT: Record<string, RegExp> = {
  io: /^(Buffered|Print|String|InputStream|OutputStream|File)(Reader|Writer)$|(Print|Input|Output)Stream$|^(IOException|Serializable|StreamTokenizer)$/,
  math: /^(BigInteger|BigDecimal|MathContext|RoundingMode)$/,
  text: /^(Decimal|Number|Message|Date|SimpleDate)Format$|^ParseException$/,
  util: /(List|Map|Set|Queue|Deque|Iterator|SummaryStatistics)$|^(Arrays|Collections?|Comparator|Objects|Optional\w*|(Splittable)?Random|Stack|Vector|Hashtable|String(Joiner|Tokenizer)|Scanner|(Gregorian)?Calendar|Date|Locale|UUID|Base64|(NoSuchElement|EmptyStack)Exception)$/,
  "util.concurrent":
    /^(Concurrent|CopyOnWrite|Executor)|Blocking(Queue|Deque)$|^(ThreadLocalRandom|Semaphore|CountDownLatch|CyclicBarrier|TimeUnit|Callable|(Completable)?Future)$/,
  "util.concurrent.atomic": /^Atomic[A-Z]|^(Long|Double)Adder$/,
  "util.concurrent.locks": /^(Reentrant)?(ReadWrite)?Lock$|^Condition$/,
  "util.function": /(Function|Predicate|Consumer|Supplier|(Unary|Binary)Operator)$/,
  "util.regex": /^(Pattern|Matcher|MatchResult)$/,
  "util.stream": /^((Int|Long|Double)?Stream|Collectors?|StreamSupport)$/,
};

function importOf(name: string): string {
  return `import java.${name}.*;`;
}

/** On one line, so that none of the solution's lines moves. */
export const IMPLICIT_IMPORTS = Object.keys(IMPLICIT)
  .map((name) => `${importOf(name)} `)
  .join("");

/** The source with the implicit imports that it relies on written out. */
export function withOwnImports(parse: Parse, source: string): string {
  const { root, errorLine } = parse(source);
  if (errorLine) return source;
  const imports = root.children.filter(({ type }) => type === "import_declaration");
  const written = imports.map(({ text }) => text.replace(/\s+/g, ""));
  const code = root.children.filter((node) => !imports.includes(node)).flatMap(descendants);
  const declared = code.flatMap((node) => (node.type.endsWith("_declaration") && child(node, "name")?.text) || []);
  const unbound = code
    .filter(({ type, text }) => /^(type_)?identifier$/.test(type) && /^[A-Z]/.test(text))
    .filter(({ text, start }) => source[start - 1] !== "." && !declared.includes(text))
    .filter(({ text }) => !written.some((line) => line.endsWith(`.${text};`)));
  const lines = Object.entries(IMPLICIT)
    .filter(([, names]) => unbound.some(({ text }) => names.test(text)))
    .map(([name]) => importOf(name))
    .filter((line) => !written.includes(line.replace(" ", "")))
    .join("\n");
  if (!lines) return source;
  const last = imports.at(-1) ?? root.children.find(({ type }) => type === "package_declaration");
  const start = /^\uFEFF?(#!.*\n)?/.exec(source)?.[0].length ?? 0;
  return edited(source, [last ? { start: last.end, text: `\n${lines}` } : { start, text: `${lines}\n\n` }]);
}
