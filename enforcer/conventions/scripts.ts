// Takes a package script apart, into checkers that need no package.json and write nothing.
import { posix } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { matcher } from "../globs.ts";
import { COMPILERS, LINTERS, stepsIn } from "../shell/script-steps.ts";
import type { Checker, ProjectFiles } from "./tools.ts";

const names = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({ scripts: names, devDependencies: names, prettier: z.unknown().optional() });

const ENVIRONMENT = String.raw`(?:\w+=(?:"[^"]*"|'[^']*'|\S)* +)*`;
const STEP = new RegExp(
  String.raw`^(?:cross-env +)?(${ENVIRONMENT})(?:(?:npx|bunx|(?:npm|pnpm|yarn) exec) +(?:-\S* +)*)?(.*)$`,
  "s",
);
const KNOWN = new RegExp(
  String.raw`^(?:\S*\.bin/)?(?:${LINTERS}|${COMPILERS}|ruff|mypy|pyright|flake8|go vet|cargo clippy)(?= |$)`,
);
/** These work on git's index, never end, or format. */
const NO_CHECKER =
  /^(?:lint-staged|nano-staged|pretty-quick|husky|lefthook|commitlint|echo|(?:biome|ruff) format(?!.* --check))\b| --watch\b/;
const FIXING =
  / +--(?:fix-type[ =]\S+|fix(?:-dry-run|-only)?|write|apply(?:-unsafe)?|unsafe(?:-fixes)?)(?:=\S+)?(?= |$)/g;
const IN_EVERY_PACKAGE =
  /^(?:turbo|lerna|nx|yarn workspaces)\b|^(?:npm|pnpm)\b.* (?:-r|--recursive|-F|--filter|-ws?|--workspaces?)\b/;
const SEVERAL_SCRIPTS = /^(?:run-[sp]|npm-run-all2?|concurrently)\b/;
const ONE_SCRIPT =
  /^(?:(?:npm|pnpm|yarn|bun)(?: +-\S+)*(?: +run(?:-script)?)?(?: +-\S+)*|node --run) +(\S+)(?: +--(?= |$))?(.*)$/s;
/** Scripts that a pattern such as `lint:*` takes in, though they do not check. */
export const NOT_CHECKING = /(?:^|[:_-])(?:fix|write|watch|staged)\b/;

export function manifestIn(files: ProjectFiles, folder: string): z.infer<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON5.parse(files.read(posix.join(folder, "package.json"))));
  } catch {
    return { scripts: {}, devDependencies: {} };
  }
}

export function isKnownChecker({ command }: Checker): boolean {
  return KNOWN.test(STEP.exec(command)?.[2] ?? "");
}

/** The form of a known checker's command that changes no file, and reports every fault. */
function checkingForm(command: string): string {
  const plain = command.replace(FIXING, "");
  const add = (flag: string): string => (plain.includes(flag.replace(/=.*/, "")) ? plain : `${plain} ${flag}`);
  if (/^\S*prettier\b/.test(plain))
    return `${plain.replace(/ +(-[wcl]|--check|--list-different)(?= |$)/g, "")} --check`;
  if (/^\S*markdownlint\b/.test(plain)) return plain.replace(/ -f(?= |$)/, "");
  if (/^\S*biome\b/.test(plain)) return add("--max-diagnostics=none");
  if (/^\S*ruff check\b/.test(plain)) return add("--no-fix");
  return /^\S*(tsc|tsgo)\b/.test(plain) && !builds(plain) ? add("--noEmit") : plain;
}

function builds(command: string): boolean {
  return /^\S*(tsc|tsgo)\b.* (-b|--build|--emitDeclarationOnly)\b/.test(command);
}

/** A command of which we cannot tell what it writes. The scripts that it runs are kept as they are now. */
function inCopy(files: ProjectFiles, folder: string, command: string): Checker {
  const scripts = [
    ...[
      ...command.matchAll(
        /(?:^|[;&|(] *)(?:\w+=\S* +)*(?:(?:\w*sh|node|tsx|ts-node|python3?) +(?:-\S+ +)*)?([\w./-]+)/g,
      ),
    ].map(([, path = ""]) => path),
    ...(/\bmake\b/.test(command) ? ["Makefile"] : []),
    ...(/\b(npm|pnpm|yarn|bun)\b/.test(command) ? ["package.json"] : []),
  ];
  const paths = scripts.map((path) => posix.join(folder, path)).filter((path) => files.paths.includes(path));
  return { command, folder, inCopy: Object.fromEntries(paths.map((path) => [path, files.read(path)])) };
}

function packageFolders({ paths }: ProjectFiles): string[] {
  return paths
    .filter((path) => path.endsWith("/package.json") && !/(^|\/)(_*fixtures?_*|templates?|node_modules)\//.test(path))
    .map((path) => posix.dirname(path));
}

/** The checkers that a command line stands for. `calling` are the scripts that led here. */
export function checkersIn(files: ProjectFiles, folder: string, line: string, calling: string[] = []): Checker[] {
  function follow(place: string, name: string, more = ""): Checker[] {
    const script = manifestIn(files, place).scripts[name];
    const id = `${place} ${name}`;
    return script && !calling.includes(id) ? checkersIn(files, place, script + more, [...calling, id]) : [];
  }
  const { scripts } = manifestIn(files, folder);
  // Each step runs by itself, since an old fault in the first would hide a new one in the second.
  return stepsIn(line).flatMap(({ text, words: plain }): Checker[] => {
    if (plain.length === 0) return [inCopy(files, folder, text)];
    const [, environment = "", command = ""] = STEP.exec(text) ?? [];
    const words = command.split(/ +/).map((word) => word.replace(/^["']?((npm|pnpm|yarn):)?|["']$/g, ""));
    if (IN_EVERY_PACKAGE.test(command)) {
      return packageFolders(files).flatMap((place) => words.flatMap((name) => follow(place, name)));
    }
    if (SEVERAL_SCRIPTS.test(command)) {
      const isNamed = matcher(words.filter(Boolean));
      const named = Object.keys(scripts).filter((name) => isNamed(name) && !NOT_CHECKING.test(name));
      return named.flatMap((name) => follow(folder, name));
    }
    const [, name = "", more = ""] = ONE_SCRIPT.exec(command) ?? [];
    if (Object.hasOwn(scripts, name)) return follow(folder, name, more);
    const program = KNOWN.test(name) ? name + more : command;
    if (NO_CHECKER.test(program)) return [];
    if (!KNOWN.test(program)) return [inCopy(files, folder, environment + program)];
    return [{ command: environment + checkingForm(program), folder, inCopy: builds(program) ? {} : undefined }];
  });
}
