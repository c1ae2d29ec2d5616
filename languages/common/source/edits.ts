// Small changes to a solution, of the kinds that people make by mistake. One that does not compile only costs time.
import { child, descendants, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { type Edit, OPERATORS } from "../mutants.ts";
import { numberIn } from "./literals.ts";
import { isName, namesIn, type Syntax } from "./syntax.ts";

/** LeetCode's classes and a driver are no part of the solution. */
const PROVIDED = /^(ListNode|TreeNode|NestedInteger|main)$/;
const NODE_FIELDS = /^(val|next|prev|left|right|random|child|children|neighbors|isLeaf|(top|bottom)(Left|Right))$/;
const NOT_CODE =
  /^(type|type_arguments|template_argument_list|template_parameter_list|decorator|modifiers|switch_label|case_pattern|static_assert_declaration|preproc_\w*def)$/;
const BINARY =
  /^(binary_\w+|(boolean|comparison)_operator|augmented_assignment|assignment_expression|update_expression)$/;
const LOOP = /^(while|do|for|enhanced_for)_statement$/;
const TEXT_CALLS = ["substr", "substring", "to_string", "toString", "valueOf", "string", "repeat", "join"];
const ITERATOR_CALLS = ["begin", "end", "rbegin", "rend", "lower_bound", "upper_bound"];

/** A node with those around it, innermost first. */
type Path = [SyntaxNode, ...SyntaxNode[]];

function isProvided(syntax: Syntax, node: SyntaxNode): boolean {
  return syntax.definitions(node).some(({ kind, name, body }) => {
    if (kind !== "class" || name !== "Node") return kind !== "variable" && PROVIDED.test(name);
    // A solution's own `Node`, of a trie say, has other fields.
    const fields = descendants(body).filter((one) => /^field_declaration$|^expression_statement$/.test(one.type));
    return fields.flatMap(syntax.definitions).every((field) => NODE_FIELDS.test(field.name));
  });
}

function pathsIn(syntax: Syntax, path: Path): Path[] {
  const [node, parent] = path;
  const isDriver = node.type === "if_statement" && namesIn(child(node, "condition")).includes("__name__");
  const isFixed = node.field === "size" || (parent?.type === "case_statement" && node.field === "value");
  if (NOT_CODE.test(node.type) || syntax.dialect.isImport(node) || isDriver || isFixed || isProvided(syntax, node))
    return [];
  return [path, ...node.children.flatMap((part) => pathsIn(syntax, [part, ...path]))];
}

function replace({ start, end }: SyntaxNode, ...texts: string[]): Edit[] {
  return texts.map((text) => ({ start, end, text }));
}

function conditionOf(node: SyntaxNode): SyntaxNode | undefined {
  const condition = child(node, "condition");
  return condition?.type === "condition_clause" ? child(condition, "value") : condition;
}

function numberEdits(node: SyntaxNode): Edit[] {
  const parts = numberIn(node);
  if (!parts) return [];
  const { number, isWhole, suffix } = parts;
  const fits = (value: number): boolean =>
    Math.abs(value) < 2 ** 31 || !isWhole || suffix !== "" || (Math.abs(number) > 2 ** 31 && !/^-?0/.test(node.text));
  const texts = [number + 1, number - 1, ...(number < 0 ? [-number] : [])].filter(fits).map((value) => {
    const text = `${value}${!isWhole && Number.isInteger(value) ? ".0" : ""}${suffix.replaceAll("l", "L")}`;
    return value < 0 ? `(${text})` : text;
  });
  return replace(node, ...texts);
}

class Editor {
  private readonly syntax: Syntax;
  private readonly source: string;
  /** Variables and functions whose type has text in it. */
  private readonly texts: Set<string>;
  /** For each name, the statement that first sets it, where a program fails without that. */
  private readonly firstSettings = new Set<SyntaxNode>();

  constructor(syntax: Syntax, source: string, root: SyntaxNode) {
    this.syntax = syntax;
    this.source = source;
    const nodes = descendants(root);
    const typed = nodes.filter((node) => /^(std::)?string\b/i.test(child(node, "type")?.text ?? ""));
    this.texts = new Set(
      typed.flatMap((node) => [
        ...syntax.definitions(node).map(({ name }) => name),
        ...namesIn(child(node, "name") ?? child(node, "declarator")).slice(0, 1),
      ]),
    );
    for (const scope of nodes.filter(({ type }) => syntax.dialect.functions.includes(type))) this.findSettings(scope);
  }

  private findSettings(scope: SyntaxNode): void {
    const seen = new Set<string>();
    const unset = new Set<string>();
    const own = (node: SyntaxNode): SyntaxNode[] =>
      node.children.flatMap((part) => (part.type === scope.type ? [] : [part, ...own(part)]));
    for (const node of own(scope)) {
      const defined = this.syntax.definitions(node).filter(({ kind }) => kind === "variable");
      for (const { name, value } of defined) if (!value) unset.add(name);
      const assignment = node.type === "expression_statement" ? node.children[0] : undefined;
      const isPlain = assignment?.children.some(({ type }) => type === "=");
      const target = isPlain ? child(assignment, "left") : undefined;
      const names = target?.type === "tuple" ? target.children : target ? [target] : [];
      const isFirst = ({ value }: SyntaxNode): boolean =>
        this.syntax.isIndented ? !seen.has(value) : unset.has(value);
      if (names.filter(isName).some(isFirst)) this.firstSettings.add(node);
      if (isName(node)) seen.add(node.value);
    }
  }

  /** Whether an operand is text, an iterator or a stream, on which most operators do not compile. */
  private isNoNumber(node: SyntaxNode | undefined): boolean {
    if (!node) return false;
    const { name = isName(node) ? node.value : "" } = this.syntax.call(node) ?? {};
    if (node.type === "binary_expression") return node.children.some((part) => this.isNoNumber(part));
    if (node.type === "array_access") return this.isNoNumber(child(node, "array"));
    return (
      (node.type === "string" && !node.text.startsWith("'")) ||
      this.texts.has(name) ||
      /^c(out|err|in)$/.test(name) ||
      (!isName(node) && [...TEXT_CALLS, ...ITERATOR_CALLS].includes(name))
    );
  }

  private operatorEdits(node: SyntaxNode): Edit[] {
    const [left, right] = [child(node, "left"), child(node, "right")];
    const isOdd = !this.syntax.isIndented && (this.isNoNumber(left) || this.isNoNumber(right));
    return node.children.flatMap((operator) => {
      const { type } = operator;
      if (!Object.hasOwn(OPERATORS, type) || (isOdd && /^([+-]=?|<<|>>)$/.test(type))) return [];
      // `a+-1` must not become `a--1`.
      const texts = (OPERATORS[type] ?? []).map((text) => (text === this.source[operator.end] ? `${text} ` : text));
      const sides = /^(&&|\|\||and|or)$/.test(type) ? [left, right] : type === "%" ? [left] : [];
      // A node that was regrouped has no text of its own to replace.
      const halves = this.source.startsWith(node.text, node.start) ? sides.map((side) => `(${side?.text})`) : [];
      return [...replace(operator, ...texts), ...replace(node, ...halves)];
    });
  }

  private removal([node, ...around]: Path): Edit[] {
    const loop = around.find(({ type }) => LOOP.test(type));
    // Nothing after an endless loop can be reached without its `break`.
    const isEndless = loop && !loop.type.startsWith("enhanced") && (conditionOf(loop)?.type ?? "true") === "true";
    if (node.type === "break_statement" && isEndless && !this.syntax.isIndented) return [];
    const isInert = node.type === "expression_statement" && /^(string|ellipsis|)$/.test(node.children[0]?.type ?? "");
    if (isInert || this.firstSettings.has(node) || around[0]?.type === "switch_rule") return [];
    return replace(node, this.syntax.isIndented ? "pass" : ";");
  }

  private callEdits(node: SyntaxNode): Edit[] {
    const { confusions, call } = this.syntax;
    const { name = "", callee = node, args = [] } = call(node) ?? {};
    if (Object.hasOwn(confusions, name)) return replace(callee, confusions[name] as string);
    return name === "abs" && args[0] ? replace(node, `(${args[0].text})`) : [];
  }

  editsOf(path: Path): Edit[] {
    const [node, parent, outer] = path;
    const { type, children } = node;
    const truths = this.syntax.isIndented ? ["True", "False"] : ["true", "false"];
    if (BINARY.test(type)) return this.operatorEdits(node);
    if (type === "number") return numberEdits(node);
    if (/^(expression|break|continue)_statement$/.test(type)) return this.removal(path);
    if (/^(unary_\w+|not_operator)$/.test(type))
      return children[0]?.type === "+" ? [] : replace(node, `(${children[1]?.text})`);
    if (/^(if_statement|elif_clause|(conditional|ternary)_expression)$/.test(type)) {
      const condition = conditionOf(node) ?? children[2];
      const declares = descendants(condition).some((one) => /^(declaration|instanceof_expression)$/.test(one.type));
      return condition && !declares ? replace(condition, ...truths) : [];
    }
    if (type === "true" || type === "false") {
      const isLoopCondition = [parent, outer].some((one) => one && LOOP.test(one.type) && conditionOf(one) === node);
      return isLoopCondition ? [] : replace(node, truths[type === "true" ? 1 : 0] as string);
    }
    const isExtreme = node.field !== "attribute" && node.field !== "left" && this.syntax.extremes.test(node.text);
    return isExtreme && !type.endsWith("list") ? replace(node, "0") : this.callEdits(node);
  }
}

export function editsIn(syntax: Syntax, source: string, root: SyntaxNode): Edit[] {
  const editor = new Editor(syntax, source, root);
  return pathsIn(syntax, [root]).flatMap((path) => editor.editsOf(path));
}
