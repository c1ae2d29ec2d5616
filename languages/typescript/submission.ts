// A module as LeetCode takes it: one script, which is compiled together with LeetCode's own declarations.
import type { Class, Comment, ImportDeclaration, Node, VariableDeclaration } from "oxc-parser";
import { UserError } from "../../enforcer/errors.ts";
import { render } from "../../templates/render.ts";
import { nodesIn, parseSource } from "./syntax.ts";

/** The types that LeetCode defines for the problems whose signatures have them. */
const GIVEN_TYPES = new Set(
  `ListNode TreeNode NestedInteger _Node Node NodeCopy Employee Iterator MountainArray Master CustomFunction ArrayReader
  BinaryMatrix GridMaster ImmutableListNode Interval PolyNode Robot Sea`.split(/\s+/),
);

/** Each global that is a library's, with that library's name. */
function libraryGlobals(): Map<string, string> {
  const declared = render("workspace/libraries", {}).matchAll(/^declare const (\w+): typeof import\('(.+?)'\)/gm);
  return new Map([...declared].map(([, name = "", library = ""]) => [name, library]));
}

function declarationOf(statement: Node): Node {
  return ("declaration" in statement && statement.declaration) || statement;
}

function nameOf(node: Node): string {
  if (node.type === "Identifier") return node.name;
  return "id" in node && node.id?.type === "Identifier" ? node.id.name : "";
}

function exportedNames(body: Node[]): string[] {
  return body.flatMap((statement) => {
    if (!statement.type.startsWith("Export")) return [];
    const declaration = declarationOf(statement);
    if (declaration.type === "VariableDeclaration") return declaration.declarations.map(nameOf);
    if (declaration.type !== "ExportNamedDeclaration") return nameOf(declaration);
    return declaration.specifiers.map(({ local }) => nameOf(local));
  });
}

function typesInHead(callable: Node | null): string[] {
  if (!callable || !("params" in callable) || !("body" in callable)) return [];
  return [...nodesIn([callable.params, callable.returnType])].flatMap((node) =>
    node.type === "TSTypeReference" ? nameOf(node.typeName) : [],
  );
}

/** A class's methods may pass its own helpers around, so they count only for a type that tests can import. */
function typesInMembers({ body }: Class, exported: string[]): string[] {
  return body.body.flatMap((member) =>
    member.type === "MethodDefinition" && member.accessibility !== "private" && member.key.type === "Identifier"
      ? typesInHead(member.value).filter((name) => member.kind === "constructor" || exported.includes(name))
      : [],
  );
}

/** Those that the solution takes or returns. A `Node` that only its inner workings use is its own. */
function givenTypes(body: Node[]): string[] {
  const exported = exportedNames(body);
  return body
    .map(declarationOf)
    .flatMap((node): Node[] => (node.type === "VariableDeclaration" ? node.declarations : [node]))
    .filter((node) => exported.includes(nameOf(node)) && !GIVEN_TYPES.has(nameOf(node)))
    .flatMap((node) => {
      if (node.type === "ClassDeclaration") return typesInMembers(node, exported);
      return typesInHead(node.type === "VariableDeclarator" ? node.init : node);
    })
    .filter((name) => GIVEN_TYPES.has(name));
}

function alias(name: string, value: string): string[] {
  return name === value ? [] : [`const ${name} = ${value};`];
}

/** The lines that stand for an import. Undefined keeps it, as for a library that is no global. */
function inPlaceOfImport({ source, specifiers, importKind }: ImportDeclaration): string[] | undefined {
  const library = source.value;
  if (library.startsWith(".")) {
    if (specifiers.every(({ local }) => GIVEN_TYPES.has(local.name))) return [];
    throw new UserError(`The solution imports ${library}, and LeetCode takes one file.`, "Move that code into it.");
  }
  const globals = libraryGlobals();
  const lines = specifiers.map((specifier) => {
    const { name } = specifier.local;
    if (specifier.type !== "ImportSpecifier") return library === "lodash" ? alias(name, "_") : undefined;
    const imported = nameOf(specifier.imported);
    if (globals.get(imported) === library)
      return name === imported ? [] : [...alias(name, imported), `type ${name}<T = any> = ${imported}<T>;`];
    const isValue = importKind !== "type" && specifier.importKind !== "type";
    return library === "lodash" && isValue ? alias(name, `_.${imported}`) : undefined;
  });
  return lines.every((some) => some !== undefined) ? lines.flat() : undefined;
}

/** Such as `const { Queue } = require("@datastructures-js/queue")`, which would declare a global again. */
function requiresGlobals({ declarations }: VariableDeclaration): boolean {
  return declarations.every(({ id, init }) => {
    const [library] = init?.type === "CallExpression" && nameOf(init.callee) === "require" ? init.arguments : [];
    if (library?.type !== "Literal") return false;
    const globals = libraryGlobals();
    return [...nodesIn(id)].every((node) => node.type !== "Identifier" || globals.get(node.name) === library.value);
  });
}

/** The lines that stand for a statement. Undefined keeps it. */
function inPlaceOf(statement: Node, source: string, given: string[]): string[] | undefined {
  if (statement.type === "ImportDeclaration") return inPlaceOfImport(statement);
  if (statement.type === "VariableDeclaration" && requiresGlobals(statement)) return [];
  const declaration = declarationOf(statement);
  const isGivenFunction = declaration.type === "TSDeclareFunction" && declaration.declare;
  if (isGivenFunction || declaration.type === "Identifier" || given.includes(nameOf(declaration))) return [];
  if (declaration.type === "ExportNamedDeclaration")
    return declaration.specifiers.flatMap(({ local, exported }) =>
      nameOf(exported) === "default" ? [] : alias(nameOf(exported), nameOf(local)),
    );
  return declaration === statement ? undefined : [source.slice(declaration.start, statement.end)];
}

/** Where the comments start that stand on their own lines right above a statement. */
function startWithComments(source: string, comments: Comment[], start: number): number {
  const above = comments.findLast(({ end }) => end <= start);
  const isAbove = above && /^\n[ \t]*$/.test(source.slice(above.end, start));
  const opensLine = above && (above.start === 0 || source[above.start - 1] === "\n");
  return isAbove && opensLine ? startWithComments(source, comments, above.start) : start;
}

export function submissionText(written: string): string {
  const source = written.replace(/^\uFEFF?(#!.*)?/, "").replaceAll("\r\n", "\n");
  const { program, comments, syntaxError } = parseSource(source);
  if (syntaxError) throw new UserError(`The solution has a syntax error (${syntaxError}).`, "Correct it first.");
  const given = givenTypes(program.body);
  let text = source;
  for (const statement of program.body.toReversed()) {
    const lines = inPlaceOf(statement, source, given);
    if (!lines) continue;
    const rest = text.slice(statement.end);
    text =
      lines.length > 0
        ? text.slice(0, statement.start) + lines.join("\n") + rest
        : text.slice(0, startWithComments(source, comments, statement.start)) + rest.replace(/^[ \t]*\n+/, "");
  }
  return `${text.trim()}\n`;
}
