// Compiles a program against our headers and support code, which are compiled once into the user's cache.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { UserError } from "../../enforcer/errors.ts";
import { orAbort } from "../../enforcer/or-abort.ts";
import { type Command, type CommandResult, runCommand, trusted, untrusted } from "../../enforcer/process/executor.ts";
import { shorten } from "../../enforcer/text.ts";
import { cachedFolder } from "../common/toolchain.ts";
import { type Compiler, requireCompiler, requireGoogleTest } from "./compiler.ts";

export interface Variant {
  purpose: "worker" | "tests";
  /** With sanitizers and the library's assertions, or else optimized. */
  isChecked: boolean;
}

export interface Compilation extends Variant {
  /** Absolute, as `output` is. */
  file: string;
  output: string;
  /** All that the file and its own includes say. */
  text: string;
  confine(command: Command, readable: string[]): Command;
  signal?: AbortSignal;
}

export const SUPPORT = fileURLToPath(new URL("./support", import.meta.url));
const HARNESS = fileURLToPath(new URL("./harness", import.meta.url));
const COMPILE_LIMIT_MS = 180_000;
const COMPILER_ENVIRONMENT = { LC_ALL: "C", CCACHE_DISABLE: "1" };

const LIBRARIES = {
  common: [
    ...["json", "nodes", "types", "system"].map((name) => join(SUPPORT, "leetcode", name)),
    ...["guard", "faults"].map((name) => join(HARNESS, name)),
  ],
  worker: [join(HARNESS, "worker")],
  tests: [join(HARNESS, "tests"), join(SUPPORT, "leetcode/helpers")],
};

/** The slow headers of implicit.h, each with the names for which it is read. */
const RARE_HEADERS = {
  any: /\b(any_cast|std::any|any\s+\w+\s*[=;])/,
  atomic: /\batomic/,
  charconv: /\b(from|to)_chars\b/,
  chrono: /\bchrono\b/,
  complex: /\bcomplex\s*</,
  condition_variable: /\bcondition_variable/,
  format: /\bstd::format\b|\bformat\s*\(\s*"/,
  fstream: /\b[io]?fstream\b/,
  future: /\b(future|promise)\s*<|\basync\s*\(/,
  mutex: /mutex\b|\bcall_once\b/,
  numbers: /\bnumbers::/,
  random: /\b(mt19937|random_device|minstd_rand|ranlux|seed_seq)|_(distribution|engine)\b/,
  regex: /\bs?regex/,
  thread: /\b(j|this_)?thread\b/,
  valarray: /\bvalarray\b/,
  variant: /\bvariant\s*</,
};

/** By their paths within the folder. */
export function sourcesIn(folder: string): [path: string, text: string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => [path.slice(folder.length + 1), readFileSync(path, "utf8")]);
}

let ownHeaders: string | undefined;
const precompiling = pLimit(4);

function commonFlags({ standard }: Compiler): string[] {
  return [standard, "-w", "-pipe", "-pthread", "-DLEETCODE_COMMON_HEADERS_ONLY"];
}

function flagsFor(compiler: Compiler, { isChecked }: Variant): string[] {
  // This check needs no library. Without it, a function that ends without a return may pass by luck.
  const returns = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];
  const checks = compiler.sanitizers.length > 0 ? compiler.sanitizers : returns;
  const own = isChecked ? ["-O0", "-gdwarf-4", "-g1", "-D_GLIBCXX_ASSERTIONS", ...checks] : ["-O2", ...returns];
  return [...commonFlags(compiler), ...own];
}

