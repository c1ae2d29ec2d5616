// What a C++ source declares outside its functions.
import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import type { Declared } from "../common/spelling.ts";

export interface CppFunction extends Declared {
  /** Its namespaces, each followed by `::`. */
  scope: string;
  isPublic: boolean;
  isStatic: boolean;
  isTemplate: boolean;
  /** The parameters without a default value. */
  required: number;
  node: SyntaxNode;
}

export interface Outline {
  functions: CppFunction[];
  /** `node` is without the `;` after it. A class that is only announced is not `isDefined`. */
  classes: { name: string; scope: string; isDefined: boolean; node: SyntaxNode }[];
  /** The statements outside any namespace, as far as the preprocessor would keep them. */
  statements: SyntaxNode[];
  macros: string[];
}

export type Edit = { start: number; end: number; text: string };

const NAMES = ["identifier", "field_identifier"];
const CLASSES = ["class_specifier", "struct_specifier"];

/** The edits must not overlap. */
export function edited(source: string, edits: Edit[]): string {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source);
}

/** Keeps the lines' numbers. */
export function removal({ start, end, text }: SyntaxNode): Edit {
  return { start, end, text: text.replace(/[^\n]/g, "") };
}

export function namesIn(node: SyntaxNode): Set<string> {
  return new Set(descendants(node).flatMap(({ type, value }) => (type.endsWith("identifier") ? value : [])));
}

/** The declarator of one of these types, inside any `*` and `&`. */
function within(declarator: SyntaxNode | undefined, types: string[]): SyntaxNode | undefined {
  if (!declarator || types.includes(declarator.type)) return declarator;
  if (!/^(pointer|reference|array)_declarator$/.test(declarator.type)) return undefined;
  return within(child(declarator, "declarator") ?? declarator.children.at(-1), types);
}

function tidy(type: string): string {
  return type
    .replace(/\/\*.*?\*\/|\/\/[^\n]*|\b(static|inline|virtual|constexpr|explicit)\b|\[\[.*?\]\]/gs, " ")
    .replace(/\s+/g, " ")
    .replace(/ (?=[*&<>])|(?<=<) /g, "")
    .trim();
}

function parameterOf(node: SyntaxNode): Declared["params"][number] {
  const declarator = child(node, "declarator");
  const name = within(declarator, NAMES);
  const end = (declarator ?? child(node, "type") ?? node).end;
  const upTo = (from: number, to: number): string => node.text.slice(from - node.start, to - node.start);
  return { name: name?.text ?? "", declared: tidy(upTo(node.start, name?.start ?? end) + upTo(name?.end ?? end, end)) };
}

function functionOf(node: SyntaxNode): Omit<CppFunction, "scope" | "isPublic"> | undefined {
  const inner = node.type === "template_declaration" ? (node.children.at(-1) ?? node) : node;
  const head = within(child(inner, "declarator"), ["function_declarator"]);
  const name = child(head, "declarator");
  if (!head || !name || !NAMES.includes(name.type)) return undefined;
  const params = (child(head, "parameters")?.children ?? []).filter(({ text }) => text !== "void");
  const trailing = head.children.find(({ type }) => type === "trailing_return_type")?.text.slice(2);
  return {
    name: name.text,
    params: params.map(parameterOf),
    returns: tidy(trailing ?? inner.text.slice(0, head.start - inner.start)),
    isStatic: inner.children.some(({ type, text }) => type === "storage_class_specifier" && text === "static"),
    isTemplate: inner !== node || params.some((param) => child(param, "type")?.text === "auto"),
    required: params.filter(({ type }) => type !== "optional_parameter_declaration").length,
    node,
  };
}

/** With no macro set but those that the source defines. */
function activeIn(nodes: SyntaxNode[], macros: string[]): SyntaxNode[] {
  return nodes.flatMap((node) => {
    if (node.type === "preproc_def" || node.type === "preproc_function_def")
      macros.push(child(node, "name")?.text ?? "");
    if (!/^preproc_(if|ifdef|elif|else)$/.test(node.type)) return node;
    const condition = child(node, "name") ?? child(node, "condition");
    const isSet = !condition || condition.text === "1" || [...namesIn(condition)].some((name) => macros.includes(name));
    const isNegated = node.children[0]?.type === "#ifndef" || condition?.text.startsWith("!") === true;
    const isOtherwise = ({ field }: SyntaxNode): boolean => field === "alternative";
    return activeIn(
      node.children.filter((part) => isOtherwise(part) === (isSet === isNegated)),
      macros,
    );
  });
}

export function outlineOf(parse: Parse, source: string): Outline {
  const macros: string[] = [];
  const statements = activeIn(parse(source).root.children, macros);
  const outline: Outline = { functions: [], classes: [], statements, macros };

  function addClass(node: SyntaxNode, scope: string): void {
    const [owner = "", body] = [child(node, "name")?.text, child(node, "body")];
    outline.classes.push({ name: owner, scope, isDefined: body !== undefined, node });
    let isPublic = node.type === "struct_specifier";
    for (const member of activeIn(body?.children ?? [], macros)) {
      if (member.type === "access_specifier") isPublic = member.text.startsWith("public");
      const method = functionOf(member);
      if (method) outline.functions.push({ ...method, owner, scope, isPublic });
    }
  }

  function add(node: SyntaxNode, scope: string): void {
    const type = CLASSES.includes(node.type) ? node : child(node, "type");
    if (type && CLASSES.includes(type.type) && (type === node || child(type, "body"))) addClass(type, scope);
    else if (node.type === "namespace_definition") {
      const name = child(node, "name");
      for (const inner of activeIn(child(node, "body")?.children ?? [], macros))
        add(inner, name ? `${scope}${name.text}::` : scope);
    } else if (node.type !== "declaration") {
      const found = functionOf(node);
      if (found) outline.functions.push({ ...found, scope, isPublic: true });
    }
  }

  for (const statement of statements) add(statement, "");
  return outline;
}

/** The lines that end a source's own macros, which must not change the code that we put after it. */
export function undefinitions({ macros }: Outline): string {
  return macros.map((name) => `#undef ${name}\n`).join("");
}
