import { type Command, type ParameterExpansionPart, parse, type Redirect, type SyntaxNode } from "unbash";
import { type Argument, literal, parseOptions, Refusal, refuse } from "./arguments.ts";
import { examineCommand, type Place, refuseUnlessHarmless } from "./commands.ts";
import { argumentOf, isNumber, nodesOf, type Variables, variablesOf } from "./words.ts";

export const MAX_COMMAND_CHARACTERS = 10_000;
const SHELLS_OWN =
  /^(PATH|CDPATH|IFS|ENV|HOME|PWD|PS\d|BASH\w*|\w*IGNORE|POSIXLY_CORRECT|S?RANDOM|OPTIND|HIST\w+|SECONDS)$/;
const NOT_FILES = ["/dev/null", "/dev/stdout", "/dev/stderr"];

/**
 * Gives the reason unless every part of a bash command is known to only read. With `checksIn`, the project's tests and
 * type check may also run in that folder: they can write, so the caller must undo their changes.
 */
export async function whyNotReadOnly(command: string, checksIn?: string): Promise<string | undefined> {
  if (!command.trim()) return "The command is empty.";
  if (command.length > MAX_COMMAND_CHARACTERS) return `The command is over ${MAX_COMMAND_CHARACTERS} characters long.`;
  try {
    const nodes = nodesOf(parse(command));
    const variables = variablesOf(nodes);
    const place: Place = { checksIn, visited: [] };
    for (const node of nodes) examine(node, variables, place);
    // In a loop, a later cd comes before an earlier command.
    if (nodes.some(({ type }) => /For|While/.test(type))) for (const node of nodes) examine(node, variables, place);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return `${error.message}.`;
    if (error instanceof RangeError) return "The command is nested too deeply.";
    throw error;
  }
}

function examine(node: SyntaxNode, variables: Variables, place: Place): void {
  switch (node.type) {
    case "Script":
      if (node.errors?.[0]) refuse(`The command cannot be parsed: ${node.errors[0].message}`);
      break;
    case "Statement":
      if (node.background) refuse("& leaves a command running in the background");
      break;
    case "Function":
    case "Coproc":
    case "Select":
      refuse(`A shell ${node.type.toLowerCase()} cannot be checked`);
      break;
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (!node.script) refuse(`${node.text} cannot be parsed`);
      break;
    case "Command":
      examineSimpleCommand(node, variables, place);
      break;
    case "Redirect":
      examineRedirect(node, variables);
      break;
    case "FileDescriptorVariable":
      refuseUnlessOwnVariable(node.name);
      break;
    case "For":
      refuseUnlessOwnVariable(node.name.value);
      break;
    case "ParameterExpansion":
      examineExpansion(node, variables);
      break;
    case "ArithmeticWord":
      refuseUnlessNumbers([node.value], variables);
      break;
    case "ArithmeticCommandExpansion":
      refuseUnlessNumbers([node.text], variables);
      break;
    case "TestBinary":
      if (/^-(eq|ne|[lg][te])$/.test(node.operator)) refuseUnlessNumbers([node.left.text, node.right.text], variables);
      break;
    case "TestUnary":
      if (node.operator === "-v") refuse("-v can run a command in an array index");
  }
}

function examineSimpleCommand(node: Command, variables: Variables, place: Place): void {
  const name = node.name?.value;
  for (const part of node.prefix) {
    if (part.type !== "Assignment" || (name === "read" && part.name === "IFS")) continue;
    if (part.index) refuse(`${part.text} can run a command in its index`);
    if (node.name) refuseUnlessHarmless(part.text);
    else refuseUnlessOwnVariable(part.name);
  }
  if (!node.name) return;
  const words = [node.name, ...node.args].map(
    (word): Argument => (word.type === "Word" ? argumentOf(word, variables) : { text: word.text, kind: "unknown" }),
  );
  if (name === "export") for (const { text } of words.slice(1)) refuseUnlessHarmless(text);
  else if (name === "read")
    parseOptions(words.slice(1), "-r -d= -n=").operands.map(literal).map(refuseUnlessOwnVariable);
  else examineCommand(words, place);
}

/** A variable that is in the environment already stays exported, so programs would see the new value. */
function refuseUnlessOwnVariable(name: string): void {
  if (!/^\w+$/.test(name) || SHELLS_OWN.test(name) || (name in process.env && name !== "_")) {
    refuse(`Setting ${name} could change what a program runs`);
  }
}

function examineRedirect({ operator, target }: Redirect, variables: Variables): void {
  const { text, kind } = target ? argumentOf(target, variables) : refuse(`${operator} has no target`);
  if (operator === "<") return;
  const isDescriptor = operator.endsWith("&") && /^(\d+|-)$/.test(text);
  if (kind !== "literal" || !(isDescriptor || NOT_FILES.includes(text))) refuse(`${operator} ${text} writes a file`);
}

function examineExpansion({ text, prefix, index, operation }: ParameterExpansionPart, variables: Variables): void {
  const assigns = operation?.type === "Default" && operation.operator.endsWith("=");
  if (prefix === "!" || assigns || operation?.type === "Transform" || operation?.type === "Unknown") {
    refuse(`${text} cannot be checked`);
  }
  if (index && !/^[@*]$/.test(index.text)) refuseUnlessNumbers([index.text], variables);
  if (operation?.type === "Slice")
    refuseUnlessNumbers([operation.offset.text, operation.length?.text ?? "0"], variables);
}

function refuseUnlessNumbers(texts: string[], variables: Variables): void {
  const other = texts.find((text) => !isNumber(text, variables));
  if (other !== undefined) refuse(`${other} is not known to be a number, and arithmetic can run commands in it`);
}
