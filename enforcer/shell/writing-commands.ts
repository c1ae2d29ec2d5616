// Reads a shell command for the files that it writes.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parse, type SyntaxNode } from "unbash";
import { z } from "zod";
import { unlessUnreachable } from "../disk.ts";
import { Refusal } from "./arguments.ts";
import { examineCommand } from "./commands.ts";
import { nodesOf, type Variables, variablesOf } from "./words.ts";
import { noteCode, noteTarget, type Target, type Writes } from "./writes.ts";

const MOST_DEPTH = 4;
const MOST_ALTERNATIVES = 50;
const LARGEST_SCRIPT_BYTES = 256 * 1024;

const WRAPPER = /^(sudo|env|time|nice|nohup|setsid|stdbuf|command|builtin|exec|timeout|xargs|npx|bunx|cross-env)$/;
const WRITES_NO_FILE =
  /^(mkdir|rmdir|mktemp|export|unset|local|declare|set|shopt|trap|kill|return|shift|printf|test|\[|umask)$/;
const WAITS = /^(sleep|wait|read|tail|curl|wget|inotifywait)$/;
const FILE_UTILITY = /^(rm|unlink|shred|mv|touch|tee|chmod|chown|truncate|dd|sed|awk|sort|uniq)$/;
const COPIER = /^(cp|ln|install|rsync)$/;
const UNPACKER = /^(tar|unzip|patch|cpio)$/;
const SHELL = /^(sh|bash|zsh|dash|source|\.)$/;
const INTERPRETER = /^(node|python[\d.]*|ruby|perl|php|deno|tsx|ts-node|jiti|ed|ex|vim?)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|cargo|go|uv|poetry|pipenv|bundle|composer)$/;
const CHANGES_PACKAGES =
  /^(i|install|add|remove|rm|uninstall|update|upgrade|pkg|init|version|mod|get|lock|sync|require)$/;
const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|bun\.lockb|[\w.]+\.lock|Cargo\.toml|go\.(mod|sum)|pyproject\.toml|Pipfile|Gemfile|composer\.json)$/;
const FORMATS = /^(--write|--fix|--in-place|fmt|format|black|isort|gofmt|goimports|rustfmt)$/;
const ONLY_CHECKS = /^(vitest|jest|mocha|pytest|unittest|tsc|eslint|biome|prettier|ruff|mypy|go|cargo)$/;
const GIT_WRITES_NAMED = /^(checkout|restore|rm|mv)$/;
const GIT_WRITES_ANY =
  /^(checkout|switch|stash|reset|clean|apply|am|merge|rebase|pull|revert|cherry-pick|checkout-index)$/;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** A script as it is being read. */
interface Reading {
  /** Every folder that it may be in. */
  folders: string[];
  variables: Variables;
  /** Its here-documents. */
  inputs: string[];
  depth: number;
  writes: Writes;
}

/** The values that a word can have. A part that cannot be known stays as it is written. */
function valuesOf(word: string, reading: Reading, depth = 0): string[] {
  const known = word
    .replace(/^(~(?=\/|$)|\$HOME\b|\$\{HOME\})/, () => homedir())
    .replace(/^(\$PWD\b|\$\{PWD\}|\$\(pwd\))/, ".")
    .replace(/^(\$\(mktemp[^)]*\)|\$TMPDIR\b|\$\{TMPDIR[^}]*\})/, "/dev/null");
  const [use = "", name = ""] = /\$\{?([a-z_]\w*)\}?/i.exec(known) ?? [];
  const values = depth < MOST_DEPTH ? reading.variables.get(name) : undefined;
  if (!values) return [known];
  return values
    .flatMap((value) =>
      value
        ? valuesOf(
            known.replace(use, () => value.value),
            reading,
            depth + 1,
          )
        : [known],
    )
    .slice(0, MOST_ALTERNATIVES);
}

