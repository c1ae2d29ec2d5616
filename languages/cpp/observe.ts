// Turns the tests' calls to the solution back into a statement's inputs.
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import { type Answers, observeBy } from "../common/observe.ts";
import type { Language } from "../language.ts";
import { changedParameter, type Shape } from "../shape.ts";
import { isNode } from "../value-type.ts";
import { entryOf } from "./entry.ts";
import { type CppFunction, outlineOf } from "./outline.ts";
import { proxied } from "./proxy.ts";
import { isClass, uncurried, valueType } from "./types.ts";
import { stringLiteral } from "./values.ts";

function printed(count: number, print = (at: number): string => `leetcode::jsonOf(a${at}, true)`): string {
  return `leetcode::listOf({${Array.from({ length: count }, (_, at) => print(at)).join(", ")}})`;
}

/** Undefined where the arguments do not show the input. */
function inputOf({ style, name, params, inputs }: Shape): string | undefined {
  switch (style) {
    case "design":
      return `leetcode::listOf({leetcode::listOf({"${name}"}), leetcode::Json::list().add(${printed(params.length)})})`;
    case "cycle":
      return "leetcode::classOf<ListNode>().printWithCycle(a0)";
    case "intersection":
      return "tdd_pair::intersectionOf(a0, a1)";
    case "delete-node":
      return undefined;
    case "guess":
    case "bad-version":
      return "leetcode::listOf({a0, leetcode::secret()})";
    default:
      return printed(params.length, (at) =>
        params[at]?.kind === inputs[at]?.kind ? `leetcode::jsonOf(a${at}, true)` : `a${at}->val`,
      );
  }
}

/** Statements that end the call with `answer` as its result. */
function givingAnswer({ style, params, returns, answer }: Shape, declared: CppFunction): string {
  const into = (at: number): string => `answer.as<std::remove_cvref_t<decltype(a${at})>>()`;
  const changed = changedParameter(params);
  if (style === "in-place" && params[changed]?.kind === "array") return `a${changed} = ${into(changed)}; return;`;
  if (style === "prefix")
    return `auto kept = ${into(0)}; std::copy(kept.begin(), kept.end(), a0.begin()); return kept.size();`;
  if (style === "cycle" && isNode(returns)) return "return leetcode::nodeAt(a0, answer.integer());";
  if (style === "node-values" && isNode(returns) && !isNode(answer))
    return "return leetcode::nodeWith(a0, answer.integer());";
  if (returns.kind === "void" || style === "round-trip" || style === "intersection" || returns.kind === "linked-tree")
    return 'throw std::runtime_error("The oracle cannot stand in for this call");';
  return `return answer.as<${valueType(declared.returns)}>();`;
}

function recorder(parse: Parse, source: string, shape: Shape, answers?: Answers): (declared: CppFunction) => string {
  const [entry, input] = [entryOf(outlineOf(parse, source), shape), inputOf(shape)];
  return (declared) => {
    if ("fault" in entry || !input) return "";
    const is = (found: CppFunction | undefined): boolean => found?.node.start === declared.node.start;
    const method = shape.style === "design" && shape.methods.find(({ name }) => is(entry.methods.get(name)));
    if (method) return `tdd_pair::observeCall(observed, "${method.name}", ${printed(method.params.length)});`;
    if (!is(entry.main)) return "";
    if (isClass(shape)) return `observed = tdd_pair::observe(${input});`;
    if (!answers) return `tdd_pair::observe(${input});`;
    const table = stringLiteral(JSON.stringify(answers.map(({ args, answer }) => [args, answer])));
    const lookUp = `const auto input = ${input}; tdd_pair::observe(input); const auto answer = tdd_pair::standIn(${table}, input);`;
    return `{ ${lookUp} ${givingAnswer(shape, declared)} }`;
  };
}

export function observeWith(parse: Parse): Language["observe"] {
  return observeBy((target, shape, answers) => {
    const { source } = target.implementation;
    return proxied(parse, target, {
      sources: [source],
      beforeCall: recorder(parse, source, uncurried(shape), answers),
    });
  });
}
