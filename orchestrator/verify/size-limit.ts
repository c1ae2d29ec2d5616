import type { Problem } from "../problem/problem.ts";

/** Other constraints often keep a valid input from the very limit. */
const NEAR_ENOUGH = 0.5;
const AMOUNT = String.raw`(\d+(?:\.\d+)?(?:[*x×]\d+)?(?:\^\d+|e\d+)?)`;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function amountOf(text: string): number {
  return text.split(/[*x×]/).reduce((product, factor) => {
    const [base, exponent = 1] = factor.split("^");
    return product * Number(base) ** Number(exponent);
  }, 1);
}

function compactLines(statement: string): string[] {
  return statement
    .replace(/[⁰¹²³⁴-⁹]+/g, (digits) => `^${[...digits].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("")}`)
    .replace(/≤/g, "<=")
    .replace(/(?<=\d)[,_](?=\d{3}\b)|^\s*[-*+] |\*\*|[`\\ {}]/gm, "")
    .split("\n");
}

/** The upper bound of each name in lines such as `1 <= m, nums.length <= 10^5`. */
function upperBounds(lines: string[]): [string, number][] {
  const pattern = new RegExp(String.raw`(?:^|<=?)([\w.,]+)<=?${AMOUNT}(?:-1)?\.?\s*$`);
  return lines.flatMap((line) => {
    const [, names, amount = ""] = pattern.exec(line) ?? [];
    return names?.split(",").map((name): [string, number] => [name, amountOf(amount)]) ?? [];
  });
}

function sizeLimits(lines: string[]): number[] {
  const isLength = (name: string): boolean =>
    name.endsWith(".length") || lines.some((line) => line.includes(".length") && line.split(/===?/).includes(name));
  const counted = new RegExp(String.raw`numberof(?:the)?nodes.*range\[\d+,${AMOUNT}\]|atmost${AMOUNT}calls`, "i");
  const counts = lines.flatMap((line) => counted.exec(line)?.slice(1).filter(Boolean).map(amountOf) ?? []);
  return [...counts, ...upperBounds(lines).flatMap(([name, limit]) => (isLength(name) ? [limit] : []))];
}

function sizeOf(value: unknown): number {
  if (typeof value === "string") return Math.max(1, value.length);
  return Array.isArray(value)
    ? Math.max(
        1,
        value.reduce((sum: number, item) => sum + sizeOf(item), 0),
      )
    : 1;
}

/** How these arguments fall short of the statement's size limit, where one can be read. */
export function shortfall({ statement, signature }: Problem, args: unknown[]): string | undefined {
  const lines = compactLines(statement);
  if (args.every((arg) => typeof arg === "number")) {
    const limits = upperBounds(lines).filter(([name]) => signature.params.some((param) => param.name === name));
    const limit = Math.max(0, ...limits.map(([, amount]) => amount));
    const reached = Math.max(0, ...args.map(Math.abs));
    return reached < limit * NEAR_ENOUGH ? `it reaches ${reached} where the constraints allow ${limit}` : undefined;
  }
  const limit = Math.max(0, ...sizeLimits(lines));
  const size = signature.kind === "class" ? sizeOf(args[1]) : sizeOf(args);
  return size < limit * NEAR_ENOUGH ? `it has ${size} elements where the constraints allow ${limit}` : undefined;
}
