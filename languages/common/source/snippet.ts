import { descendants, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import type { Snippet } from "../../language.ts";
import type { Signature } from "../../signature.ts";
import { indented } from "./layout.ts";
import { type Definition, definitionsIn, isName, itemsOf, namesIn, type Reader } from "./syntax.ts";

const CONTROL = /^((if|for|enhanced_for|while|do|switch|match|try)_statement|switch_expression|for_range_loop)$/;

/** False for a signature with an empty body. */
function isImplemented({ kind, body }: Definition, reader: Reader): boolean {
  if (kind === "class") return definitionsIn(reader, body).some((member) => isImplemented(member, reader));
  return itemsOf(body).some(({ text }) => !/^(pass|\.\.\.)$/.test(text));
}

/** Where variables need no declaration, `nums = [2, 7]` is how a statement gives an input, and a trace its state. */
function declares({ kind, value }: Definition, { isIndented }: Reader): boolean {
  if (kind !== "variable" || !isIndented) return true;
  return value !== undefined && !isName(value) && value.type !== "assignment" && namesIn(value).length > 0;
}

export function readSnippet(reader: Reader, source: string, { name, params }: Signature): Snippet {
  const { root, errorLine } = reader.parse(indented(reader, source, "", /^\s*?([ \t]*)\S/.exec(source)?.[1]));
  if (errorLine !== undefined) return { hasLogic: false, isSolution: false };
  const isLogic = (statement: SyntaxNode): boolean =>
    CONTROL.test(statement.type) ||
    reader.definitions(statement).some((one) => declares(one, reader)) ||
    descendants(statement).some(({ type }) => type === "for_in_clause");
  const defines = definitionsIn(reader, root).some((one) => one.name === name && isImplemented(one, reader));
  const usesParameter = namesIn(root).some((used) => params.some((one) => one.name === used));
  const returns = root.children.some(({ type }) => type === "return_statement");
  return { hasLogic: root.children.some(isLogic), isSolution: defines || (usesParameter && returns) };
}
