// Writes the body of the worker's `answer`: from the printed `args` to a call, and from its result to the answer.
import { type Callable, changedParameter, type Shape } from "../shape.ts";
import { isNode } from "../value-type.ts";
import type { Entry } from "./entry.ts";
import type { CppFunction, Outline } from "./outline.ts";
import { cppType, inverseName, isClass } from "./types.ts";

/** Variables for a call's arguments. Their names start with `stem`. */
interface Arguments {
  declare(index: number, printed: string): string;
  /** One line for each, from a printed list. */
  all(list: string): string[];
  passed: string;
}

class CallWriter {
  private readonly shape: Shape;
  private readonly entry: Entry;
  private readonly outline: Outline;

  constructor(shape: Shape, entry: Entry, outline: Outline) {
    this.shape = shape;
    this.entry = entry;
    this.outline = outline;
  }

  lines(): string[] {
    const { owner, main } = this.entry;
    const scope = (owner ?? main)?.scope;
    return [
      ...(scope ? [`using namespace ::${scope.slice(0, -2)};`] : []),
      ...(owner ? [`using Subject = ::${owner.scope}${owner.name};`] : []),
      ...(isClass(this.shape) ? this.classLines() : this.functionLines()),
    ];
  }

  /** The compiler says what the parameters' types are, where the function has one address. */
  private typeOf(found: CppFunction | undefined, { params }: Callable): string {
    if (!found || found.isTemplate) return `void (*)(${params.map((type) => `${cppType(type)}&`).join(", ")})`;
    const { name, owner, scope } = found;
    const namesakes = this.outline.functions.filter((one) => one.name === name && one.owner === owner);
    if (owner !== undefined && name !== owner && namesakes.length === 1)
      return `decltype(&::${scope}${owner}::${name})`;
    // A function outside a class may share its name with one of the standard library's.
    return `void (*)(${found.params.map(({ declared }) => declared).join(", ")})`;
  }

  private arguments(found: CppFunction | undefined, callable: Callable, stem = "a"): Arguments {
    const type = this.typeOf(found, callable);
    const declare = (index: number, printed: string): string =>
      `auto ${stem}${index} = ${printed}.as<Argument<${type}, ${index}>>();`;
    return {
      declare,
      all: (list) => callable.params.map((_, index) => declare(index, `${list}[${index}]`)),
      passed: callable.params.map((_, index) => `passed<Declared<${type}, ${index}>>(${stem}${index})`).join(", "),
    };
  }

  private classLines(): string[] {
    const { shape, entry } = this;
    const made = this.arguments(entry.main, shape);
    const create = `auto* subject = new Subject(${made.passed});`;
    const nameOf = (name: string): string => entry.methods.get(name)?.name ?? name;
    if (shape.style === "drain")
      return [
        ...made.all("args"),
        "Json answers = Json::list();",
        "startClock();",
        create,
        `while (subject->${nameOf("hasNext")}()) answers.add(leetcode::jsonOf(subject->${nameOf("next")}()));`,
        "stopClock();",
        "return answers;",
      ];
    // Arguments are built between the calls, which costs less than a clock for each call would.
    const branches = shape.methods.map((method) => {
      const args = this.arguments(entry.methods.get(method.name), method, "b");
      const call = `subject->${nameOf(method.name)}(${args.passed})`;
      const keep =
        method.returns.kind === "void" ? `${call}; answers.add({});` : `answers.add(leetcode::jsonOf(${call}));`;
      return `if (name == "${method.name}") { ${args.all("args[1][at]").join(" ")} ${keep} } else`;
    });
    return [
      ...made.all("args[1][0]"),
      "Json answers = Json::list();",
      "answers.add({});",
      "startClock();",
      create,
      "for (std::size_t at = 1; at < args[0].size(); at++) {",
      "const std::string& name = args[0][at].text();",
      ...branches,
      `throw leetcode::BadValue("${shape.name} has no method " + name);`,
      "}",
      "stopClock();",
      "return answers;",
    ];
  }

  private callOf(found: CppFunction | undefined, args: string): string {
    return `${this.entry.owner ? "subject->" : `::${found?.scope}`}${found?.name}(${args})`;
  }

  private functionLines(): string[] {
    const { shape, entry } = this;
    const args = this.arguments(entry.main, shape);
    const [setUp, answer] = this.steps(args);
    const call = this.callOf(entry.main, args.passed);
    const inverse = entry.methods.get(inverseName(shape));
    const calls = inverse
      ? `std::string text = ${call}; auto&& result = ${this.callOf(inverse, "text")};`
      : `${shape.returns.kind === "void" ? "" : "auto&& result = "}${call};`;
    return [
      ...setUp,
      "startClock();",
      // On the heap and zeroed, as its members may be large arrays.
      ...(entry.owner ? ["std::unique_ptr<Subject> subject(new Subject());"] : []),
      calls,
      "stopClock();",
      "if (!wantsAnswer()) return {};",
      ...answer,
    ];
  }

  /** The lines before the call, and those that give its answer. */
  private steps({ declare, all }: Arguments): [setUp: string[], answer: string[]] {
    const { style, params, returns, answer } = this.shape;
    const give = (code: string): string => `return leetcode::jsonOf(${code});`;
    const failIf = (condition: string, why: string): string => `if (${condition}) throw leetcode::BadValue("${why}");`;
    switch (style) {
      case "in-place":
        return [all("args"), [give(`a${changedParameter(params)}`)]];
      case "prefix":
        return [all("args"), [give("leetcode::firstOf(a0, result)")]];
      case "cycle":
        return [
          [...all("args"), "auto* head = leetcode::withCycle(a0, args[1].integer());", "const Places places(head);"],
          [give(isNode(returns) ? "places.indexOf(result)" : "result")],
        ];
      case "intersection":
        return [
          [
            declare(0, "args[1]"),
            "auto* shared = leetcode::nodeAt(a0, args[0].integer() == 0 ? -1 : args[3].integer());",
            declare(1, "(shared ? firstItems(args[2], args[4].integer()) : args[2])"),
            "a1 = leetcode::joined(a1, shared);",
          ],
          [
            failIf("result && result != shared", "the answer is not the first shared node"),
            give("result ? args[0] : 0"),
          ],
        ];
      case "node-values":
        return [
          params.map(({ kind }, index) =>
            index > 0 && kind === "tree" && this.shape.inputs[index]?.kind === "number"
              ? `auto* a${index} = leetcode::nodeWith(a0, args[${index}].integer());`
              : declare(index, `args[${index}]`),
          ),
          [give(isNode(returns) && !isNode(answer) ? "result ? Json(result->val) : Json()" : "result")],
        ];
      case "delete-node":
        return [
          [...all("args"), "auto* head = a0;", "a0 = leetcode::nodeWith(head, args[1].integer());"],
          [give("head")],
        ];
      case "guess":
      case "bad-version":
        return [[...all("args"), "leetcode::setSecret(args[1].integer());"], [give("result")]];
      default: {
        // A copy prints just like its original, so only identity can tell them apart.
        const copies = /^(graph|random-list)$/.test(returns.kind) && params[0]?.kind === returns.kind;
        if (!copies) return [all("args"), [give("result")]];
        const isShared = failIf("originals.sharesWith(Places(result))", "the copy shares nodes with the original");
        return [
          [...all("args"), "const Places originals(a0);"],
          [isShared, give("result")],
        ];
      }
    }
  }
}

export function callOf(shape: Shape, entry: Entry, outline: Outline): string {
  return new CallWriter(shape, entry, outline).lines().join("\n");
}
