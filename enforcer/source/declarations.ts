// Tells a declaration that only lets a test compile from code that does something, in Go, Java and Rust.
import { definitionIn } from "./dialects.ts";
import { child, descendants, type SyntaxNode } from "./syntax-tree.ts";

function oneOf(...patterns: string[]): RegExp {
  return new RegExp(`^(${patterns.join("|")})$`);
}

const GENERICS = "(<[^()]*>)?";
const NAME = String.raw`[\w.:]*${GENERICS}[\w.:]*`;
/** Matched against an expression without its white space. */
const ZERO = oneOf(
  String.raw`0(\.0*)?_?([dDfFlL]|[fiu](\d+|size))?|false|nil|null|None|iota|Self|self|this|'\\0'|\(\)|(vec!)?\[\]`,
  String.raw`${NAME}(::new|::default|\.of|\.empty\w*)\(\)|${NAME}\.ZERO|${NAME}PhantomData`,
  String.raw`new${NAME}(\(\)|\[0\]|\[\]\{\})|\*?new\(${NAME}\)`,
  String.raw`(errors\.New|fmt\.Errorf)\("[^"]*"\)`,
);
const EMPTY_STRING = /^""(\.(to_string|to_owned|into)\(\))?$/;
const PANIC = /^((std|core)::)?(panic|todo|unimplemented|unreachable)\b/;
const PUNCTUATION = /^([{}[\]:;&=\n]|return)$/;
/** These do nothing beyond what their parts do. */
const GROUP = oneOf(
  "block|statement_list|constructor_body|expression_statement|return_statement|return_expression",
  "expression_list|tuple_expression|literal_value|literal_element|field_initializer_list|arguments|argument_list",
);
const RUNS_CODE = /call_expression|invocation|creation_expression|block|lambda|closure|func_literal|^(if|match)$/;

/** Whether a function's body, or a value, is empty, fails at once or gives a zero value. */
function isInert(node: SyntaxNode | undefined): boolean {
  if (!node || PUNCTUATION.test(node.type)) return true;
  const { type, text, children } = node;
  const last = children.at(-1);
  const hasPlainArguments = (call: SyntaxNode | undefined): boolean =>
    !call?.children.flatMap(descendants).some((part) => RUNS_CODE.test(part.type));
  if (GROUP.test(type)) return children.every(isInert);
  if (EMPTY_STRING.test(text) || ZERO.test(text.replace(/\s/g, ""))) return true;
  switch (type) {
    case "throw_statement":
      return hasPlainArguments(last);
    case "explicit_constructor_invocation":
      return text.startsWith("super") && hasPlainArguments(node);
    case "macro_invocation":
    case "call_expression":
      return PANIC.test(text) ? hasPlainArguments(node) : /^Ok\(/.test(text) && isInert(last);
    case "composite_literal":
    case "struct_expression":
    case "keyed_element":
    case "field_initializer":
      return isInert(last);
    case "unary_expression":
    case "reference_expression":
      return text.startsWith("&") && isInert(last);
    case "var_declaration":
      return isDeclaration(node);
    default:
      // Silences the warning about an unused parameter.
      return /^(let )?_ = \w+;?$/.test(text);
  }
}

/** Go returns the zero value of a type parameter through a variable. */
function isInertBody(body: SyntaxNode | undefined): boolean {
  return isInert(body) || /^\{\s*var (\w+) [\w.*[\]]+[\s;]+return \1(, (nil|false))?\s*\}$/.test(body?.text ?? "");
}

const FUNCTION = /^(function_item|(function|method|(compact_)?constructor)_declaration)$/;
const HAS_MEMBERS = /^((mod|impl|trait)_item|(class|interface|enum|record|annotation_type)_declaration)$/;
const HAS_VALUE = /^((const|static)_item|(const|var)_spec|variable_declarator)$/;
const LIST = /^((const|var)_declaration|var_spec_list|enum_body_declarations)$/;
const HAS_NO_CODE = oneOf(
  "package_clause|package_declaration|type_declaration|type_spec|type_alias|method_elem|method_spec|const|var",
  "(struct|enum|union|type|function_signature)_item|associated_type|enum_variant|annotation_type_element_declaration",
);

function isDeclaration(attributed: SyntaxNode): boolean {
  const node = definitionIn(attributed);
  const { type, children } = node;
  const body = child(node, "body");
  if (FUNCTION.test(type)) return isInertBody(body);
  if (HAS_MEMBERS.test(type)) return body?.children.every(isDeclaration) ?? true;
  if (HAS_VALUE.test(type)) return isInert(child(node, "value"));
  if (LIST.test(type)) return children.every(isDeclaration);
  if (type === "enum_constant") return !body && isInert(child(node, "arguments"));
  if (/^(field|constant)_declaration$/.test(type))
    return children.filter(({ field }) => field === "declarator").every(isDeclaration);
  return HAS_NO_CODE.test(type) || PUNCTUATION.test(type);
}

const HOLDS_DECLARATIONS = oneOf(
  "source_file|program|(field_)?declaration_list|enum_variant_list|interface_type|(const|var|type)_declaration",
  "var_spec_list|(class|interface|enum|annotation_type)_body|enum_body_declarations",
);

/** Whether `added` is a stub, as a new part of the existing `parent`. */
export function isStub(added: SyntaxNode, parent: SyntaxNode): boolean {
  // In Rust, a new field or variant does not compile until each literal and each `match` has it too.
  if (parent.type === "field_initializer_list") return isInert(added);
  if (parent.type === "match_block") {
    const value = child(added, "value");
    return PANIC.test(value?.text ?? "") && isInert(value);
  }
  return HOLDS_DECLARATIONS.test(parent.type) && isDeclaration(added);
}
