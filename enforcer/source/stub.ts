import { dialectOf } from "./dialects.ts";
import { child, descendants, parserFor, type SyntaxNode } from "./syntax-tree.ts";

export interface Stub {
  /** The source with every function made to fail at once. */
  source: string;
  functions: string[];
  /** The constants, classes and types that it declares, which a test can check without calling a function. */
  values: string[];
}

/** Undefined for a file in no known language. */
export async function stubOfSource(path: string, source: string): Promise<Stub | undefined> {
  const dialect = dialectOf(path);
  if (!dialect) return undefined;
  const { functions, isImport, title, failing } = dialect;
  const stub: Stub = { source, functions: [], values: [] };
  const bodies: SyntaxNode[] = [];

  function visit(node: SyntaxNode): void {
    if (isImport(node) || (node.type === "attributed" && title(node))) return;
    const isFunction = functions.includes(node.type);
    const name = child(node, "name") ?? child(node, "left");
    const value = child(node, "value") ?? child(node, "right");
    const names = isFunction || functions.includes(value?.type ?? "") ? stub.functions : stub.values;
    if (name) names.push(descendants(name).at(-1)?.text ?? "");
    const body = isFunction ? child(node, "body") : undefined;
    if (body) bodies.push(body);
    if (!isFunction) node.children.forEach(visit);
  }

  visit((await parserFor(dialect))(source, functions).root);
  stub.source = bodies.reduceRight(
    (text, body) => text.slice(0, body.start) + failing(body) + text.slice(body.end),
    source,
  );
  return stub;
}