function noteWord(word: string, covers: Target["covers"], reading: Reading): void {
  const { folders, writes } = reading;
  for (const value of valuesOf(word, reading)) {
    noteTarget(value, folders, covers, writes);
    if (!/[$`]|\{\}/.test(value) || /^\/(tmp|dev)\//.test(value)) continue;
    // A `$` may be part of a quoted name, which is noted above.
    if (!folders.some((folder) => textAt(resolve(folder, value)) !== undefined)) writes.isComputed = true;
    writes.texts.push(value);
  }
}

/** Undefined for what is no file, or too large to be a script. */
export function textAt(path: string): string | undefined {
  const stats = path.includes("\0") ? undefined : unlessUnreachable(() => statSync(path));
  return stats?.isFile() && stats.size <= LARGEST_SCRIPT_BYTES
    ? unlessUnreachable(() => readFileSync(path, "utf8"))
    : undefined;
}

function textsOf(word: string, reading: Reading): string[] {
  return valuesOf(word, reading).flatMap((value) =>
    reading.folders.flatMap((folder) => textAt(resolve(folder, value)) ?? []),
  );
}

function readInner(script: string, { folders, writes, depth }: Reading): void {
  readScript(script, folders, writes, depth + 1);
}

function onlyReads(words: string[]): boolean {
  try {
    examineCommand(
      words.map((text) => ({ text, kind: "literal" })),
      { checksIn: undefined, visited: [] },
    );
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function operandsOf(args: string[]): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

function readShell(args: string[], reading: Reading): void {
  const [first] = operandsOf(args);
  if (first !== undefined && args.some((arg) => /^-\w*c$/.test(arg))) {
    for (const script of valuesOf(first, reading)) readInner(script, reading);
    return;
  }
  // A script that the same command writes is not on the disk yet.
  const scripts = [...(first === undefined ? [] : textsOf(first, reading)), ...reading.inputs.splice(0)];
  for (const script of scripts) readInner(script, reading);
  if (scripts.length === 0) Object.assign(reading.writes, { isComputed: true, runsCode: true });
  for (const operand of operandsOf(args).slice(1)) noteTarget(operand, reading.folders, "file", reading.writes);
}

function readInterpreter(args: string[], reading: Reading): void {
  const { folders, writes, inputs } = reading;
  const inline = args.findIndex((arg) => /^(-\w*[ecp]|--eval|--print|eval)$/.test(arg));
  const [script = "", ...others] = operandsOf(inline < 0 ? args : args.slice(inline + 1));
  const runsTests = args.includes("--test");
  for (const code of [...(inline < 0 ? [] : valuesOf(script, reading)), ...inputs]) noteCode(code, folders, writes);
  for (const file of [script, ...(runsTests ? others : [])])
    for (const code of textsOf(file, reading)) noteCode(code, [], writes);
  for (const operand of runsTests ? [] : others)
    for (const value of valuesOf(operand, reading)) noteTarget(value, folders, "file", writes);
  if (inline < 0 && others.length === 0 && inputs.length > 0) noteTarget(script, folders, "file", writes);
  writes.runsCode = true;
}

function readGit(args: string[], reading: Reading): void {
  const start = args.findIndex((arg, at) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  const [action = "", ...rest] = args.slice(start);
  const folder = args.slice(0, start).find((_, at) => args[at - 1] === "-C") ?? ".";
  const paths = GIT_WRITES_NAMED.test(action) || rest.includes("--") ? operandsOf(rest) : [];
  if (GIT_WRITES_NAMED.test(action) || GIT_WRITES_ANY.test(action))
    for (const path of paths) noteWord(join(folder, path), "all files", reading);
  if (GIT_WRITES_ANY.test(action) && !rest.includes("--")) reading.writes.isComputed = true;
  // Hooks, and the network.
  if (/^(commit|push|fetch|clone)$/.test(action)) reading.writes.runsCode = true;
}

function readPackageScript(name: string, args: string[], reading: Reading): boolean {
  const scripts = textsOf("package.json", reading).flatMap((text) => {
    try {
      const { scripts } = manifestSchema.parse(JSON.parse(text));
      const own = scripts[name] && [scripts[name], ...args.filter((arg) => arg !== "--")].join(" ");
      return own ? [scripts[`pre${name}`] ?? "", own, scripts[`post${name}`] ?? ""] : [];
    } catch {
      return [];
    }
  });
  for (const script of scripts) readInner(script, reading);
  return scripts.length > 0;
}

function readPackageManager(name: string, args: string[], reading: Reading): void {
  reading.writes.runsCode = true;
  const [action = name === "yarn" ? "install" : "", next = ""] = operandsOf(args);
  const after = (word: string): string[] => args.slice(args.indexOf(word) + 1);
  if (name === "cargo" || CHANGES_PACKAGES.test(action))
    reading.writes.patterns.push(name === "cargo" && !CHANGES_PACKAGES.test(action) ? /(^|\/)Cargo\.lock$/ : MANIFEST);
  const script = /^run(-script)?$/.test(action) ? next : action;
  if (readPackageScript(script, after(script), reading)) return;
  if (/^(run|exec|dlx|x)$/.test(action) && !ONLY_CHECKS.test(name)) readWords(["command", ...after(action)], reading);
  else readProgram(name, args, reading);
}

/** A program that is not known may write the files that it is given. */
function readProgram(file: string, args: string[], reading: Reading): void {
  const { writes, folders } = reading;
  const name = basename(file);
  const operands = operandsOf(args).flatMap((operand) => valuesOf(operand, reading));
  writes.runsCode = true;
  for (const text of file.includes("/") ? [...textsOf(file, reading), ...reading.inputs] : []) {
    if (/^#!.*\b(node|python|ruby|perl)/.test(text)) noteCode(text, [], writes);
    else if (!text.includes("\0")) readInner(text, reading);
  }
  if (name === "make")
    writes.texts.push(
      ...textsOf("Makefile", reading)
        .flatMap((text) => text.match(/^\t.*/gm) ?? [])
        .filter((line) => />|\b(mv|cp|rm|sed|tee|touch)\b/.test(line)),
    );
  if (args.some((arg) => /^(-u|--update(Snapshot)?)$/.test(arg))) writes.patterns.push(/\.snap$/);
  if ([name, ...args].some((word) => FORMATS.test(word)) && !args.includes("--check")) {
    const paths = operands.filter((operand) => !/^(fmt|format|check|lint)$/.test(operand));
    for (const path of paths.length > 0 ? paths : ["."])
      noteTarget(path.replace(/\/\.\.\.$/, ""), folders, "existing files", writes);
  } else if (!ONLY_CHECKS.test(name)) for (const operand of operands) noteTarget(operand, folders, "file", writes);
  for (const [at, arg] of args.entries()) {
    const output = /^(?:-o|--out[\w-]*)(?:=(.*))?$/.exec(arg);
    if (output) noteWord(output[1] ?? args[at + 1] ?? "", "all files", reading);
  }
}

function readCopy(args: string[], reading: Reading): void {
  const sources = operandsOf(args);
  const destination = (args.includes("-t") ? sources.shift() : sources.pop()) ?? "";
  const isDeep = args.some((arg) => /^-\w*[rRa]|^--recursive$/.test(arg)) && !/^\.\/?$/.test(destination);
  noteWord(destination, isDeep ? "all files" : "file", reading);
  for (const source of sources) noteWord(join(destination, basename(source)), "all files", reading);
}

function readFileUtility(name: string, args: string[], reading: Reading): void {
  if (name === "mv" || COPIER.test(name)) readCopy(args, reading);
  if (COPIER.test(name)) return;
  const operands = operandsOf(args).map((operand) => (name === "dd" ? operand.replace(/^of=/, "") : operand));
  const isProgram = (operand: string, at: number): boolean =>
    /^(sed|awk)$/.test(name) && (at === 0 || args[args.indexOf(operand) - 1] === "-e");
  for (const [at, operand] of (name === "mv" && !args.includes("-t") ? operands.slice(0, -1) : operands).entries()) {
    if (isProgram(operand, at)) reading.writes.texts.push(operand);
    else noteWord(operand, /^(rm|mv|chmod)$/.test(name) ? "all files" : "file", reading);
  }
  // `sed -i.bak` leaves a copy.
  const suffix = name === "sed" && args.map((arg) => /^-i(.+)/.exec(arg)?.[1]).find(Boolean);
  if (suffix) for (const operand of operands.slice(1)) noteWord(operand + suffix, "file", reading);
}

function readWords(words: string[], reading: Reading): void {
  const [file = "", ...args] = words;
  const { writes, folders } = reading;
  const name = basename(file);
  if (WAITS.test(name)) writes.waits = true;
  if (name === "cd" || name === "pushd") {
    const reached = valuesOf(operandsOf(args)[0] ?? "~", reading).flatMap((to) =>
      folders.map((folder) => resolve(folder, to)),
    );
    reading.folders = [...new Set([...folders, ...reached])].slice(0, MOST_ALTERNATIVES);
  } else if (file === "" || WRITES_NO_FILE.test(name) || name === "wait" || name === "read" || onlyReads(words)) return;
  else if (WRAPPER.test(name) || (INTERPRETER.test(name) && args[0] === "-m")) {
    const inner = args.slice(args.findIndex((arg) => !/^-|^\w+=|^[\d.]+[smh]?$|^\{\}$/.test(arg)));
    readWords(name === "xargs" ? [...inner, "{}"] : inner, reading);
  } else if (name === "find") {
    const exec = args.findIndex((arg) => /^-(exec|ok)/.test(arg));
    if (exec < 0) writes.isComputed = true;
    else readWords(args.slice(exec + 1), reading);
  } else if (name === "eval") readInner(args.join(" "), reading);
  else if (/^[$`]/.test(file)) {
    const [value = file] = valuesOf(file, reading);
    if (/^[$`]/.test(value)) Object.assign(writes, { isComputed: true, runsCode: true });
    else readInner([value, ...args].join(" "), reading);
  } else if (SHELL.test(name)) readShell(args, reading);
  else if (FILE_UTILITY.test(name) || COPIER.test(name)) readFileUtility(name, args, reading);
  else if (UNPACKER.test(name)) writes.isComputed = true;
  else if (INTERPRETER.test(name)) readInterpreter(args, reading);
  else if (name === "git") readGit(file === "git" && writes.gitOnlyReads ? [] : args, reading);
  else if (PACKAGE_MANAGER.test(name)) readPackageManager(name, args, reading);
  else readProgram(file, args, reading);
}

function readNode(node: SyntaxNode, reading: Reading): void {
  if (node.type === "While") reading.writes.waits = true;
  if (node.type === "Redirect" && node.operator.includes(">") && node.target) {
    const isDescriptor = node.operator.endsWith("&") && /^(\d+|-)$/.test(node.target.value);
    if (!isDescriptor) noteWord(node.target.value, "file", reading);
  }
  if (node.type === "Command" && node.name) {
    readWords(
      [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text)),
      reading,
    );
  }
}

/** Adds to `writes` what a script writes when it starts in one of `folders`. */
export function readScript(script: string, folders: string[], writes: Writes, depth = 0): void {
  if (depth > MOST_DEPTH) return;
  try {
    const nodes = nodesOf(parse(script));
    const inputs = nodes.flatMap((node) =>
      node.type === "HereDoc" ? node.body.text : node.type === "HereString" ? (node.target?.value ?? []) : [],
    );
    const reading = { folders, variables: variablesOf(nodes), inputs, depth, writes };
    for (const node of nodes) readNode(node, reading);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    Object.assign(writes, { isComputed: true, runsCode: true });
  }
}
