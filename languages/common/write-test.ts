// Writes cases as a person would, in any language that has a `Spelling`.
import type { CaseTest, Language } from "../language.ts";
import { type Pattern, valueAt, type WrittenCase } from "../pattern.ts";
import { type Callable, changedParameter, type Shape } from "../shape.ts";
import { isNode, type ValueType } from "../value-type.ts";
import type { Declared, Freedom, Spelling, Steps, Typed } from "./spelling.ts";

const EXACT: Freedom = { outerOrder: false, innerOrder: false, tolerance: 0 };
const OWN_NAMES = ["answer", "instance", "shared", "start"];

class Unwritable extends Error {}

function written<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new Unwritable();
  return part;
}

/** The lines of one case. */
class CaseWriter {
  private readonly spelling: Spelling;
  private readonly shape: Shape;
  private readonly declarations: Declared[];
  private readonly case: WrittenCase;
  private readonly setUp: string[] = [];
  private readonly names = new Set(OWN_NAMES);

  constructor(spelling: Spelling, { shape, code }: CaseTest, writtenCase: WrittenCase) {
    this.spelling = spelling;
    this.shape = shape;
    this.declarations = spelling.declarations(code);
    this.case = writtenCase;
  }

  lines(): string[] {
    const { spelling, shape } = this;
    const { limitMs, note, args } = this.case;
    const isClass = shape.style === "design" || shape.style === "drain";
    const isLong = limitMs !== undefined || !this.case.expected || args.some((arg) => !("value" in arg));
    const { setUp, call, check } = !isClass
      ? this.functionSteps()
      : shape.style === "design" && isLong
        ? this.loopSteps()
        : this.classSteps();
    const comment = note ? [spelling.comment(note.replace(/\s+/g, " "))] : [];
    return [...comment, ...setUp, ...(limitMs ? spelling.timed(call, limitMs) : call), ...check];
  }

  private declaration({ name }: Pick<Callable, "name">): Declared | undefined {
    const named = this.declarations.filter((one) => one.name === name);
    // LeetCode's TypeScript names a function that wraps the solution here, which no other language has.
    if (named.length === 0 && this.shape.style === "bad-version")
      return this.declarations.find(({ owner, params }) => owner === "Solution" && params.length === 1);
    return named.find(({ owner }) => owner === "Solution" || owner === this.shape.name) ?? named[0];
  }

  private variable(wanted: string | undefined, code: string, declared?: string): string {
    const stem = wanted && /^[a-z]\w*$/i.test(wanted) ? wanted : "input";
    let name = stem;
    for (let number = 2; this.names.has(name); number++) name = `${stem}${number}`;
    this.names.add(name);
    this.setUp.push(this.spelling.variable(name, code, declared));
    return name;
  }

  /** The argument for one parameter, in a variable where `isKept` or where the language needs one. */
  private argument(callable: Callable, index: number, pattern: Pattern | undefined, isKept = false): string {
    const { name, declared = "" } = this.declaration(callable)?.params[index] ?? {};
    const code = written(this.spelling.value(written(pattern), { type: written(callable.params[index]), declared }));
    const isLarge = this.case.limitMs !== undefined || !("value" in written(pattern));
    return isKept || isLarge || this.spelling.needsVariable?.(declared) ? this.variable(name, code, declared) : code;
  }

  private check(actual: string, typed: Typed): string[] {
    const { expected, digest } = this.case;
    if (expected) return [written(this.spelling.expect(actual, expected, typed, this.shape))];
    return digest ? [written(this.spelling.expectDigest(actual, digest, typed, this.shape))] : [];
  }

  private loopSteps(): Steps {
    const [names, lists] = this.case.args;
    const steps = written(this.spelling.callsInLoop(this.shape, this.declarations, written(names), written(lists)));
    return { ...steps, check: this.check("answer", { type: this.shape.answer, declared: "" }) };
  }

  /** Each call on a line of its own. */
  private classSteps(): Steps {
    const { spelling, shape } = this;
    const values = this.case.args.map((arg) => valueAt(arg));
    let answers = valueAt(written(this.case.expected)) as unknown[];
    let [names, lists] = values as [string[], (unknown[] | null)[]];
    if (shape.style === "drain") {
      [names, lists] = [[shape.name, ...answers.flatMap(() => ["hasNext", "next"]), "hasNext"], [values]];
      answers = [null, ...answers.flatMap((item) => [true, item]), false];
    }
    const call = names.map((name, at) => {
      const method = at === 0 ? shape : written(shape.methods.find((one) => one.name === name));
      const args = method.params.map((_, index) => this.argument(method, index, { value: lists[at]?.[index] ?? null }));
      if (at === 0) return spelling.variable("instance", spelling.create(shape.name, args));
      const code = `instance.${name}(${args.join(", ")})`;
      if (method.returns.kind === "void") return spelling.statement(code);
      const typed = { type: method.returns, declared: this.declaration(method)?.returns ?? "" };
      const freedom = { ...EXACT, outerOrder: shape.innerOrder, tolerance: shape.tolerance };
      return written(spelling.expect(code, { value: answers[at] }, typed, freedom));
    });
    return { setUp: this.setUp, call, check: [] };
  }

  private callOf(wanted: string, args: string[]): string {
    const { owner, name = wanted } = this.declaration({ name: wanted }) ?? {};
    return `${owner ? `${this.spelling.create(owner, [])}.` : ""}${name}(${args.join(", ")})`;
  }

