import { latinWordsOf } from "../../../enforcer/slug.ts";
import type { Signature } from "../../../languages/signature.ts";
import { isExportName, isVariableName } from "../../../languages/typescript/names.ts";
import { UNTYPED } from "../../../languages/typescript/signature.ts";
import { COUNTED_ARRAY, type WrittenExample } from "./examples.ts";
import type { Example } from "./problem.ts";

type Params = Signature["params"];

interface ExampleCall {
  name: string;
  args: unknown[];
  result: unknown;
}

/** A design example lists a class and its methods, the arguments of each call, and each call's result. */
export function isDesignExample({ args, expected }: Example): boolean {
  const [names, lists] = args;
  if (args.length !== 2 || !Array.isArray(names) || !Array.isArray(lists) || !Array.isArray(expected)) return false;
  return (
    names.every((name) => typeof name === "string") &&
    lists.every(Array.isArray) &&
    names.length === lists.length &&
    expected[0] === null
  );
}

/** Whether the example is a call of this signature. */
export function fits(signature: Signature, example: Example): boolean {
  if (signature.kind === "function") return signature.params.length === example.args.length;
  return isDesignExample(example) && (example.args[0] as string[])[0] === signature.name;
}

/** Further inputs say how lists loop or join, or what a probe hides. */
export function takesFurtherInputs(signature: Signature): boolean {
  return /ListNode|isBadVersion|guessNumber|rand10/.test(JSON.stringify(signature));
}

/** The names that the title and examples suggest, with the types left out. */
export function inferSignature(title: string, examples: WrittenExample[]): Signature {
  if (examples.every(isDesignExample)) return untypedClass(examples.flatMap(callsOf));
  const names = examples[0]?.names ?? [];
  const params = names.map((name, index) => ({
    name: isVariableName(name) && names.indexOf(name) === index ? name : `arg${index + 1}`,
    type: UNTYPED,
  }));
  return { kind: "function", name: functionNameOf(title), params, returns: UNTYPED };
}

/** Fills each type that the signature leaves out from the values in the examples. */
export function completeSignature(signature: Signature, examples: Example[]): Signature {
  if (signature.kind === "function") {
    const returns = signature.returns || typeOf(examples.map(returnedValue));
    return { ...signature, params: typedParameters(signature.params, examples), returns };
  }
  const calls = Map.groupBy(examples.filter(isDesignExample).flatMap(callsOf), ({ name }) => name);
  const methods = signature.methods.map(({ name, params, returns }) => {
    const own = calls.get(name) ?? [];
    const result = typeOf(own.map((call) => call.result));
    return { name, params: typedParameters(params, own), returns: returns || (result === "null" ? "void" : result) };
  });
  return { ...signature, params: typedParameters(signature.params, calls.get(signature.name) ?? []), methods };
}

function returnedValue({ expected }: Example): unknown {
  return typeof expected === "string" && COUNTED_ARRAY.test(expected) ? Number(/\d+/.exec(expected)?.[0]) : expected;
}

function callsOf({ args, expected }: Example): ExampleCall[] {
  const [names, lists] = args as [string[], unknown[][]];
  return names.map((name, index) => ({ name, args: lists[index] ?? [], result: (expected as unknown[])[index] }));
}

function untypedClass(calls: ExampleCall[]): Signature {
  const [construction, ...methods] = [...new Map(calls.map((call) => [call.name, call])).values()].map((call) => ({
    name: call.name,
    params: call.args.map((_, index) => ({ name: `arg${index + 1}`, type: UNTYPED })),
    returns: UNTYPED,
  }));
  return { kind: "class", name: construction?.name ?? "", params: construction?.params ?? [], methods };
}

function typedParameters(params: Params, calls: { args: unknown[] }[]): Params {
  return params.map(({ name, type }, index) => ({ name, type: type || typeOf(calls.map(({ args }) => args[index])) }));
}

/** The narrowest plain type that holds all of `values`. */
function typeOf(values: unknown[]): string {
  const types = ["number", "string", "boolean"].filter((type) => values.some((value) => typeof value === type));
  const arrays = values.filter(Array.isArray);
  if (arrays.length > 0) {
    const element = typeOf(arrays.flat());
    types.push(element.includes("|") && !/^\(.*\)(\[\])+$/.test(element) ? `(${element})[]` : `${element}[]`);
  }
  if (values.some((value) => value instanceof Object && !Array.isArray(value))) types.push("Record<string, unknown>");
  if (values.includes(null)) types.push("null");
  return types.join(" | ") || "unknown";
}

function functionNameOf(title: string): string {
  const capitalized = latinWordsOf(title)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("");
  const name = capitalized.charAt(0).toLowerCase() + capitalized.slice(1);
  return isExportName(name) ? name : `solve${capitalized}`;
}
