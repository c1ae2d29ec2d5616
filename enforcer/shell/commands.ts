import { type Argument, literal, parseOptions, Refusal, refuse, refuseIfCouldBeOption } from "./arguments.ts";
import { isCheck, refuseOutside } from "./checks.ts";
import { PROGRAMS } from "./programs.ts";

export interface Place {
  /** The folder in which tests may run, if there is one. */
  checksIn: string | undefined;
  /** Where the script's `cd` commands lead. */
  visited: Argument[];
}

const HARMLESS_ENVIRONMENT =
  /^((LC_\w+|LANG|TZ|NO_COLOR|FORCE_COLOR|CI|COLUMNS|TERM|GIT_OPTIONAL_LOCKS|PYTHONDONTWRITEBYTECODE)=[\w./+:-]*|(GIT_)?PAGER=(cat)?)$/;
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/bin\//;
const FIND_WRITERS = /^-(delete|ok|okdir|fls|fprint[0f]?)$/;
const FIND_VALUED = /^-(i?name|i?path|i?regex|newer|type|maxdepth|mindepth|mtime|mmin|size)$/;

export function refuseUnlessHarmless(assignment: string): void {
  if (!HARMLESS_ENVIRONMENT.test(assignment)) refuse(`${assignment} could change what a program runs`);
}

/** Throws a Refusal unless the command, and any command that it starts, only reads. */
export function examineCommand(words: Argument[], place: Place): void {
  const [first, ...args] = words;
  if (!first) return;
  const name = literal(first).replace(SYSTEM_FOLDER, "");
  const rule = PROGRAMS.get(name);
  const started = STARTERS.get(name);
  let inner: Argument[][] = [];
  try {
    if (name === "cd" || name === "pushd") place.visited.push(args.at(-1) ?? { text: "~", kind: "operand" });
    if (isCheck(words, place.checksIn)) for (const path of place.visited) refuseOutside(place.checksIn ?? "", path);
    else if (started) inner = started(args);
    else if (rule) rule(args);
    else refuse("it is not a program known to only read");
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${name}: ${error.message}`) : error;
  }
  // -execdir runs its command in other folders.
  for (const command of inner) examineCommand(command, name === "find" ? { ...place, checksIn: undefined } : place);
}

function find(args: Argument[]): Argument[][] {
  const commands: Argument[][] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg; arg = rest.shift()) {
    refuseIfCouldBeOption(arg);
    if (FIND_WRITERS.test(arg.text)) refuse(`${arg.text} can write or run another program`);
    if (FIND_VALUED.test(arg.text) && rest[0]?.kind === "word") rest.shift();
    if (arg.text !== "-exec" && arg.text !== "-execdir") continue;
    const end = rest.findIndex(({ text }, index) => text === ";" || (text === "+" && rest[index - 1]?.text === "{}"));
    const command = rest.splice(0, end < 0 ? rest.length : end);
    for (const word of command) refuseIfCouldBeOption(word);
    commands.push(command.map((word) => (word.text.includes("{}") ? withFoundPath(word) : word)));
  }
  return commands;
}

function withFoundPath({ text }: Argument): Argument {
  return { text, kind: text.startsWith("-") ? "unknown" : "operands" };
}

function xargs(args: Argument[]): Argument[][] {
  const options = "-0 --null -r --no-run-if-empty -t -n= -L= -P= -d= -I=";
  const { operands, values } = parseOptions(args, options, "first operand");
  const marks = values("-I").map(literal);
  const filled = operands.map(
    (word): Argument => (marks.some((mark) => word.text.includes(mark)) ? { ...word, kind: "unknown" } : word),
  );
  return operands.length > 0 ? [[...filled, { text: "the input of xargs", kind: "unknown" }]] : [];
}

function env(args: Argument[]): Argument[][] {
  const { operands } = parseOptions(args, "-0", "first operand");
  while (operands[0] && literal(operands[0]).includes("=")) refuseUnlessHarmless(operands.shift()?.text ?? "");
  return [operands];
}

function command(args: Argument[]): Argument[][] {
  const { operands, has } = parseOptions(args, "-v -V", "first operand");
  return has("-v -V") ? [] : [operands];
}

function timeout(args: Argument[]): Argument[][] {
  const [duration, ...rest] = parseOptions(args, "-k= -s= --foreground", "first operand").operands;
  if (duration) literal(duration);
  return [rest];
}

/** Programs that start others, and the commands that they would start. */
const STARTERS = new Map(Object.entries({ find, xargs, env, command, timeout }));
