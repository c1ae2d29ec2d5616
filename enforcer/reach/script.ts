import { basename, resolve } from "node:path";
import { parse, type SyntaxNode } from "unbash";
import { Refusal } from "../shell/arguments.ts";
import { examineCommand } from "../shell/commands.ts";
import { nodesOf, variablesOf } from "../shell/words.ts";
import { COPIER, FILE_UTILITY, readFileUtility, readGit } from "./file-commands.ts";
import { readInterpreter, readPackageManager, readProgram, readShell } from "./programs.ts";
import { MOST_ALTERNATIVES, MOST_DEPTH, noteWord, operandsOf, type Reading, valuesOf } from "./reading.ts";
import type { Writes } from "./writes.ts";

const WRAPPER = /^(sudo|env|time|nice|nohup|setsid|stdbuf|command|builtin|exec|timeout|xargs|npx|bunx|cross-env)$/;
const WRITES_NO_FILE =
  /^(mkdir|rmdir|mktemp|export|unset|local|declare|set|shopt|trap|kill|return|shift|printf|test|\[|umask)$/;
const WAITS = /^(sleep|wait|read|tail|curl|wget|inotifywait)$/;
const UNPACKER = /^(tar|unzip|patch|cpio)$/;
const SHELL = /^(sh|bash|zsh|dash|source|\.)$/;
const INTERPRETER = /^(node|python[\d.]*|ruby|perl|php|deno|tsx|ts-node|jiti|ed|ex|vim?)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|cargo|go|uv|poetry|pipenv|bundle|composer)$/;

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
  } else if (name === "eval") reading.script(args.join(" "));
  else if (/^[$`]/.test(file)) {
    const [value = file] = valuesOf(file, reading);
    if (/^[$`]/.test(value)) Object.assign(writes, { isComputed: true, runsCode: true });
    else reading.script([value, ...args].join(" "));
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
    const reading: Reading = {
      folders,
      variables: variablesOf(nodes),
      inputs,
      writes,
      script: (text) => readScript(text, reading.folders, writes, depth + 1),
      words: (words) => readWords(words, reading),
    };
    for (const node of nodes) readNode(node, reading);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    Object.assign(writes, { isComputed: true, runsCode: true });
  }
}
