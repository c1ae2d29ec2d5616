import { join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "./folders.ts";

/** Starts the real command. `done` gives its exit code, its output and its last line of JSON. */
export function startCli(
  args: string[],
  options: { cwd: string; env: Record<string, string | undefined>; input?: string },
) {
  const child = execa(process.execPath, [join(PACKAGE_ROOT, "bin/tdd-pair.js"), ...args], {
    input: "",
    ...options,
    extendEnv: false,
    reject: false,
  });
  const done = child.then(({ exitCode, stdout, stderr }) => {
    const last = stdout.split("\n").at(-1) ?? "";
    return { exitCode, stdout, stderr, json: last.startsWith("{") ? JSON.parse(last) : undefined };
  });
  return { child, done };
}

export function cli(...parameters: Parameters<typeof startCli>) {
  return startCli(...parameters).done;
}
