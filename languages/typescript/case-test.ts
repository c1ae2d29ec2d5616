// Writes cases as a test that needs nothing from the rest of its file but the solution's own names.
import { render } from "../../templates/render.ts";
import type { CaseTest } from "../language.ts";
import type { WrittenCase } from "../pattern.ts";
import { changedParameter, type Shape } from "../shape.ts";
import { innermost, isNode, type ValueType } from "../value-type.ts";
import { expressionOf } from "./expression.ts";
import { declaredNames, nodesIn, parseSource } from "./syntax.ts";

/** The words that end the names of the template's `make…` and `print…` functions. */
const CONVERTERS: Partial<Record<ValueType["kind"], string>> = {
  list: "List",
  tree: "Tree",
  "n-ary": "Nary",
  graph: "Graph",
  "random-list": "RandomList",
};
export const TEST_TIMEOUT_MS = 120_000;

function converted(verb: "make" | "print", type: ValueType | undefined, code: string): string {
  if (!type || !isNode(innermost(type))) return code;
  if (type.kind === "array") return `${code}.map((item) => ${converted(verb, type.of, "item")})`;
  return `${verb}${CONVERTERS[type.kind]}(${code})`;
}

/** The body of a function that takes `args` as a statement prints them, and returns the answer in that form. */
function callOf(shape: Shape): string {
  const { name, params, returns, answer, style, methods } = shape;
  const made = (types: ValueType[], list = "args"): string =>
    types.map((type, index) => converted("make", type, `${list}[${index}]`)).join(", ");
  const printed = (code: string, type = returns): string => converted("print", type, code);
  const all = made(params);
  const input = `const input = [${all}] as Parameters<typeof ${name}>;`;
  const nodes = "const nodes = [];\nfor (let node = makeList(args[0]); node; node = node.next) nodes.push(node);";
  switch (style) {
    case "plain":
      return `return ${printed(`${name}(${all})`)};`;
    case "in-place":
      return `${input}\n${name}(...input);\nreturn ${printed(`input[${changedParameter(params)}]`, answer)};`;
    case "prefix":
      return `${input}\nconst count = ${name}(...input);\nreturn count > input[0].length ? count : input[0].slice(0, count);`;
    case "design": {
      const calls = methods.map((method) => {
        const call = `instance.${method.name}(${made(method.params, "list")})`;
        const result =
          method.returns.kind === "void" ? `(${call}, null)` : `structuredClone(${printed(call, method.returns)})`;
        return `${JSON.stringify(method.name)}: (${method.params.length > 0 ? "list" : ""}) => ${result}`;
      });
      return `const instance = new ${name}(${made(params, "args[1][0]")});
        const methods = { ${calls.join(",\n")} };
        return args[0].map((name, i) => (i === 0 ? null : methods[name](args[1][i])));`;
    }
    case "drain":
      return `const iterator = new ${name}(${all});\nconst items = [];\nwhile (iterator.hasNext()) items.push(iterator.next());\nreturn items;`;
    case "cycle":
      return `${nodes}\nif (args[1] >= 0) nodes.at(-1).next = nodes[args[1]];
        return ${isNode(returns) ? `nodes.indexOf(${name}(nodes[0] ?? null))` : `${name}(nodes[0] ?? null)`};`;
    case "intersection":
      return `${nodes.replace("args[0]", "args[1]")}\nconst shared = args[0] === 0 ? null : nodes[args[3]];
        const other = args[2].slice(0, shared ? args[4] : undefined).reduceRight((next, val) => ({ val, next }), shared);
        return ${name}(nodes[0] ?? null, other) === shared ? args[0] : "another node";`;
    case "node-values": {
      const linked = params.map((type, index) =>
        type.kind === "tree"
          ? index === 0
            ? "nodes[0]"
            : `nodes.find((node) => node.val === args[${index}])`
          : `args[${index}]`,
      );
      const call = `${name}(${linked.join(", ")})`;
      return `const nodes = [makeTree(args[0])];\nfor (const { left, right } of nodes) nodes.push(...[left, right].filter(Boolean));
        return ${isNode(returns) && !isNode(answer) ? `${call}?.val ?? null` : printed(call)};`;
    }
    case "delete-node":
      return `${nodes}\n${name}(nodes.find((node) => node.val === args[1]));\nreturn printList(nodes[0]);`;
    case "round-trip":
      return `return ${printed(`${name === "encode" ? "decode" : "deserialize"}(${name}(${all}))`, answer)};`;
    case "guess":
      return `Object.assign(globalThis, { guess: (number) => Math.sign(args[1] - number) });\nreturn ${name}(args[0]);`;
    case "bad-version":
      return `return ${name}((version) => version >= args[1])(args[0]);`;
  }
}

