// Finds the machine's C++ compiler, and what it can do.
import { accessSync, constants, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { isWithin } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";
import { withScratch } from "../../enforcer/process/scratch.ts";
import { oncePerPath, outputOf } from "../common/toolchain.ts";
import type { Tool } from "../language.ts";

export interface Compiler {
  file: string;
  /** Such as "g++ 12.2.0". */
  version: string;
  isClang: boolean;
  standard: string;
  hasExplicitThis: boolean;
  /** Empty where their libraries are missing, or do not run. */
  sanitizers: string[];
  linker: string[];
  /** Where it and its libraries are, which may be under the user's home. */
  readable: string[];
}

const COMPILER = {
  name: "A C++20 compiler",
  install: "Install g++ 10 or clang++ 14 or newer (Debian, Ubuntu: apt install g++), or name yours in CXX.",
};
const GOOGLE_TEST = {
  name: "GoogleTest",
  install: "Install it (Debian, Ubuntu: apt install libgtest-dev; Fedora: gtest-devel; Homebrew: googletest).",
};
const SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const SEARCH_PATHS = ["CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];
const PROBE_LIMIT_MS = 60_000;

/** The guard in harness/ reports signals itself, with or without sanitizers. */
export const SANITIZER_OPTIONS = {
  ASAN_OPTIONS: [
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_container_overflow=0",
    "detect_stack_use_after_return=0:detect_odr_violation=0:verify_asan_link_order=0:malloc_context_size=0",
    "quarantine_size_mb=32:max_allocation_size_mb=2048",
    "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0",
  ].join(":"),
  UBSAN_OPTIONS: undefined,
};

function pathsIn(variable: string): string[] {
  return (process.env[variable] ?? "").split(delimiter).filter(Boolean);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The folder above `bin`, unless that would show the user's whole home. */
function installationOf(file: string): string {
  const prefix = dirname(dirname(file));
  return isWithin(prefix, homedir()) ? dirname(file) : prefix;
}

async function succeeds(file: string, args: string[], input?: string): Promise<boolean> {
  const command = { file, args, input, env: SANITIZER_OPTIONS, timeoutMs: PROBE_LIMIT_MS };
  return (await runCommand(trusted, command)).exitCode === 0;
}

/** Whether an empty program links with these flags, and runs. */
function works(file: string, flags: string[]): Promise<boolean> {
  return withScratch(async (folder) => {
    const program = join(folder, "probe");
    return (
      (await succeeds(file, ["-x", "c++", "-", ...flags, "-o", program], "int main() {}")) && succeeds(program, [])
    );
  });
}

async function examine(file: string): Promise<Compiler | undefined> {
  for (const standard of ["-std=c++2b", "-std=c++2a"]) {
    const macros = await outputOf(file, standard, "-x", "c++", "-dM", "-E", "/dev/null");
    const macro = (name: string): string | undefined => macros?.match(`#define ${name} (.*)`)?.[1];
    if (!macro("__cpp_concepts")) continue;
    const isClang = macro("__clang__") !== undefined;
    const parts = isClang
      ? ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"]
      : ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"];
    const gold = ["-fuse-ld=gold"];
    const isBest = await works(file, [...SANITIZERS, ...gold]);
    return {
      file,
      version: `${isClang ? "clang++" : "g++"} ${parts.map(macro).join(".")}`,
      isClang,
      standard,
      hasExplicitThis: macro("__cpp_explicit_this_parameter") !== undefined,
      sanitizers: isBest || (await works(file, SANITIZERS)) ? SANITIZERS : [],
      linker: isBest ? gold : [],
      readable: [...[file, realpathSync(file)].map(installationOf), ...SEARCH_PATHS.flatMap(pathsIn)].filter(
        (path) => !/^\/(usr|bin)?$/.test(path),
      ),
    };
  }
  return undefined;
}

const findCompiler = oncePerPath(async (): Promise<Compiler | undefined> => {
  for (const name of process.env.CXX ? [process.env.CXX] : ["g++", "clang++"]) {
    const places = name.includes("/") ? [resolve(name)] : pathsIn("PATH").map((folder) => resolve(folder, name));
    const file = places.find(isProgram);
    const compiler = file && (await examine(file));
    if (compiler) return compiler;
  }
  return undefined;
});

const findGoogleTest = oncePerPath(async (): Promise<string | undefined> => {
  const compiler = await findCompiler();
  if (!compiler) return undefined;
  const args = [compiler.standard, "-x", "c++", "-M", "-include", "gtest/gtest.h", "/dev/null"];
  const [headers, links] = await Promise.all([outputOf(compiler.file, ...args), works(compiler.file, ["-lgtest"])]);
  return links ? headers?.match(/(?:\\ |\S)+\/gtest\/gtest\.h/)?.[0].replaceAll("\\ ", " ") : undefined;
});

function required<Found>(found: Found | undefined, { name, install }: typeof COMPILER): Found {
  if (found === undefined) throw new UserError(`${name} was not found.`, install);
  return found;
}

export async function requireCompiler(): Promise<Compiler> {
  return required(await findCompiler(), COMPILER);
}

/** The path of its main header. */
export async function requireGoogleTest(): Promise<string> {
  return required(await findGoogleTest(), GOOGLE_TEST);
}

export async function compilerTools(): Promise<Tool[]> {
  const [compiler, googleTest] = await Promise.all([findCompiler(), findGoogleTest()]);
  const lack = compiler?.sanitizers.length === 0 ? ", without sanitizers (install libasan and libubsan)" : "";
  return [
    { ...COMPILER, neededFor: "judge", version: compiler && compiler.version + lack },
    { ...GOOGLE_TEST, neededFor: "tests", version: googleTest && `in ${dirname(googleTest)}` },
  ];
}
