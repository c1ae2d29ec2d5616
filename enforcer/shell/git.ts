import { type Argument, allBut, each, literal, parseOptions, type Rule, refuse, subcommands } from "./arguments.ts";

const GLOBAL_OPTIONS = `-C= -c= -P --no-pager --git-dir= --work-tree= --no-optional-locks --literal-pathspecs
  --no-replace-objects --version`;
/** Most other settings can name a program. */
const HARMLESS_SETTING = /^(color\.[\w.]+=\w+|core\.quotepath=\w+|core\.pager=(cat)?|diff\.renames=\w+)$/i;
const READERS = `annotate blame cat-file check-attr check-ignore cherry count-objects describe diff diff-files diff-index
  diff-tree for-each-ref log ls-files ls-tree merge-base name-rev range-diff rev-list rev-parse shortlog show
  show-branch show-ref status var version whatchanged`;
const FILTERS = "--contains --no-contains --merged --no-merged --points-at";
const LISTING = `-l --list -i --ignore-case --sort= --format= --color? --no-color --column? --no-column ${FILTERS}`;

const reads = allBut("--output --ext-diff --help", "SGLOn");

/** Without an option that makes them list, `git branch x` and `git tag x` create x. */
function listsRefs(options: string): Rule {
  return (args) => {
    const { operands, has } = parseOptions(args, `${LISTING} ${options}`);
    if (operands[0] && !has(`-l --list ${FILTERS}`)) refuse(`it would create ${operands[0].text}; add --list`);
  };
}

function config(args: Argument[]): void {
  const getters = "--get --get-all --get-regexp --get-urlmatch --list -l";
  const { operands, has } = parseOptions(
    args,
    `${getters} --global --system --local --worktree --file= -f= --show-origin --show-scope --name-only --null -z
    --type= --bool --int --default= --all --includes`,
    "first operand",
  );
  const [first = "", ...more] = operands.map(literal);
  if (has(getters) || first === "get" || first === "list") return;
  if (more.length > 0 || !first.includes(".")) refuse("it would change a setting");
}

function remote(args: Argument[]): void {
  const { operands } = parseOptions(args, "-v --verbose", "first operand");
  subcommands(each("show get-url", reads), "reads")(operands);
}

function reflog(args: Argument[]): void {
  const action = args.map(literal).find((word) => /^(expire|delete|drop|write)$/.test(word));
  if (action) refuse(`${action} changes the reflog`);
  reads(args);
}

function symbolicRef(args: Argument[]): void {
  if (parseOptions(args, "-q --quiet --short").operands.map(literal).length > 1) refuse("it would move a ref");
}

const subcommand = subcommands(
  [
    ...each(READERS, reads),
    ["grep", allBut("-O --open-files-in-pager --help", "efABCm")],
    ["branch", listsRefs("-a --all -r --remotes -v --verbose --show-current --abbrev? --no-abbrev")],
    ["tag", listsRefs("-n?")],
    ["config", config],
    ["remote", remote],
    ["reflog", reflog],
    ["symbolic-ref", symbolicRef],
    ["stash", subcommands(each("list show", reads), "writes")],
    ["worktree", subcommands(each("list", reads), "writes")],
    ["submodule", subcommands(each("status summary", reads), "reads")],
    ["notes", subcommands(each("list show", reads), "reads")],
  ],
  "reads",
);

export function git(args: Argument[]): void {
  const { operands, values } = parseOptions(args, GLOBAL_OPTIONS, "first operand");
  const setting = values("-c").find((value) => !HARMLESS_SETTING.test(literal(value)));
  if (setting) refuse(`-c ${setting.text} could make it run another program`);
  subcommand(operands);
}
