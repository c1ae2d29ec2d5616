import { spawnSync } from "node:child_process";

/** A zombie has ended; in a container nobody may ever collect it. */
export function isRunning(pid: number | string) {
  if (!(Number(pid) > 0)) throw new Error(`Not a process id: ${pid}`);
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(Number(pid))], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** For processes in a namespace of their own, whose ids mean nothing here. */
export function isAnyRunning(commandLine: string) {
  return spawnSync("pgrep", ["-f", commandLine]).status === 0;
}