  /** The call, and the checks of an expression that holds its result. The call stands alone where it is timed. */
  private steps(call: string, checks: (result: string) => string[], usesTwice = false): Steps {
    const { spelling, setUp } = this;
    if (this.shape.returns.kind === "void" || checks("answer").length === 0)
      return { setUp, call: [spelling.statement(call)], check: checks("") };
    if (!this.case.limitMs && !usesTwice) return { setUp, call: [], check: checks(call) };
    return { setUp, call: [spelling.variable("answer", call)], check: checks("answer") };
  }

  private functionSteps(): Steps {
    const { spelling, shape } = this;
    const { name, params, returns, answer, style } = shape;
    const { args: patterns, expected } = this.case;
    const values = patterns.map((pattern) => ("value" in pattern ? pattern.value : undefined));
    const declared = this.declaration(shape);
    const argument = (index: number, isKept = false, pattern = patterns[index]): string =>
      this.argument(shape, index, pattern, isKept);
    const all = (kept = -1): string[] => params.map((_, index) => argument(index, index === kept));
    const as = (type: ValueType, words = ""): Typed => ({ type, declared: words });
    const asParameter = (index: number): Typed => as(answer, declared?.params[index]?.declared);
    const returned = (result: string): string[] => this.check(result, as(answer, declared?.returns));
    const number = (index: number): string => JSON.stringify(written(values[index]));
    switch (style) {
      case "in-place": {
        const changed = changedParameter(params);
        const args = all(changed);
        return this.steps(this.callOf(name, args), () => this.check(written(args[changed]), asParameter(changed)));
      }
      case "prefix": {
        const args = all(0);
        const isCount = expected && typeof valueAt(expected) === "number";
        const checks = (count: string): string[] =>
          isCount
            ? this.check(count, as(returns, declared?.returns))
            : this.check(spelling.helper("firstOf", [written(args[0]), count]), asParameter(0));
        return this.steps(this.callOf(name, args), checks, true);
      }
      case "cycle": {
        const head = argument(0, true);
        const call = this.callOf(name, [spelling.helper("withCycle", [head, number(1)])]);
        return this.steps(
          call,
          isNode(returns) ? (node) => this.check(spelling.helper("indexIn", [head, node]), as(answer)) : returned,
          isNode(returns),
        );
      }
      case "intersection": {
        const isShared = values[0] !== 0;
        const one = argument(0, true, patterns[1]);
        const own = isShared
          ? { value: (valueAt(written(patterns[2])) as unknown[]).slice(0, Number(values[4])) }
          : patterns[2];
        const other = argument(1, true, own);
        this.setUp.push(spelling.variable("shared", spelling.helper("nodeAt", [one, isShared ? number(3) : "-1"])));
        const call = this.callOf(name, [one, spelling.helper("joined", [other, "shared"])]);
        return this.steps(call, (node) => [spelling.expectSame(node, "shared")]);
      }
      case "node-values": {
        const root = argument(0, true);
        const nodeWith = (value: unknown): string => spelling.helper("nodeWith", [root, JSON.stringify(value)]);
        const args = params.map(({ kind }, index) =>
          index === 0
            ? root
            : kind === "tree" && typeof values[index] === "number"
              ? nodeWith(values[index])
              : argument(index),
        );
        const wanted = expected && valueAt(expected);
        const byValue = (node: string): string[] =>
          typeof wanted === "number"
            ? [spelling.expectSame(node, nodeWith(wanted))]
            : this.check(node, as(returns, declared?.returns));
        return this.steps(this.callOf(name, args), isNode(returns) ? byValue : returned);
      }
      case "delete-node": {
        this.names.add("node");
        const head = argument(0, true);
        return this.steps(this.callOf(name, [spelling.helper("nodeWith", [head, number(1)])]), () =>
          this.check(head, asParameter(0)),
        );
      }
      case "round-trip": {
        // An encoder may keep in its object what it needs to decode.
        const keeper = name === "encode" && declared?.owner;
        if (keeper) this.setUp.push(spelling.variable("instance", spelling.create(keeper, [])));
        const call = keeper
          ? `instance.decode(instance.encode(${all().join(", ")}))`
          : this.callOf(name === "encode" ? "decode" : "deserialize", [this.callOf(name, all())]);
        return this.steps(call, (result) => this.check(result, asParameter(0)));
      }
      case "guess":
      case "bad-version":
        this.setUp.push(spelling.statement(spelling.helper("setSecret", [number(1)])));
        return this.steps(this.callOf(name, [number(0)]), returned);
      default: {
        // A copy prints just like its original, so only identity can tell them apart.
        const copies = /^(graph|random-list)$/.test(returns.kind) && params[0]?.kind === returns.kind;
        const args = all(copies ? 0 : -1);
        const isApart = (copy: string): string =>
          written(
            spelling.expect(
              spelling.helper("sharesNodes", [copy, written(args[0])]),
              { value: false },
              as({ kind: "boolean" }),
              EXACT,
            ),
          );
        return this.steps(
          this.callOf(name, args),
          (result) => [...returned(result), ...(copies ? [isApart(result)] : [])],
          copies,
        );
      }
    }
  }
}

/** An oracle's `accepts` is TypeScript, so there is no test for a problem that needs it. */
export function writeTestBy(spelling: Spelling): Language["writeTest"] {
  return (test) => {
    if (test.validator !== undefined) return undefined;
    try {
      return spelling.test(
        test.name,
        test.cases.map((one) => new CaseWriter(spelling, test, one).lines()),
      );
    } catch (error) {
      if (error instanceof Unwritable) return undefined;
      throw error;
    }
  };
}
