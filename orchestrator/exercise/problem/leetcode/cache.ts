import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../../../enforcer/disk.ts";
import { stateHome } from "../../../../enforcer/state-folder.ts";
import { siteAddress } from "./client.ts";

const VERSION = 1;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const entrySchema = z.object({ version: z.literal(VERSION), savedAt: z.number(), value: z.unknown() });

/** Each site has its own, so that a mock's are never taken for LeetCode's. */
export function stateFileOf(key: string): string {
  const digest = createHash("sha256").update(`${siteAddress()} ${key}`).digest("hex").slice(0, 24);
  return join(stateHome(), "leetcode", `${digest}.json`);
}

/** An entry that is missing, old, damaged or of another version is a miss. */
export async function readCache<Value>(key: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    const { savedAt, value } = entrySchema.parse(JSON.parse(await readFile(stateFileOf(key), "utf8")));
    return Date.now() - savedAt < MAX_AGE_MS ? schema.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

export async function writeCache(key: string, value: unknown): Promise<void> {
  try {
    writeAtomically(stateFileOf(key), JSON.stringify({ version: VERSION, savedAt: Date.now(), value }));
  } catch {
    // A cache that cannot be written costs only another request.
  }
}