/** The oracle's `accepts`, with the declarations that it uses. */
function validatorIn(oracle: string): string {
  const statements = parseSource(oracle).program.body.flatMap((node) =>
    node.type === "ExportNamedDeclaration" ? (node.declaration ?? []) : node,
  );
  const ownNames = (node: (typeof statements)[number]): string[] =>
    node.type === "VariableDeclaration"
      ? node.declarations.flatMap((declarator) => declaredNames(declarator).slice(0, 1))
      : "id" in node && node.id?.type === "Identifier"
        ? [node.id.name]
        : [];
  const used = new Set(["accepts"]);
  for (const name of used) {
    const users = statements.filter((node) => ownNames(node).includes(name));
    for (const node of nodesIn(users)) if (node.type === "Identifier") used.add(node.name);
  }
  const needed = statements.filter((node) => ownNames(node).some((name) => used.has(name)));
  return needed.map(({ start, end }) => oracle.slice(start, end)).join("\n");
}

function rowOf({ args, expected, digest, limitMs, note }: WrittenCase): string {
  const fields = [
    `args: [${args.map(expressionOf).join(", ")}]`,
    expected && `expected: ${expressionOf(expected)}`,
    digest && `digest: "${digest}"`,
    limitMs && `cpuMs: ${limitMs}`,
  ];
  return `${note ? `// ${note.replace(/\s+/g, " ")}\n` : ""}{ ${fields.filter(Boolean).join(", ")} },`;
}

export function writeTest({ name, shape, cases, validator }: CaseTest): string | undefined {
  const types = [shape, ...shape.methods].flatMap(({ params, returns }) => [...params, returns]).map(innermost);
  if (types.some((type) => type.kind === "object" || (isNode(type) && !CONVERTERS[type.kind]))) return undefined;
  const call = callOf(shape);
  const uses = Object.values(CONVERTERS).flatMap((kind) => [`make${kind}`, `print${kind}`]);
  const any = (field: keyof WrittenCase): boolean => cases.some((row) => row[field] !== undefined);
  return render("case-test", {
    ...Object.fromEntries(uses.map((helper) => [helper, call.includes(`${helper}(`)])),
    name: JSON.stringify(name),
    rows: cases.map(rowOf),
    call,
    validator: validator !== undefined && validatorIn(validator),
    outerOrder: shape.outerOrder,
    innerOrder: shape.innerOrder,
    isOrderFree: shape.outerOrder || shape.innerOrder,
    tolerance: validator === undefined && shape.tolerance,
    hasExpected: any("expected"),
    isPartial: cases.some(({ expected }) => !expected),
    isChecked: validator !== undefined || any("expected") || any("digest"),
    copies: /^(graph|random-list)$/.test(shape.returns.kind) && shape.params[0]?.kind === shape.returns.kind,
    hasDigest: any("digest"),
    hasLimit: any("limitMs"),
    isLong: any("digest") || any("limitMs") || cases.some(({ args }) => args.some((arg) => !("value" in arg))),
    timeoutMs: TEST_TIMEOUT_MS,
  }).trim();
}
