import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { whyUnconfinable } from "../process/bubblewrap.ts";

const paths = z.array(z.string().min(1)).default([]);

const toggle = z.union([z.boolean(), z.stringbool()]);

/** `false` or `off` turns confinement off. */
export const confinementSchema = z.preprocess(
  (value) => (toggle.safeParse(value).success ? { enabled: value } : (value ?? {})),
  z.strictObject({ enabled: toggle.default(true), writable: paths, readable: paths }),
);
export type ConfinementSetting = z.infer<typeof confinementSchema>;

export const DEFAULT_CONFINEMENT: ConfinementSetting = { enabled: true, writable: [], readable: [] };

/** With its paths made absolute: they may start at the workspace or with `~`. */
export function resolvedIn(root: string, setting: ConfinementSetting): ConfinementSetting {
  const absolute = (path: string): string =>
    resolve(root, /^~(\/|$)/.test(path) ? join(homedir(), path.slice(1)) : path);
  return { ...setting, writable: setting.writable.map(absolute), readable: setting.readable.map(absolute) };
}

export function isConfined({ enabled }: ConfinementSetting): boolean {
  return enabled && whyUnconfinable() === undefined;
}

/** What a session says when it wants confinement and cannot have it. */
export function unconfinedNotice({ enabled }: ConfinementSetting): string | undefined {
  const fault = enabled ? whyUnconfinable() : undefined;
  return fault && `Models' code is not confined, and can reach your files and the network: ${fault}.`;
}
