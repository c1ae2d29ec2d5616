import { PYTHON } from "../../enforcer/source/dialects.ts";
import { parserFor } from "../../enforcer/source/syntax-tree.ts";
import { FileRunner } from "../common/file-runner.ts";
import { WorkerHarness } from "../common/worker-harness.ts";
import type { Language } from "../language.ts";
import { builder } from "./builder.ts";
import { helpersIn } from "./converters.ts";
import { declarationsIn, signaturesIn } from "./declarations.ts";
import { expressionOf } from "./expression.ts";
import { fileNames } from "./file-names.ts";
import { formatCode, lint } from "./ruff.ts";
import { observe, Pytest, survivors } from "./runner.ts";
import { scaffold } from "./scaffold.ts";
import { sourceTools } from "./source.ts";
import { testWriter } from "./spelling.ts";
import { submissionText } from "./submission.ts";
import { TERMS } from "./terms.ts";
import { pytestFolders, tools } from "./toolchain.ts";
import { supportImports, workspaceFiles } from "./workspace-files.ts";

export async function loadPython(): Promise<Language> {
  const parse = await parserFor(PYTHON);
  const source = await sourceTools();
  /** With the imports of the helpers that the test uses. */
  function addTest(suite: string, test: string): string {
    const added = source.addTest(suite, test);
    return source.finishSuite({ source: added, leftOut: [], scaffold: supportImports(), kept: added });
  }
  async function format(root: string, path: string, text: string): Promise<string> {
    const formatted = formatCode(root, path, text);
    if (source.fingerprint(formatted) !== source.fingerprint(text)) throw new Error("it would change more than layout");
    return formatted;
  }
  return {
    ...source,
    name: "python",
    fence: "python",
    terms: TERMS,
    layout: fileNames,
    scaffold,
    workspaceFiles,
    readSignatures: (code) => signaturesIn(parse(code).root),
    addTest,
    helpersIn,
    writeTest: testWriter((code) => declarationsIn(parse(code).root)),
    writeValue: expressionOf,
    runner: (options) => new FileRunner(options, (place) => new Pytest(place)),
    harness: (seal) => new WorkerHarness(builder, seal),
    slowness: builder.slowness,
    tools,
    prepareTests: async (signal) => void (await pytestFolders(signal)),
    survivors,
    observe,
    formatter: { name: "Ruff", format },
    linter: { name: "Ruff", lint },
    submission: { lang: "python3", text: (code) => submissionText(code, parse(code).root) },
  };
}
