import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { sealed } from "../../../enforcer/confinement/sealed.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { linkPackages } from "../../../enforcer/packages.ts";
import { runCommand, untrusted } from "../../../enforcer/process/executor.ts";
import { withScratch } from "../../../enforcer/process/scratch.ts";
import { render } from "../../../templates/render.ts";
import type { TypeCheckOptions } from "../../language.ts";
import { libraryFolders, PRIORITY_QUEUES, readsOlderQueue } from "./libraries.ts";

/** LeetCode's, which are not `strict`. */
export const COMPILER_OPTIONS = {
  target: "ES2024",
  lib: ["ES2024"],
  module: "preserve",
  moduleDetection: "force",
  strict: false,
  alwaysStrict: true,
  strictBindCallApply: true,
  strictFunctionTypes: true,
  skipLibCheck: true,
  noEmit: true,
};

const LIMIT_MS = 60_000;
const CLASSES = ["_Node", "Node", "NestedInteger", "Employee", "MountainArray"];
const VALUES = `guess console require module exports process global performance Buffer structuredClone setTimeout
  clearTimeout queueMicrotask TextEncoder TextDecoder URL atob btoa crypto`.split(/\s+/);
const DIAGNOSTIC = /^solution\.ts\((\d+),\d+\): error (TS\d+): (.*)/gm;
/** What a file imports is for the judge to find. One problem has an `Iterator` of its own. */
const NOT_THE_SOLUTIONS = /^TS(2307|2591|7016)|^TS2707 Generic type 'Iterator</;

function declarationsFor(source: string): string {
  const isOlder = readsOlderQueue(source) || /\{\s*(priority|compare)\b/.test(source);
  const untyped = isOlder ? PRIORITY_QUEUES : [];
  // Each library that is named here has to be read, so the others are left out.
  const isNeeded = (line: string): boolean => {
    const name = /^(?:declare const|type) (\w+)/.exec(line)?.[1];
    return name !== undefined && source.includes(name) && !untyped.includes(name);
  };
  const libraries = render("workspace/libraries", {}).split("\n").filter(isNeeded);
  return [...libraries, render("judge-globals", { classes: [...CLASSES, ...untyped], values: VALUES })].join("\n");
}

/** The native program itself. The script that starts it takes five times as long as the check. */
function compiler(): string {
  const typescript = createRequire(import.meta.url).resolve("typescript/package.json");
  const native = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  return join(createRequire(typescript).resolve(native), "../lib/tsc");
}

export function typeCheck(source: string, { seal, signal }: TypeCheckOptions): Promise<string[]> {
  return withScratch(async (scratch) => {
    const files = { "solution.ts": source, "globals.d.ts": declarationsFor(source) };
    const tsconfig = { compilerOptions: { ...COMPILER_OPTIONS, types: [] }, files: Object.keys(files) };
    for (const [name, text] of Object.entries({ ...files, "tsconfig.json": JSON.stringify(tsconfig) })) {
      writeFileSync(join(scratch, name), text);
    }
    linkPackages(scratch, libraryFolders());
    const command = sealed({ file: compiler(), args: ["--pretty", "false", "--singleThreaded"] }, { ...seal, scratch });
    const { exitCode, output, timedOut } = await runCommand(untrusted, { ...command, timeoutMs: LIMIT_MS, signal });
    if (timedOut) return ["its types take too long to check"];
    const found = [...output.matchAll(DIAGNOSTIC)];
    if (exitCode !== 0 && !output.includes("error TS")) {
      throw new UserError(`The TypeScript compiler did not run: ${output}`, "\nReinstall tdd-pair.");
    }
    return found
      .filter(([, , code, message]) => !NOT_THE_SOLUTIONS.test(`${code} ${message}`))
      .map(([, line, , message]) => `line ${line}: ${message}`);
  });
}
