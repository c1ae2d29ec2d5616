import {
  type ArrowFunctionExpression,
  type Class,
  type Function as FunctionNode,
  type Node,
  type ParamPattern,
  parseSync,
  type TSTypeAnnotation,
} from "oxc-parser";
import { UserError } from "../../enforcer/errors.ts";
import type { Signature } from "../signature.ts";
import { type Aliases, aliasesIn, type Source, spelledOut } from "./aliases.ts";
import { HOLDER_CLASSES } from "./harness/holders.ts";
import { isExportName, isMemberName, isVariableName } from "./names.ts";
import { nodesIn } from "./syntax.ts";

type FunctionSignature = Omit<Extract<Signature, { kind: "function" }>, "kind">;

/** Marks a type that the source leaves out, to be inferred from the examples. */
export const UNTYPED = "";

// The parser is native code: nesting deep enough to overflow its stack would end the process.
export const MAX_CODE_LENGTH = 4000;
const FENCED = /^ *(`{3,8}|~{3,8}) {0,4}([\w+#-]{0,20}).*\n([\s\S]*?)^ *\1/gm;
const UNFENCED = /(?<=^ {0,8}|`)(?:export )?function [\w$]+\([^`\n]*/gm;
const SCRIPT_LANGUAGE = /^(ts|typescript|js|javascript|text|)$/i;

/** The signatures in a statement's code blocks, and on lines or in code spans that start with `function`. */
export function signaturesIn(statement: string): Signature[] {
  const blocks = [...statement.matchAll(FENCED)].filter((match) => SCRIPT_LANGUAGE.test(match[2] ?? ""));
  const lines = statement.replace(FENCED, "").match(UNFENCED) ?? [];
  const snippets = [...blocks.map((match) => match[3] ?? ""), ...lines];
  // A type may be declared in another block than the function that uses it.
  const shared = new Map(snippets.flatMap((snippet) => [...(parsed(snippet)?.aliases ?? [])]));
  const signatures = snippets.flatMap((snippet) => signaturesOf(snippet, shared));
  const unread = snippets.join("\n").match(/^(?:export )?function [\w$]+\(.{0,60}/m);
  if (signatures.length === 0 && unread) {
    throw new UserError(
      `The signature at ${JSON.stringify(unread[0])} cannot be read.`,
      `Write it as valid TypeScript in a code block of up to ${MAX_CODE_LENGTH} characters, or leave it out.`,
    );
  }
  return signatures;
}

/** The top-level functions and classes of TypeScript or JavaScript code. Bodies and default values are dropped. */
export function parseSignatures(code: string): Signature[] {
  return signaturesOf(code, new Map());
}

function signaturesOf(snippet: string, shared: Aliases): Signature[] {
  const own = parsed(snippet);
  if (!own) return [];
  const source = { text: own.text, aliases: new Map([...shared, ...own.aliases]) };
  return own.body.flatMap((node) => declaredBy(node, source));
}

function parsed(snippet: string): (Source & { body: Node[] }) | undefined {
  if (snippet.length > MAX_CODE_LENGTH) return undefined;
  // People leave a body out, open or elided when they write down a signature.
  const text = snippet
    .replace(/\{\s*(\.\.\.|…)\s*\}/g, "{}")
    .trimEnd()
    .replace(/\{$/, "{}")
    .replace(/=>$/, "=> {}");
  const { body } = parseSync("signature.ts", text).program;
  return { text, body, aliases: aliasesIn(body, text) };
}

/** The functions and classes that a solution exports, or all of them if it exports none. Helpers come last. */
export function signaturesOfSolution(text: string): Signature[] {
  const { body } = parseSync("solution.ts", text).program;
  const source = { text, aliases: aliasesIn(body, text) };
  const exported = body.filter(({ type }) => type.startsWith("Export")).flatMap((node) => declaredBy(node, source));
  const all = exported.length > 0 ? exported : body.flatMap((node) => declaredBy(node, source));
  const helpers = helperNames(body, source);
  return all.toSorted((one, other) => Number(helpers.has(one.name)) - Number(helpers.has(other.name)));
}

/** The names that another function or method uses. */
function helperNames(body: Node[], source: Source): Set<string> {
  const parts = body
    .filter((node) => declaredBy(node, source).length > 0)
    .flatMap((node): Node[] => [...nodesIn(node)].find((inner) => inner.type === "ClassBody")?.body ?? [node]);
  return new Set(
    parts.flatMap((part) => {
      const nodes = [...nodesIn(part)].filter((node) => node.type === "Identifier");
      const [own, ...used] = nodes.sort((one, other) => one.start - other.start).map(({ name }) => name);
      return used.filter((name) => name !== own);
    }),
  );
}

function declaredBy(node: Node, source: Source): Signature[] {
  switch (node.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? declaredBy(node.declaration, source) : [];
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return node.id ? [{ kind: "function", ...callable(node.id.name, node, source) }] : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) =>
        id.type === "Identifier" && (init?.type === "ArrowFunctionExpression" || init?.type === "FunctionExpression")
          ? [{ kind: "function" as const, ...callable(id.name, init, source) }]
          : [],
      );
    case "ClassDeclaration":
      return classSignature(node, source);
    default:
      return [];
  }
}

function classSignature(node: Class, source: Source): Signature[] {
  const members = node.body.body.flatMap((member) => {
    if (member.type !== "MethodDefinition" && member.type !== "PropertyDefinition") return [];
    const { key, value, accessibility } = member;
    const isAccessor = member.type === "MethodDefinition" && (member.kind === "get" || member.kind === "set");
    if (key.type !== "Identifier" || accessibility === "private" || isAccessor) return [];
    const isFunction = member.type === "MethodDefinition" || value?.type === "ArrowFunctionExpression";
    return isFunction ? [callable(key.name, value as FunctionNode | ArrowFunctionExpression, source)] : [];
  });
  const params = members.find(({ name }) => name === "constructor")?.params ?? [];
  const methods = members.filter(({ name }) => name !== "constructor");
  if (!node.id || methods.length === 0) return [];
  // Other languages hold the function in such a class, and some design problems have a class of that name.
  const held = HOLDER_CLASSES.includes(node.id.name) ? methods : [];
  return [
    { kind: "class", name: node.id.name, params, methods },
    ...held.map((method) => ({ kind: "function" as const, ...method })),
  ];
}

function callable(name: string, node: FunctionNode | ArrowFunctionExpression, source: Source): FunctionSignature {
  // A stub declares no type parameters, so a generic function takes its types from the examples.
  const typeOf = (annotation: TSTypeAnnotation | null | undefined): string =>
    annotation && !node.typeParameters ? (spelledOut(annotation.typeAnnotation, source) ?? UNTYPED) : UNTYPED;
  const params = node.params.map(bindingOf).map((binding, index) => ({
    name: binding.type === "Identifier" ? binding.name : `arg${index + 1}`,
    type: typeOf(binding.typeAnnotation),
  }));
  return { name, params, returns: typeOf(node.returnType) || curriedType(node, source) };
}

/** The type of the function that this one returns, if it returns one. */
function curriedType({ body }: FunctionNode | ArrowFunctionExpression, source: Source): string {
  const [first] = body?.type === "BlockStatement" ? body.body : [];
  if (first?.type !== "ReturnStatement" || first.argument?.type !== "FunctionExpression") return UNTYPED;
  const { params, returns } = callable("", first.argument, source);
  return `(${params.map(({ name, type }) => `${name}: ${type || "number"}`).join(", ")}) => ${returns || "unknown"}`;
}

function bindingOf(param: ParamPattern): Exclude<ParamPattern, { type: "TSParameterProperty" }> {
  const inner = param.type === "TSParameterProperty" ? param.parameter : param;
  return inner.type === "AssignmentPattern" ? inner.left : inner;
}

/** Throws unless every part of the signature is just a name or a type, and so can be written into source code. */
export function assertPlainSignature(signature: Signature): void {
  const methods = signature.kind === "class" ? signature.methods : [];
  const params = [signature, ...methods].flatMap((owner) => owner.params);
  const returns = (signature.kind === "class" ? methods : [signature]).map((owner) => owner.returns);
  const [fault] = [
    ...[signature.name].filter((name) => !isExportName(name)),
    ...methods.map(({ name }) => name).filter((name) => !isMemberName(name)),
    ...params.map(({ name }) => name).filter((name) => !isVariableName(name)),
    ...[...params.map(({ type }) => type), ...returns].filter((type) => !isType(type)),
  ];
  if (fault === undefined) return;
  throw new UserError(
    `The signature cannot use ${JSON.stringify(fault.slice(0, 60))}.`,
    "Choose another name or a plain TypeScript type there.",
  );
}

function isType(text: string): boolean {
  if (/[/`\\\p{Cc}\p{Zl}\p{Zp}]|;\s*$/u.test(text)) return false;
  const { program, errors } = parseSync("type.ts", `type T = ${text};`);
  return errors.length === 0 && program.body.length === 1;
}
