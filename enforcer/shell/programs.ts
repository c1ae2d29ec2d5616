import {
  type Argument,
  allBut,
  anyArguments,
  each,
  literal,
  parseOptions,
  type Rule,
  refuse,
  subcommands,
} from "./arguments.ts";
import { git } from "./git.ts";
import { curl, wget } from "./network.ts";
import { awk, sed } from "./sed-and-awk.ts";

/** No option of these writes a file or runs a program. */
const ALWAYS_READ = `: b2sum basename break cal cat cd cksum cmp column comm continue cut df diff dirname du echo egrep
  exit expand expr eza false fgrep fmt fold grep groups head hexdump id join jq ls md5sum nl nproc od paste popd
  printenv ps pushd pwd readlink realpath rev seq sha1sum sha256sum sha512sum shasum sleep stat strings tac tail tr
  true type uname unexpand uptime wc whereis which whoami zcat`;

/** For a program whose operand after the first is the file that it writes. */
function oneInput(options: string): Rule {
  return (args) => {
    const [input, output] = parseOptions(args, options).operands;
    if (input?.kind === "operands" || input?.kind === "unknown") literal(input);
    if (output) refuse(`it would write ${output.text}`);
  };
}

function date(args: Argument[]): void {
  const { operands } = parseOptions(args, "-u --utc -R -I? --iso-8601? --rfc-3339= -d= --date= -r= --reference=");
  if (operands.some((operand) => !literal(operand).startsWith("+"))) refuse("it would set the clock");
}

function test(args: Argument[]): void {
  if (args.some(({ text }) => text === "-v" || text === "-R")) refuse("-v can run a command in an array index");
}

function printf([format]: Argument[]): void {
  if (format && /^-v|%[^a-z%]*n/i.test(literal(format))) refuse("it would set a variable");
}

function set(args: Argument[]): void {
  const other = args.map(literal).find((word) => !/^([-+][euxo]+|pipefail|errexit|nounset)$/.test(word));
  if (other) refuse(`${other} changes how commands are read`);
}

function packageManager(args: Argument[]): void {
  const options = "--prefix= -C= --dir= --cwd= -w= --workspace= --filter= -g --global --json -v --version";
  const { operands, has } = parseOptions(args, options, "first operand");
  const reads = allBut("--fix --logs-dir --cache");
  const audit: Rule = (rest) => {
    if (rest.map(literal).includes("fix")) refuse("audit fix installs packages");
    reads(rest);
  };
  const rules: [string, Rule][] = [
    ...each("explain info list ls outdated query search view why root", reads),
    ["audit", audit],
    ...each("config pkg", subcommands(each("get list", reads), "writes")),
  ];
  subcommands(rules, has("-v --version") ? "reads" : "writes")(operands);
}

function versionOnly(...spellings: string[]): Rule {
  return (args) => {
    if (args.length !== 1 || !spellings.includes(literal(args[0] as Argument))) {
      refuse(`it runs code that cannot be checked; only ${spellings[0]} is allowed`);
    }
  };
}

const pip = subcommands(each("list show freeze check --version", allBut("--log --log-file --python")), "reads");

function python(args: Argument[]): void {
  if (args[0]?.text === "-m" && args[1]?.text === "pip") pip(args.slice(2));
  else versionOnly("--version", "-V")(args);
}

function only(options: string): Rule {
  return (args) => {
    const [operand] = parseOptions(args, options).operands;
    if (operand) refuse(`${operand.text} is not known to only read`);
  };
}

/** What each known program may be given. Programs that run another are in commands.ts. */
export const PROGRAMS = new Map<string, Rule>([
  ...each(ALWAYS_READ, anyArguments),
  ...each("test [", test),
  ...each("awk gawk mawk", awk),
  ...each("npm pnpm yarn", packageManager),
  ...each("python python3", python),
  ...each("pip pip3", pip),
  ...each("node tsc cargo rustc ruby deno bun make gcc bash", versionOnly("--version")),
  ...each("fd fdfind", allBut("-x -X --exec --exec-batch", "etEdSjc")),
  ...each("less more", (args) => void parseOptions(args, "-N -S -R -F -X").operands.map(refusePagerCommand)),
  ["node", versionOnly("--version", "-v")],
  ["go", versionOnly("version")],
  ["bat", (args) => void parseOptions(args, "-n --number -p --plain -A -r= --line-range= -l= --style= --color=")],
  ["base64", allBut("-o --output", "w")],
  ["curl", curl],
  ["date", date],
  ["file", allBut("-C --compile", "mfFeP")],
  ["git", git],
  ["hostname", only("-s -f")],
  ["printf", printf],
  ["rg", allBut("--pre --hostname-bin", "efgtTABCmMrjdE")],
  ["sed", sed],
  ["set", set],
  ["sort", allBut("-o --output --compress-program", "ktST")],
  ["tee", (args) => only("-a")(args.filter(({ text }) => text !== "/dev/null"))],
  ["tree", allBut("-o -R")],
  ["uniq", oneInput("-c --count -d --repeated -D -u --unique -i --ignore-case -z -f= -s= -w=")],
  ["wget", wget],
  ["xxd", oneInput("-a -b -i -p -r -u -c= -g= -l= -s=")],
]);

function refusePagerCommand({ text }: Argument): void {
  if (text.startsWith("+")) refuse(`${text} is a command for the pager`);
}
