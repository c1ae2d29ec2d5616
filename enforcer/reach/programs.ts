import { basename } from "node:path";
import { z } from "zod";
import { noteWord, operandsOf, type Reading, textsOf, valuesOf } from "./reading.ts";
import { noteCode, noteTarget } from "./writes.ts";

const CHANGES_PACKAGES =
  /^(i|install|add|remove|rm|uninstall|update|upgrade|pkg|init|version|mod|get|lock|sync|require)$/;
const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|bun\.lockb|[\w.]+\.lock|Cargo\.toml|go\.(mod|sum)|pyproject\.toml|Pipfile|Gemfile|composer\.json)$/;
const FORMATS = /^(--write|--fix|--in-place|fmt|format|black|isort|gofmt|goimports|rustfmt)$/;
const ONLY_CHECKS = /^(vitest|jest|mocha|pytest|unittest|tsc|eslint|biome|prettier|ruff|mypy|go|cargo)$/;
const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

export function readShell(args: string[], reading: Reading): void {
  const [first] = operandsOf(args);
  if (first !== undefined && args.some((arg) => /^-\w*c$/.test(arg))) {
    for (const script of valuesOf(first, reading)) reading.script(script);
    return;
  }
  // A script that the same command writes is not on the disk yet.
  const scripts = [...(first === undefined ? [] : textsOf(first, reading)), ...reading.inputs.splice(0)];
  for (const script of scripts) reading.script(script);
  if (scripts.length === 0) Object.assign(reading.writes, { isComputed: true, runsCode: true });
  for (const operand of operandsOf(args).slice(1)) noteTarget(operand, reading.folders, "file", reading.writes);
}

export function readInterpreter(args: string[], reading: Reading): void {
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
  for (const script of scripts) reading.script(script);
  return scripts.length > 0;
}

export function readPackageManager(name: string, args: string[], reading: Reading): void {
  reading.writes.runsCode = true;
  const [action = name === "yarn" ? "install" : "", next = ""] = operandsOf(args);
  const after = (word: string): string[] => args.slice(args.indexOf(word) + 1);
  if (name === "cargo" || CHANGES_PACKAGES.test(action))
    reading.writes.patterns.push(name === "cargo" && !CHANGES_PACKAGES.test(action) ? /(^|\/)Cargo\.lock$/ : MANIFEST);
  const script = /^run(-script)?$/.test(action) ? next : action;
  if (readPackageScript(script, after(script), reading)) return;
  if (/^(run|exec|dlx|x)$/.test(action) && !ONLY_CHECKS.test(name)) reading.words(["command", ...after(action)]);
  else readProgram(name, args, reading);
}

/** A program that is not known may write the files that it is given. */
export function readProgram(file: string, args: string[], reading: Reading): void {
  const { writes, folders } = reading;
  const name = basename(file);
  const operands = operandsOf(args).flatMap((operand) => valuesOf(operand, reading));
  writes.runsCode = true;
  for (const text of file.includes("/") ? [...textsOf(file, reading), ...reading.inputs] : []) {
    if (/^#!.*\b(node|python|ruby|perl)/.test(text)) noteCode(text, [], writes);
    else if (!text.includes("\0")) reading.script(text);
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
