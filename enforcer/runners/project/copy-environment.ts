import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runCommand, untrusted } from "../../process/executor.ts";
import type { Trees } from "./copy/trees.ts";
import { extended, INJECTED } from "./injection.ts";

const POETRY_LIMIT_MS = 30_000;

/** Poetry names an environment after the project's path, so in a copy it would make an empty one. */
async function poetryEnvironment(root: string): Promise<Record<string, string>> {
  if (!existsSync(join(root, "poetry.lock"))) return {};
  const command = { file: "poetry", args: ["env", "info", "--path"], cwd: root, timeoutMs: POETRY_LIMIT_MS };
  const { exitCode, stdout } = await runCommand(untrusted, command);
  return exitCode === 0 ? { VIRTUAL_ENV: String(stdout).trim() } : {};
}

/** Makes the copy of the project at `root` use what is installed for it, and change none of that. */
export async function copyEnvironment(root: string, { original, copy }: Trees): Promise<Record<string, string>> {
  return {
    ...(await poetryEnvironment(root)),
    PYTHONPATH: [join(INJECTED, "copy"), extended("PYTHONPATH", INJECTED, delimiter)].join(delimiter),
    TDD_PAIR_ORIGINAL: original,
    TDD_PAIR_COPY: copy,
    // Both would install again for the new path, into the user's own folders.
    UV_NO_SYNC: "1",
    pnpm_config_verify_deps_before_run: "false",
  };
}
