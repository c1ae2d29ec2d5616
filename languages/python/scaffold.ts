import { UserError } from "../../enforcer/errors.ts";
import type { Language } from "../language.ts";
import type { Callable, CallStyle, Shape } from "../shape.ts";
import type { Signature, Specification } from "../signature.ts";
import { innermost, isNode, type NodeKind, type ValueType } from "../value-type.ts";
import { builderOf, printerOf } from "./converters.ts";
import { fileNames } from "./file-names.ts";

const BODY = '        # TODO: implement via TDD\n        raise NotImplementedError("Not implemented")';
const WIDTH = 88;
const KEYWORD =
  /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|self|try|while|with|yield)$/;
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;
/** A docstring or a comment block at the margin, or else a method's head with its docstring. */
const STARTER_PART = /^"""[\s\S]*?"""|^( {4}def [\s\S]*?:$(?:\n {8}"""[\s\S]*?""")?)/gm;

const NODES: Record<NodeKind, { name: string; links: string[] }> = {
  list: { name: "ListNode", links: ["next"] },
  tree: { name: "TreeNode", links: ["left", "right"] },
  "linked-tree": { name: "Node", links: ["left", "right", "next"] },
  "n-ary": { name: "Node", links: ["children"] },
  graph: { name: "Node", links: ["neighbors"] },
  "random-list": { name: "Node", links: ["next", "random"] },
  multilevel: { name: "Node", links: ["prev", "next", "child"] },
};
const SCALARS = new Map([
  ["string", "str"],
  ["boolean", "bool"],
  ["void", "None"],
]);
const OBJECT_NOTES = {
  NestedInteger: "isInteger(), getInteger(), setInteger(value), add(elem) and getList()",
  Employee: "id, importance and subordinates",
  Iterator: "hasNext() and next()",
  MountainArray: "get(index) and length()",
};
const STYLE_NOTES: Partial<Record<CallStyle, string>> = {
  guess: "# guess(num) is provided. It gives -1 if num is too high, 1 if it is too low, and else 0.",
  "bad-version": "# isBadVersion(version) is provided, and gives a bool.",
};
const STYLE_HELPERS: Partial<Record<CallStyle, string[]>> = {
  cycle: ["with_cycle", "index_in"],
  intersection: ["joined", "node_at"],
  "node-values": ["node_with"],
  "delete-node": ["node_with"],
  guess: ["set_secret"],
  "bad-version": ["set_secret"],
};

type Params = Signature["params"];

function noForm(what: string): UserError {
  return new UserError(`${what} has no form in Python.`, "Solve this problem in TypeScript, or change its signature.");
}

function callableName(name: string): string {
  if (KEYWORD.test(name) || !IDENTIFIER.test(name)) throw noForm(`The name ${JSON.stringify(name)}`);
  return name;
}

function variableName(name: string): string {
  const plain = name.replace(/\P{ID_Continue}/gu, "");
  return KEYWORD.test(plain) || !IDENTIFIER.test(plain) ? `${plain.replace(/^(?!\p{ID_Start})/u, "arg")}_` : plain;
}

function classLines(name: string, fields: string[], initial: (field: string) => string): string[] {
  return [
    `class ${name}:`,
    `    def __init__(self, ${fields.map((field) => `${field}=${initial(field)}`).join(", ")}):`,
    ...fields.map((field) => `        self.${field} = ${field}`),
  ];
}

function typesOf(shape: Shape): ValueType[] {
  return [shape, ...shape.methods].flatMap(({ params, returns }) => [...params, returns]).map(innermost);
}

function noteOn(type: ValueType): string | undefined {
  if (type.kind === "object") return `# ${type.name} is provided. It has ${OBJECT_NOTES[type.name]}.`;
  if (!isNode(type)) return undefined;
  const { name, links } = NODES[type.kind];
  const lines = classLines(name, ["val", ...links], (field) => (field === "val" ? "0" : "None"));
  return ["This class is provided:", ...lines].map((line) => `# ${line}`).join("\n");
}

/** The problem's own classes, which leetcode_support does not have. */
function ownClasses({ declarations }: Specification, shape: Shape): { name: string; fields: string[] }[] {
  const unknown = typesOf(shape).flatMap((type) => (type.kind === "unsupported" ? type.text.match(/\w+/g) : []));
  return (declarations?.types ?? [])
    .filter(({ name, fields }) => unknown.includes(name) && fields.length > 0)
    .map(({ name, fields }) => ({
      name: callableName(name.replace(/^_/, "")),
      fields: fields.map((field) => variableName(field.name)),
    }));
}

