import { type Dialect, definitionIn } from "./dialects.ts";
import { child, descendants, type SyntaxNode } from "./syntax-tree.ts";

/** Code apart from its imports and derived traits, whose order and grouping mean nothing. */
export interface Outline {
  root: SyntaxNode;
  /** One entry for each name that is imported or derived. */
  names: string[];
}

const DERIVE = /^#\[\s*derive\s*\(/;

function compact(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** `a::{b, c}` is `a::b` and `a::c`. */
function pathsIn(node: SyntaxNode): string[] {
  if (node.type === "use_list") return node.children.filter(({ type }) => !/^[{}]$/.test(type)).flatMap(pathsIn);
  const list = child(node, "list");
  if (!list) return [compact(node.text)];
  return pathsIn(list).map((rest) => `${child(node, "path")?.text ?? ""}::${rest}`.replace(/::self$/, ""));
}

function importedBy(node: SyntaxNode): string[] {
  const declaration = definitionIn(node);
  const tree = child(declaration, "argument");
  if (tree) {
    const prefix = node.text.slice(0, tree.start - node.start);
    return pathsIn(tree).map((path) => compact(prefix + path));
  }
  const specs = descendants(node).filter(({ type }) => type === "import_spec");
  return (specs.length > 0 ? specs : [node]).map(({ text }) => compact(text));
}

export function outlineOf(dialect: Dialect, root: SyntaxNode, omitted = new Set<SyntaxNode>()): Outline {
  const names: string[] = [];
  function visit(node: SyntaxNode, parent: SyntaxNode): SyntaxNode[] {
    if (omitted.has(node) || node.type === "\n") return [];
    if (dialect.isImport(node)) {
      names.push(...importedBy(node));
      return [];
    }
    if (node.type === "attribute_item" && DERIVE.test(node.text)) {
      const owner = child(definitionIn(parent), "name")?.text;
      const traits = node.text.replace(DERIVE, "").match(/[\w:]+/g) ?? [];
      names.push(...traits.map((trait) => `derive(${trait}) of ${owner}`));
      return [];
    }
    const children = node.children.flatMap((part) => visit(part, node));
    // rustfmt puts braces around a long closure or arm, and takes them off a short one.
    if (node.type === "block" && children.length === 3 && /^(closure_expression|match_arm)$/.test(parent.type))
      return children.slice(1, 2);
    return node.type === "attributed" && children.length === 1 ? children : [{ ...node, children }];
  }
  const children = omitted.has(root) ? [] : root.children.flatMap((node) => visit(node, root));
  return { root: { ...root, value: "", children }, names };
}
