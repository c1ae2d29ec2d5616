import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";
import { foldersUpFrom } from "../../enforcer/rules/location.ts";
import { firstLine } from "../../enforcer/text.ts";
import { oncePerPath, outputOf } from "../common/toolchain.ts";
import type { Language, Tool } from "../language.ts";

const NAME = "clang-format";
const LIMIT_MS = 20_000;
/** As LeetCode's editor lays code out. */
const STYLE = {
  BasedOnStyle: "LLVM",
  IndentWidth: 4,
  AccessModifierOffset: -4,
  ColumnLimit: 100,
  PointerAlignment: "Left",
  AllowShortFunctionsOnASingleLine: "Empty",
  AllowShortIfStatementsOnASingleLine: "WithoutElse",
  AllowShortLoopsOnASingleLine: true,
  BreakStringLiterals: false,
  ReflowComments: false,
  SortUsingDeclarations: false,
};

export const formatterTool = oncePerPath(
  async (): Promise<Tool> => ({
    name: NAME,
    neededFor: "formatting",
    version: (await outputOf(NAME, "--version"))?.match(/\d+(\.\d+)+/)?.[0],
    install: "Install it (Debian, Ubuntu: apt install clang-format; Homebrew: clang-format).",
  }),
);

export function formatterWith(fingerprint: Language["fingerprint"]): Language["formatter"] {
  return {
    name: NAME,
    async format(root, path, input, signal) {
      const file = join(root, path);
      const hasOwnStyle = foldersUpFrom(dirname(file)).some((folder) =>
        [".clang-format", "_clang-format"].some((name) => existsSync(join(folder, name))),
      );
      // A test file's includes only work in their order.
      const args = [
        `--assume-filename=${file}`,
        "--sort-includes=false",
        `--style=${hasOwnStyle ? "file" : JSON.stringify(STYLE)}`,
      ];
      const result = await runCommand(trusted, { file: NAME, args, input, timeoutMs: LIMIT_MS, signal });
      if (result.missing) throw new Error("it is not installed");
      if (result.exitCode !== 0) throw new Error(firstLine(result.stderr) || "it failed");
      const formatted = result.stdout.toString();
      if (fingerprint(formatted) !== fingerprint(input)) throw new Error("it would change more than the layout");
      return formatted;
    },
  };
}