function annotation(type: ValueType, classes: string[]): string {
  if (isNode(type)) return `Optional[${NODES[type.kind].name}]`;
  switch (type.kind) {
    case "array":
      return `List[${annotation(type.of, classes)}]`;
    case "object":
      return type.name;
    case "unsupported": {
      const name = type.text.replace(/^_|\s*\|\s*null$/g, "");
      if (classes.includes(name)) return `"${name}"`;
      throw noForm(`The type ${type.text}`);
    }
    case "number":
      return type.form === "double" ? "float" : "int";
    default:
      return SCALARS.get(type.kind) ?? "Any";
  }
}

function stubOf(specification: Specification, shape: Shape): string {
  const { signature, inverse, declarations } = specification;
  const known = (declarations?.types ?? []).map(({ name }) => name.replace(/^_/, ""));
  function method(name: string, params: Params, types: Pick<Callable, "params"> & Partial<Callable>): string {
    const typed = types.params.map((type, at) => `${variableName(params[at]?.name ?? "")}: ${annotation(type, known)}`);
    const [start, list] = [`    def ${callableName(name)}(`, ["self", ...typed]];
    const end = types.returns ? `) -> ${annotation(types.returns, known)}:` : "):";
    const head = start + list.join(", ") + end;
    const lines = head.length <= WIDTH ? [head] : [start, ...list.map((one) => `        ${one},`), `    ${end}`];
    return [...lines, BODY].join("\n");
  }
  function members(): [string, ...string[]] {
    const { name, params } = signature;
    const number: ValueType = { kind: "number" };
    if (signature.kind === "class") {
      const methods = shape.methods.map((one, at) => method(one.name, signature.methods[at]?.params ?? [], one));
      return [callableName(name), method("__init__", params, { params: shape.params }), ...methods];
    }
    if (shape.style === "bad-version")
      return ["Solution", method(name, [{ name: "n", type: "" }], { params: [number], returns: number })];
    if (shape.style !== "round-trip") return ["Solution", method(name, params, shape)];
    const back = inverse ?? {
      name: name === "encode" ? "decode" : "deserialize",
      params: [{ name: "data", type: "" }],
    };
    const types = { params: [shape.returns], returns: shape.params[0] };
    return ["Codec", method(name, params, shape), method(back.name, back.params, types)];
  }
  const [owner, ...methods] = members();
  const notes = new Set([...typesOf(shape).map(noteOn), STYLE_NOTES[shape.style]].filter(Boolean));
  return [...notes, `class ${owner}:\n${methods.join("\n\n")}\n`].join("\n");
}

function filled(starter: string): string {
  const code = starter.replaceAll("\r", "").replaceAll("\t", "    ").replace(/ +$/gm, "");
  const bodies = code.replace(STARTER_PART, (part, head) => (head ? `${part}\n${BODY}` : part));
  return `${bodies
    .replace(/\n{3,}(?= )/g, "\n\n")
    .replace(/\n{4,}/g, "\n\n\n")
    .trim()}\n`;
}

function importLine(module: string, names: string[]): string {
  const line = `from ${module} import ${names.join(", ")}`;
  return line.length <= WIDTH ? line : `from ${module} import (\n${names.map((name) => `    ${name},\n`).join("")})`;
}

function helpersFor(shape: Shape): string[] {
  const types = typesOf(shape);
  const isInexact = shape.tolerance > 0 || types.some((type) => "form" in type && type.form === "double");
  const helpers = [
    ...types.flatMap((type) => [builderOf(type), printerOf(type)]),
    ...types.map(({ kind }) => (kind === "list" || kind === "tree") && NODES[kind].name),
    ...(STYLE_HELPERS[shape.style] ?? []),
    /^(graph|random-list)$/.test(shape.returns.kind) && "shares_nodes",
    (shape.outerOrder || shape.innerOrder) && "any_order",
    isInexact && "close_to",
  ];
  return [...new Set(helpers.filter((name) => typeof name === "string"))];
}

export const scaffold: Language["scaffold"] = (specification, shape) => {
  const starter = specification.starters?.python;
  const stub = starter ? filled(starter) : stubOf(specification, shape);
  const classes = ownClasses(specification, shape);
  const definitions = classes.map(({ name, fields }) => `${classLines(name, fields, () => "None").join("\n")}\n\n\n`);
  const owner = [...stub.matchAll(/^class (\w+)/gm)].at(-1)?.[1] ?? "Solution";
  const module = fileNames(specification.slug).implementation.replace(/\.py$/, "");
  const helpers = helpersFor(shape);
  const imports = [
    importLine(module, [owner, ...classes.map(({ name }) => name)]),
    ...(helpers.length > 0 ? [importLine("leetcode_support", helpers)] : []),
  ];
  return {
    implementation: definitions.join("") + stub,
    test: `${imports.join("\n")}\n\n# Tests will be added one at a time by the Driver\n`,
  };
};
