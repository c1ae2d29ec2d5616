import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCommand, trusted } from "../enforcer/process/executor.ts";

/** Has the user edit a Markdown text in their own editor. What they saved comes back even if the editor fails. */
export async function editText(text: string): Promise<{ edited: string; fault?: string }> {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  const folder = mkdtempSync(join(tmpdir(), "tdd-pair-"));
  const path = join(folder, "plan.md");
  try {
    writeFileSync(path, `${text.trimEnd()}\n`);
    // As for git, the variable is a shell command, such as `code --wait`. No signal ends it: that would lose unsaved text.
    const args = ["-c", `${editor} "$1"`, "sh", path];
    const { exitCode } = await runCommand(trusted, { file: "/bin/sh", args, interactive: true });
    const fault = exitCode === 0 ? undefined : `The editor "${editor}" failed. Set VISUAL or EDITOR to use another.`;
    return { edited: readFileSync(path, "utf8"), fault };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
