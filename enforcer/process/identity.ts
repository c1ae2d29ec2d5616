import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { z } from "zod";
import { unlessUnreachable } from "../disk.ts";

/** Ids are used again, so a process is known by its start as well. */
export const processSchema = z.object({ pid: z.int(), started: z.string().optional() });
export type ProcessIdentity = z.infer<typeof processSchema>;

/** Undefined for a process that has ended, also when its parent has not collected it yet. */
function startOf(pid: number): string | undefined {
  if (process.platform === "linux") {
    const stat = unlessUnreachable(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
    const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields?.[0] === "Z" ? undefined : fields?.[19];
  }
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env });
  return /^\s*[^Z\s]\S*\s+(\S.*\S)/.exec(stdout ?? "")?.[1];
}

let own: ProcessIdentity | undefined;

export function ownProcess(): ProcessIdentity {
  own ??= { pid: process.pid, started: startOf(process.pid) };
  return own;
}

/** True also for one that is suspended. */
export function isAlive({ pid, started }: ProcessIdentity): boolean {
  const actual = startOf(pid);
  return actual !== undefined && (started ?? actual) === actual;
}
