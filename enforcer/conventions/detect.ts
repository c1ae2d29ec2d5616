// Which formatters and checkers a repository uses, by its own files. Runs nothing.
import { matcher } from "../globs.ts";
import type { Rules } from "../rules/rules.ts";
import { checkersIn, isKnownChecker, manifestIn, NOT_CHECKING } from "./scripts.ts";
import { type Checker, type Formatter, nameOf, type ProjectFiles } from "./tools.ts";

const LINT_SCRIPT = /^(?:(?:test|check)[:-])?(?:es)?lint$|^lint[:-](?:check|ci)$/;
const TYPES_SCRIPT =
  /^(?:(?:test|check|lint)[:-])?(?:type[:-]?check|types?[:-]check|tsc)$|^(?:test|check|lint)[:-]?(?:types?|ts)$/;
/** These may run tests or a build as well. */
const MIXED_SCRIPTS = ["pretest", "test", "posttest", "check"];
const PYTHON_SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini"];
const PYTHON_FILES = ["**/*.{py,pyi}"];
const PRETTIER_STYLE =
  / --(?:no-semi|single-quote|jsx-single-quote|use-tabs|no-bracket-spacing|bracket-same-line|(?:tab-width|print-width|trailing-comma|arrow-parens|quote-props|prose-wrap|end-of-line|config|ignore-path)[ =][\w./-]+)(?= |$)/g;
const isAutomation = matcher([
  ".github/workflows/*",
  "{.gitlab-ci.yml,.travis.yml,.circleci/config.yml,.pre-commit-config.yaml}",
  "{Makefile,justfile,Justfile,tox.ini,noxfile.py}",
  "scripts/{lint,check,format,fmt}*",
]);

function has({ paths }: ProjectFiles, ...globs: string[]): boolean {
  return paths.some(matcher(globs));
}

