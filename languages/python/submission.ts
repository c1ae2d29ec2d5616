import { definitionIn } from "../../enforcer/source/dialects.ts";
import { child, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";

/** LeetCode refuses an answer that is made of a copy of its node class, and it runs the file as `__main__`. */
function isLeftOut(statement: SyntaxNode): boolean {
  const definition = definitionIn(statement);
  if (definition.type === "class_definition") return /^(List|Tree)Node$/.test(child(definition, "name")?.text ?? "");
  if (statement.type === "if_statement")
    return /^__name__\s*==\s*["']__main__["']$/.test(child(statement, "condition")?.text ?? "");
  return child(statement, "module_name")?.text === "leetcode_support";
}

export function submissionText(source: string, root: SyntaxNode): string {
  const text = root.children
    .filter(isLeftOut)
    .reduceRight((code, { start, end }) => code.slice(0, start) + code.slice(end).trimStart(), source);
  return `${text.trim()}\n`;
}
