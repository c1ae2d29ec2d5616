import { readIfThere } from "../../enforcer/disk.ts";
import { JAVA } from "../../enforcer/source/dialects.ts";
import { type Parse, parserFor } from "../../enforcer/source/syntax-tree.ts";
import { FileRunner } from "../common/file-runner.ts";
import { observeBy } from "../common/observe.ts";
import { signaturesOf } from "../common/signatures.ts";
import { survivorsBy } from "../common/survivors.ts";
import { WorkerHarness } from "../common/worker-harness.ts";
import { writeTestBy } from "../common/write-test.ts";
import type { Language, Linted } from "../language.ts";
import { JavaBuilder, SLOWNESS } from "./builder.ts";
import { declarationsOf } from "./declarations.ts";
import { fileNames } from "./file-names.ts";
import { formatCode } from "./format.ts";
import { withOwnImports } from "./imports.ts";
import { sourcesIn, tools } from "./jdk.ts";
import { testRuntime } from "./junit.ts";
import { submissionText } from "./packaging.ts";
import { JUnitProgram, observing, versioning } from "./runner.ts";
import { helpersIn, scaffoldWith } from "./scaffold.ts";
import { sourceTools } from "./source.ts";
import { spellingFor } from "./spelling.ts";
import { TERMS } from "./terms.ts";
import { notationOf } from "./types.ts";
import { writeValue } from "./values.ts";

function workspaceFiles(): Record<string, string> {
  const { "pom.xml": pom = "", ...sources } = sourcesIn("support");
  const files = Object.entries({ "pom.xml": pom, ".gitignore": "target\n", ...sources });
  return Object.fromEntries(files.map(([path, text]) => [`support/java/${path}`, text]));
}

function addImports(parse: Parse, root: string, paths: string[]): Linted {
  const fixed = paths.flatMap((path) => {
    const before = readIfThere(root, path) ?? "";
    const after = withOwnImports(parse, before);
    return after === before ? [] : [[path, after] as const];
  });
  return { fixed: Object.fromEntries(fixed), findings: [] };
}

export async function loadJava(): Promise<Language> {
  const parse = await parserFor(JAVA);
  return {
    ...(await sourceTools()),
    name: "java",
    fence: "java",
    terms: TERMS,
    layout: fileNames,
    scaffold: scaffoldWith(parse),
    workspaceFiles,
    readSignatures: (source) => signaturesOf(declarationsOf(parse, source), notationOf),
    helpersIn,
    writeTest: writeTestBy(spellingFor(parse)),
    writeValue,
    runner: (options) => new FileRunner(options, (place) => new JUnitProgram(parse, place)),
    harness: (seal) => new WorkerHarness(new JavaBuilder(parse), seal),
    slowness: SLOWNESS,
    tools,
    prepareTests: async (signal) => void (await testRuntime(signal)),
    survivors: survivorsBy(versioning),
    observe: observeBy(observing(parse)),
    submission: { lang: "java", text: (source) => submissionText(parse, source) },
    formatter: { name: "Prettier", format: (_root, _path, text) => formatCode(parse, text) },
    linter: { name: "The import check", lint: async (root, paths, fix) => addImports(parse, root, fix ? paths : []) },
  };
}