/** What the repository's CI, hooks and task files run. */
function automationOf({ paths, read }: ProjectFiles): string {
  return paths
    .filter(isAutomation)
    .map((path) => read(path).replace(/(^|\s)#.*/g, ""))
    .join("\n");
}

function pythonSettings({ read }: ProjectFiles): string {
  return [...PYTHON_SETTINGS, ".flake8", "mypy.ini", ".mypy.ini"].map(read).join("\n");
}

function usesPython(files: ProjectFiles, tool: string, ...ownFiles: string[]): boolean {
  const hasSection = new RegExp(String.raw`^\[(tool\.)?${tool}[\].]`, "m").test(pythonSettings(files));
  const isRun = new RegExp(String.raw`(?<![\w=-])(?<!profile )${tool}(-check)?( |$)`, "m").test(automationOf(files));
  return has(files, ...PYTHON_FILES) && (hasSection || isRun || has(files, ...ownFiles));
}

/** Poetry keeps its environment outside the project. */
function inPythonEnvironment(files: ProjectFiles, command: string): string {
  return has(files, "poetry.lock") ? `PATH="$(poetry env info --path 2>/dev/null)/bin:$PATH" ${command}` : command;
}

function nodeCheckers(files: ProjectFiles): Checker[] {
  const { scripts } = manifestIn(files, ".");
  const names = Object.keys(scripts);
  const inScripts = (some: string[]): Checker[] =>
    some.filter((name) => scripts[name]).flatMap((name) => checkersIn(files, ".", `npm run ${name}`));
  const whole = names.filter((name) => LINT_SCRIPT.test(name));
  const linting = whole.length > 0 ? whole : names.filter((name) => /^lint:/.test(name) && !NOT_CHECKING.test(name));
  const found = [
    ...inScripts([...linting, ...names.filter((name) => TYPES_SCRIPT.test(name))]),
    ...inScripts(MIXED_SCRIPTS).filter(isKnownChecker),
  ];
  const runs = (program: RegExp): boolean => found.some(({ command }) => program.test(command));
  const lints = linting.length > 0 || runs(/\b(eslint|xo|biome)\b/);
  const unscripted = [
    !lints && has(files, "eslint.config.*", ".eslintrc*") && "eslint .",
    !lints && has(files, "biome.json{,c}") && "biome lint .",
    !runs(/\b(tsc|tsgo|svelte-check)\b/) &&
      has(files, "tsconfig.json") &&
      (files.read("tsconfig.json").includes('"references"') ? "tsc --build" : "tsc"),
  ];
  return [...found, ...unscripted.flatMap((line) => (line ? checkersIn(files, ".", line) : []))];
}

/** Without settings that name them, mypy checks the paths that the repository's automation gives it. */
function mypyCommand(files: ProjectFiles): string {
  const run = /^[\s-]*(?:run: |commands = )?(?:(?:uv|poetry) run |python3? -m )?(mypy \w*[-.\w][\w./ =-]*)$/m.exec(
    automationOf(files),
  );
  if (run?.[1] && !/--install-types|mypy *[=>]/.test(run[1])) return run[1];
  const section = /^\[(?:tool\.)?mypy\]$(.*?)(?=^\[|(?!.))/ms.exec(pythonSettings(files))?.[1] ?? "";
  if (/^(files|packages|modules) *=/m.test(section)) return "mypy";
  return has(files, "src/**/*.py") ? "mypy src" : "mypy .";
}

function pythonCheckers(files: ProjectFiles): Checker[] {
  const environments = /^extend.exclude/m.test(files.read(".flake8") + files.read("setup.cfg") + files.read("tox.ini"))
    ? ""
    : " --extend-exclude=.venv,venv";
  return [
    usesPython(files, "ruff", "{.,}ruff.toml") && "ruff check --no-fix --output-format=concise",
    usesPython(files, "flake8", ".flake8") && `flake8${environments}`,
    usesPython(files, "mypy", "{.,}mypy.ini") && mypyCommand(files),
    usesPython(files, "pyright", "pyrightconfig.json") && "pyright",
  ].flatMap((command) => (command ? { command: inPythonEnvironment(files, command), folder: "." } : []));
}

function compiledCheckers(files: ProjectFiles): Checker[] {
  const usesClippy = has(files, "{.,}clippy.toml") || /\bclippy\b/.test(automationOf(files) + files.read("Cargo.toml"));
  // `-D warnings` would stop at the first crate with an old warning.
  const clippy = {
    command: "cargo clippy --workspace --all-targets --message-format=short",
    folder: ".",
    isStrict: true,
  };
  return [
    ...(has(files, "go.mod") ? [{ command: "go vet ./...", folder: "." }] : []),
    ...(has(files, "Cargo.toml") && usesClippy ? [clippy] : []),
  ];
}

export function detectCheckers(files: ProjectFiles, { checkCommands }: Pick<Rules, "checkCommands">): Checker[] {
  const checkers = checkCommands?.flatMap((line) => checkersIn(files, ".", line)) ?? [
    ...nodeCheckers(files),
    ...pythonCheckers(files),
    ...compiledCheckers(files),
  ];
  return [...new Map(checkers.map((checker) => [nameOf(checker), checker])).values()];
}

function nodeFormatters(files: ProjectFiles): Formatter[] {
  const { scripts, devDependencies, prettier } = manifestIn(files, ".");
  const script = Object.values(scripts).find((text) => /\bprettier /.test(text));
  const style =
    /\bprettier( [^&|;]*)/
      .exec(script ?? "")?.[1]
      ?.match(PRETTIER_STYLE)
      ?.join("") ?? "";
  const isConfigured = prettier || script || has(files, ".prettierrc*", "prettier.config.*");
  const biome = {
    name: "biome",
    files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,json,jsonc,css}"],
    command: 'biome format --stdin-file-path="$1"',
  };
  const isBiomeOff = /"formatter"\s*:\s*\{[^{}]*"enabled"\s*:\s*false/.test(
    files.read("biome.json") + files.read("biome.jsonc"),
  );
  const command = `prettier${style} --ignore-unknown --stdin-filepath="$1"`;
  // A package of shared scripts may bring Prettier with it.
  const usedIf =
    isConfigured || devDependencies.prettier
      ? undefined
      : "git ls-files -z '*.[jt]s' '*.[jt]sx' | xargs -0 prettier --check";
  const prettierFiles = [
    "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,json,jsonc,css,scss,less,html,md,mdx,yml,yaml,graphql}",
  ];
  return [
    ...(has(files, "biome.json{,c}") && !isBiomeOff ? [biome] : []),
    ...(has(files, "package.json") || isConfigured
      ? [{ name: "prettier", files: prettierFiles, command, usedIf }]
      : []),
  ];
}

function pythonFormatters(files: ProjectFiles): Formatter[] {
  const formatter = (name: string, command: string, usedIf?: string): Formatter[] => [
    {
      name,
      files: PYTHON_FILES,
      command: inPythonEnvironment(files, `${command} --stdin-filename="$1" -`),
      usedIf: usedIf && inPythonEnvironment(files, usedIf),
    },
  ];
  const ruffSettings = ["pyproject.toml", "ruff.toml", ".ruff.toml"].map(files.read).join("\n");
  const ruff = "ruff format --force-exclude";
  if (/^\[(tool\.ruff\.)?format\]/m.test(ruffSettings) || /\bruff[ -]format\b/.test(automationOf(files))) {
    return formatter("ruff format", ruff);
  }
  if (usesPython(files, "black")) return formatter("black", "black --quiet");
  return usesPython(files, "ruff", "{.,}ruff.toml") ? formatter("ruff format", ruff, "ruff format --check") : [];
}

/** One for each crate, the innermost first: rustfmt takes the edition from no manifest, and its settings from its folder. */
function rustFormatters(files: ProjectFiles): Formatter[] {
  const editionIn = (path: string): string | undefined => /^edition *= *["'](\d+)/m.exec(files.read(path))?.[1];
  const isUsed = has(files, "**/{.,}rustfmt.toml") || /\b(cargo( \+\S+)? fmt|rustfmt)\b/.test(automationOf(files));
  return files.paths
    .filter(matcher(["**/Cargo.toml"]))
    .sort((a, b) => b.length - a.length)
    .map((path) => ({
      name: "rustfmt",
      files: [path.replace(/Cargo\.toml$/, "**/*.rs")],
      command: `cd "./$(dirname "./$1")" && rustfmt --edition ${editionIn(path) ?? editionIn("Cargo.toml") ?? 2015}`,
      usedIf: isUsed ? undefined : "cargo fmt --all --check",
    }));
}

/** A file belongs to the first formatter that lists it. */
export function detectFormatters(files: ProjectFiles, { formatters }: Pick<Rules, "formatters">): Formatter[] {
  const gofmt = { name: "gofmt", files: ["**/*.go", "!**/{testdata,vendor}/**"], command: "gofmt" };
  return (
    formatters?.map((formatter) => ({ ...formatter, name: `\`${formatter.command}\`` })) ?? [
      ...nodeFormatters(files),
      ...pythonFormatters(files),
      ...(has(files, "**/go.mod") ? [gofmt] : []),
      ...rustFormatters(files),
    ]
  );
}
