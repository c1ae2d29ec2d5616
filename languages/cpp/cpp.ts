import { orAbort } from "../../enforcer/or-abort.ts";
import { CPP } from "../../enforcer/source/dialects.ts";
import { parserFor } from "../../enforcer/source/syntax-tree.ts";
import { signaturesOf } from "../common/signatures.ts";
import type { Declared } from "../common/spelling.ts";
import { WorkerHarness } from "../common/worker-harness.ts";
import { writeTestBy } from "../common/write-test.ts";
import type { Language } from "../language.ts";
import { valueAt } from "../pattern.ts";
import { builderOf } from "./builder.ts";
import { prepare, SUPPORT, sourcesIn, type Variant } from "./compile.ts";
import { compilerTools } from "./compiler.ts";
import { fileNames } from "./file-names.ts";
import { formatterTool, formatterWith } from "./format.ts";
import { observeWith } from "./observe.ts";
import { outlineOf } from "./outline.ts";
import { runnerWith } from "./runner.ts";
import { helpersIn, scaffoldWith } from "./scaffold.ts";
import { sourceTools } from "./source.ts";
import { spellingWith } from "./spelling.ts";
import { survivorsWith } from "./survivors.ts";
import { TERMS } from "./terms.ts";
import { notationOf } from "./types.ts";
import { expression, typeFor } from "./values.ts";

/** For an editor, where a solution has no includes of its own. */
const COMPILE_FLAGS = ["-xc++", "-std=c++2b", "-Isupport/cpp", "-include", "leetcode.h"];
const NOT_SOLUTIONS = /^(ListNode|TreeNode|Node|NestedInteger|Employee|Iterator|MountainArray)$/;

/** Every session needs these. Built at its start, they come with a line that says why it waits. */
const SESSION_VARIANTS: Variant[] = [
  { purpose: "tests", isChecked: true },
  { purpose: "worker", isChecked: true },
  { purpose: "worker", isChecked: false },
];

function workspaceFiles(): Record<string, string> {
  const files = Object.fromEntries(sourcesIn(SUPPORT).map(([path, text]) => [`support/cpp/${path}`, text]));
  return {
    "support/cpp/leetcode.h": "",
    ...files,
    "support/cpp/.gitignore": "build/\n",
    "compile_flags.txt": `${COMPILE_FLAGS.join("\n")}\n`,
  };
}

export async function loadCpp(): Promise<Language> {
  const [parse, tools] = await Promise.all([parserFor(CPP), sourceTools()]);
  const declarations = (code: string): Declared[] =>
    outlineOf(parse, code).functions.filter(
      ({ isPublic, name, owner = "" }) => isPublic && name !== "main" && !NOT_SOLUTIONS.test(owner),
    );
  return {
    ...tools,
    name: "cpp",
    fence: "cpp",
    terms: TERMS,
    layout: fileNames,
    scaffold: scaffoldWith(parse),
    workspaceFiles,
    readSignatures: (source) => signaturesOf(declarations(source), notationOf),
    helpersIn,
    writeTest: writeTestBy(spellingWith(declarations)),
    writeValue: (pattern) => expression(pattern, typeFor(valueAt(pattern))),
    runner: runnerWith(parse),
    harness: (seal) => new WorkerHarness(builderOf(parse), seal),
    slowness: 1,
    tools: async () => [...(await compilerTools()), await formatterTool()],
    prepareTests: async (signal) => void (await orAbort(Promise.all(SESSION_VARIANTS.map(prepare)), signal)),
    survivors: survivorsWith(parse),
    observe: observeWith(parse),
    formatter: formatterWith(tools.fingerprint),
    linter: { name: "The C++ linter", lint: async () => ({ fixed: {}, findings: [] }) },
    submission: { lang: "cpp", text: (source) => source },
  };
}
