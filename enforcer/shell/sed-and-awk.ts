import { type Argument, literal, parseOptions, refuse } from "./arguments.ts";

const SED_OPTIONS = `-n --quiet --silent -E -r --regexp-extended -s --separate -u --unbuffered -z --null-data --posix
  --sandbox -e= --expression= -l= --line-length= --version --help`;

/** A first "^" or "]" must be taken as such, or a script could be read in exponentially many ways. */
const BRACKETS = String.raw`\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:\w+:\]|(?!\[[:.=])[^\]\n])*\]`;
const pattern = (end: string): string => String.raw`(?:\\.|${BRACKETS}|(?!${end})[^\\[\n])*${end}`;
const replacement = (end: string): string => String.raw`(?:\\[^]|(?!${end})[^\\\n])*${end}`;
const address = (name: string): string =>
  String.raw`(?:\d+(?:~\d+)?|[+~]\d+|\$|(?:/${pattern("/")}|\\(?<${name}>[^\\\n])${pattern(`\\k<${name}>`)})[IM]*)`;
const ADDRESSES = String.raw`^(?:${address("from")}(?:\s*,\s*${address("to")})?)?[ \t!]*`;
/** Every sed command except w, W and e, and every flag of s except w and e. */
const SED_READERS = [
  "[{}=dDFgGhHnNpPxz]",
  String.raw`[lqQ] ?\d*`,
  String.raw`[:btT][ \t]*\w*(?=[\s;}]|$)`,
  String.raw`[#rR][^\n]*`,
  String.raw`[aic](?:\\\n)?(?:\\[^\n]|[^\\\n])*(?=\n|$)`,
  String.raw`s(?<s>[^\\\n[])${pattern("\\k<s>")}${replacement("\\k<s>")}[gpiImM\d]*(?=[ \t]*(?:[;}\n#]|$))`,
  String.raw`y(?<y>[^\\\n[])${replacement("\\k<y>")}${replacement("\\k<y>")}`,
];
const SED_COMMAND = new RegExp(String.raw`${ADDRESSES}(?:${SED_READERS.join("|")})[\s;]*`);

export function sed(args: Argument[]): void {
  const { operands, values } = parseOptions(args, SED_OPTIONS);
  const scripts = values("-e --expression");
  let rest = (scripts.length > 0 ? scripts : operands.slice(0, 1)).map(literal).join("\n").trimStart();
  while (rest) {
    const command = SED_COMMAND.exec(rest) ?? refuse(`the script is not known to only read at "${rest.slice(0, 30)}"`);
    rest = rest.slice(command[0].length);
  }
}

const AWK_STRING = /^"(?:\\.|[^"\\\n])*"/;
const AWK_PATTERN = /^\/(?:\\.|\[[^\]/\n]*\]|[^/\\[\n])*\//;
const AWK_TOKEN = /^(?:#.*|\\\n|\w+|\|\||\+\+|--|[\s\S])/;

export function awk(args: Argument[]): void {
  const [program] = parseOptions(args, "-F= -v= --version", "first operand").operands;
  let printDepth: number | undefined;
  let depth = 0;
  let previous = "";
  for (const token of awkTokens(program ? literal(program) : "")) {
    if (token === "system" || token === "|" || token === "@") refuse(`${token} in the program can run another program`);
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (token === "print" || token === "printf") printDepth = depth;
    // Elsewhere, and inside parentheses, ">" compares.
    if (token === ">" && printDepth === depth) refuse("> after print writes a file");
    const endsLine = token === "\n" && /^[\w")\]]/.test(previous);
    if (token === ";" || token === "}" || endsLine) printDepth = undefined;
    previous = token;
  }
}

function awkTokens(program: string): string[] {
  const tokens: string[] = [];
  for (let rest = program; rest; ) {
    const previous = tokens.at(-1) ?? "";
    const followsValue = /^([\w.")\]]|\/.|\+\+|--)/.test(previous) && !/^(printf?|return|else|do|case)$/.test(previous);
    // Here awks differ on whether "/" divides or opens a pattern, and so on which later text is a string.
    if (rest[0] === "/" && /^(\)|\+\+|--|length|getline|in|exit)$/.test(previous) && /^\/.*["#].*\//.test(rest)) {
      if (/system|[|>@]/.test(rest)) refuse("a / in the program can be read in two ways");
    }
    const form = rest[0] === '"' ? AWK_STRING : rest[0] === "/" && !followsValue ? AWK_PATTERN : AWK_TOKEN;
    const token = form.exec(rest)?.[0] ?? refuse(`the program cannot be read at "${rest.slice(0, 30)}"`);
    if (!/^([ \t\r#]|\\\n)/.test(token)) tokens.push(token);
    rest = rest.slice(token.length);
  }
  return tokens;
}
