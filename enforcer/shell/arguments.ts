/** One word of a command, as far as it is known before the shell expands it. */
export interface Argument {
  text: string;
  /** "operands" is any number of words, none an option. "word" is one unknown word. "unknown" is anything. */
  kind: "literal" | "operand" | "operands" | "word" | "unknown";
}

/** Throws a Refusal unless a program only reads when given these arguments. */
export type Rule = (args: Argument[]) => void;

export class Refusal extends Error {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export function literal(arg: Argument): string {
  return arg.kind === "literal" ? arg.text : refuse(`${arg.text} is known only when it runs; write it out`);
}

export function refuseIfCouldBeOption(arg: Argument): void {
  if (arg.kind === "word" || arg.kind === "unknown") {
    refuse(`${arg.text} could expand to an option; write it out, or put -- or ./ before it`);
  }
}

/** Allows all options but those `refused`, in any spelling. `valued` has the short options that take a value. */
export function allBut(refused: string, valued = ""): Rule {
  const names = refused.split(" ");
  return (args) => {
    let optionsEnded = false;
    for (const [index, arg] of args.entries()) {
      const previous = /^-(\w)$/.exec(args[index - 1]?.text ?? "")?.[1];
      const isValue = arg.kind === "word" && previous !== undefined && valued.includes(previous);
      if (!optionsEnded && !isValue) refuseIfCouldBeOption(arg);
      if (arg.kind !== "literal") continue;
      // Words after "--" are still examined, since it may have been the value of an option.
      if (arg.text === "--") optionsEnded = true;
      else if (namesIn(arg.text, valued).some((name) => names.some((full) => abbreviates(name, full)))) {
        refuse(`${arg.text} can write or run another program`);
      }
    }
  };
}

function abbreviates(name: string, full: string): boolean {
  return name.startsWith("--") ? full.startsWith(name) : name === full;
}

function namesIn(word: string, valued: string): string[] {
  if (word.startsWith("--")) return word.split("=", 1);
  if (!word.startsWith("-")) return [];
  const letters = [...word.slice(1)];
  const last = letters.findIndex((letter) => valued.includes(letter));
  return letters.slice(0, last < 0 ? undefined : last + 1).map((letter) => `-${letter}`);
}

export interface Parsed {
  operands: Argument[];
  has(names: string): boolean;
  values(names: string): Argument[];
}

/**
 * Reads arguments as getopt does, and refuses options that `known` does not list: "-n --quiet -e= --color?" has two
 * switches, an option with a value, and one whose value can only be joined to it.
 */
export function parseOptions(args: Argument[], known: string, until?: "first operand"): Parsed {
  const forms = new Set(known.split(/\s+/));
  const found: { name: string; value?: Argument }[] = [];
  const operands: Argument[] = [];
  const rest = [...args];

  /** Says whether the option took `joined` as its value. */
  function take(name: string, joined: string | undefined): boolean {
    if (forms.has(name)) {
      found.push({ name });
      return false;
    }
    if (!forms.has(`${name}=`) && !forms.has(`${name}?`)) refuse(`${name} is not known to only read`);
    const next = joined === undefined && forms.has(`${name}=`) ? rest.shift() : undefined;
    if (next?.kind === "unknown" || next?.kind === "operands") literal(next);
    found.push({ name, value: next ?? { text: joined ?? "", kind: "literal" } });
    return true;
  }

  for (let arg = rest.shift(); arg; arg = rest.shift()) {
    refuseIfCouldBeOption(arg);
    const { text } = arg;
    if (arg.kind !== "literal" || !/^-./.test(text)) operands.push(arg, ...(until ? rest.splice(0) : []));
    else if (text === "--") operands.push(...rest.splice(0));
    else if (text.startsWith("--")) take(text.replace(/=.*/s, ""), /=(.*)/s.exec(text)?.[1]);
    else if (forms.has(text)) found.push({ name: text });
    else [...text.slice(1)].some((letter, index) => take(`-${letter}`, text.slice(index + 2) || undefined));
  }
  const named = (names: string): typeof found => found.filter(({ name }) => names.split(" ").includes(name));
  return {
    operands,
    has: (names) => named(names).length > 0,
    values: (names) => named(names).flatMap(({ value }) => value ?? []),
  };
}

export const anyArguments: Rule = () => {};

/** The same rule for each of several names. */
export function each(names: string, rule: Rule): [string, Rule][] {
  return names.split(/\s+/).map((name) => [name, rule]);
}

/** Hands the arguments after the first to the rule that the first names. */
export function subcommands(rules: [string, Rule][], bare: "reads" | "writes"): Rule {
  const byName = new Map(rules);
  return ([first, ...rest]) => {
    if (!first) return bare === "reads" ? undefined : refuse("it needs a subcommand that only reads");
    const rule = byName.get(literal(first)) ?? refuse(`${first.text} is not known to only read`);
    rule(rest);
  };
}