/** `jobs` gives the arguments of each run of the compiler. Only our own code is compiled here. */
async function precompiled(name: string, compiler: Compiler, inputs: string[], jobs: string[][]): Promise<string> {
  ownHeaders ??= JSON.stringify([SUPPORT, HARNESS].flatMap(sourcesIn).filter(([path]) => path.endsWith(".h")));
  const own = jobs.flat().map((arg) => (arg.endsWith(".cpp") ? readFileSync(arg, "utf8") : basename(arg)));
  const key = [compiler.file, compiler.version, ownHeaders, ...inputs, ...own];
  return cachedFolder(`cpp-${name}`, key, async (cwd) => {
    const run = (args: string[]): Promise<CommandResult> =>
      runCommand(trusted, { file: compiler.file, args: [`-I${SUPPORT}`, `-I${HARNESS}`, ...args], cwd });
    const failed = (await precompiling.map(jobs, run)).find(({ exitCode }) => exitCode !== 0);
    if (failed)
      throw new UserError(
        `${compiler.version} cannot compile tdd-pair's C++ support code: ${shorten(failed.output, 600)}`,
        "Check that the disk has room, or name another compiler in CXX.",
      );
  });
}

/** The arguments before and after the program's own file, and the folders that they name. */
export async function prepare(variant: Variant): Promise<{ before: string[]; after: string[]; readable: string[] }> {
  const compiler = await requireCompiler();
  const { purpose, isChecked } = variant;
  const framework = purpose === "tests" ? [readFileSync(await requireGoogleTest(), "utf8")] : [];
  const [flags, header] = [flagsFor(compiler, variant), `tdd_pair_${purpose}.h`];
  const library = async (name: keyof typeof LIBRARIES): Promise<string[]> => {
    const level = name === "common" ? "-O1" : "-O0";
    const jobs = LIBRARIES[name].map((stem) => [...commonFlags(compiler), level, "-c", `${stem}.cpp`]);
    const folder = await precompiled(name, compiler, name === "tests" ? framework : [], jobs);
    return LIBRARIES[name].map((stem) => join(folder, `${basename(stem)}.o`));
  };
  // Debug information for the copies that the linker drops would hide the solution's lines from the sanitizers.
  const instances = [...flags, "-g0", `-DTDD_PAIR_HEADER="${header}"`, "-c", join(HARNESS, "instances.cpp")];
  const [headers, ...libraries] = await Promise.all([
    precompiled(`${purpose}-headers`, compiler, framework, [
      [...flags, "-x", "c++-header", join(HARNESS, header), "-o", `${header}.gch`],
      ...(isChecked ? [instances] : []),
    ]),
    library(purpose),
    library("common"),
  ]);
  // Of the copies of a template, the linker keeps the first. That must be one with the checks.
  const objects = [...(isChecked ? [join(headers, "instances.o")] : []), ...libraries.flat()];
  const include = compiler.isClang
    ? ["-Xclang", "-fno-validate-pch", "-include-pch", join(headers, `${header}.gch`), "-ferror-limit=50"]
    : [`-I${headers}`, "-include", header, "-fmax-errors=50"];
  return {
    before: [...flags, ...include, `-I${SUPPORT}`, `-I${HARNESS}`],
    after: [...objects, ...compiler.linker, ...(purpose === "tests" ? ["-lgtest"] : []), "-ldl"],
    readable: [...compiler.readable, headers, ...objects],
  };
}

export async function compile({
  file,
  output,
  text,
  confine,
  signal,
  ...variant
}: Compilation): Promise<CommandResult> {
  const [compiler, { before, after, readable }] = await orAbort(
    Promise.all([requireCompiler(), prepare(variant)]),
    signal,
  );
  const rare = Object.entries(RARE_HEADERS).filter(([, names]) => names.test(text));
  const input = [
    ...rare.map(([header]) => `#if __has_include(<${header}>)\n#include <${header}>\n#endif`),
    // The program has a `main` of ours.
    "#define main unused_main",
    `#include "${file}"\n`,
  ].join("\n");
  const args = [...before, "-x", "c++", "-", "-x", "none", ...after, "-o", output];
  const command = confine({ file: compiler.file, args, input, env: COMPILER_ENVIRONMENT }, readable);
  return runCommand(untrusted, { ...command, timeoutMs: COMPILE_LIMIT_MS, signal });
}
