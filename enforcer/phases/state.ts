// The state folder decides whether the enforcer is on. The project's state.json is a copy, read only at first sight.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { isWithin, unlessMissing, writeAtomically } from "../disk.ts";
import { UserError } from "../errors.ts";
import { ignoresSchema } from "../locks/generated.ts";
import { processSchema } from "../process/identity.ts";
import { enforcerFolder, findRoots, foldersUpFrom, RULES_FILE, TDD_FOLDER } from "../rules/location.ts";
import { PHASES } from "../rules/rules.ts";
import { gitMarkSchema } from "./arrivals.ts";
import { isLinkedWorktree } from "./worktrees.ts";

const editSchema = z.object({
  before: z.string(),
  after: z.string(),
  by: processSchema,
  /** The call held the text itself, as `write` and `edit` do. */
  typed: z.boolean().optional(),
});
/** The time from entering a phase to leaving it. Its id also names its snapshot's pin and its opening test run. */
const visitSchema = z.object({
  id: z.uuid(),
  phase: z.enum(PHASES),
  snapshot: z.string(),
  git: gitMarkSchema.optional(),
  /** The stored run that shows the failures that are older than this cycle. A jump has none. */
  baseline: z.uuid().optional(),
  /** The files that the agent's calls have changed. */
  touched: z.array(z.string()),
  /** Each such call, oldest first: snapshots of its files, and the pi process that made it. All else is the user's. */
  edits: z.array(editSchema).optional(),
});
const stateSchema = z.object({
  version: z.literal(1),
  enabled: z.boolean(),
  phase: z.enum(PHASES),
  /** The user has turned the enforcer on here, and so allowed its test commands. */
  trusted: z.boolean(),
  ignores: ignoresSchema.optional(),
  /** The visits, oldest first. */
  stages: z.array(visitSchema),
});
const copySchema = z.object({ enabled: z.boolean().default(false), current: z.enum(PHASES) });

export type Visit = z.infer<typeof visitSchema>;
export type EnforcerState = z.infer<typeof stateSchema>;

export const INITIAL_STATE: EnforcerState = { version: 1, enabled: false, phase: "red", trusted: false, stages: [] };

const PRIVATE_FILES = ["state.json", "phase.json", "tdd.log"];

/** Every session writes these. */
export function isPrivate(path: string): boolean {
  return [...PRIVATE_FILES, ".gitignore"].some((name) => path === `${TDD_FOLDER}/${name}`);
}

export function readState(root: string): EnforcerState {
  const text = unlessMissing(() => readFileSync(stateFile(root), "utf8"));
  if (text === undefined) return { ...INITIAL_STATE, ...readCopy(root) };
  try {
    return stateSchema.parse(JSON.parse(text));
  } catch {
    throw new UserError(
      `The enforcer's state in ${stateFile(root)} is damaged, or from a newer version.`,
      "The user can type /tdd:reset, which keeps all files.",
    );
  }
}

/** A state that cannot be read counts as on, so that the fault blocks and is reported. */
export function isOn(root: string): boolean {
  try {
    return readState(root).enabled;
  } catch {
    return true;
  }
}

/** The nearest project around `cwd` that is on, or else the nearest that has rules. A worktree is a project apart. */
export function findGoverningRoot(cwd: string): string | undefined {
  const found = findRoots(cwd);
  const worktree = found.length > 0 && existsSync(cwd) && foldersUpFrom(realpathSync(cwd)).find(isLinkedWorktree);
  const roots = found.filter((root) => !worktree || isWithin(worktree, root));
  return roots.find(isOn) ?? roots.find((root) => existsSync(join(root, RULES_FILE))) ?? roots[0];
}

export function writeState(root: string, state: EnforcerState): void {
  writeAtomically(stateFile(root), JSON.stringify(state));
}

/** Writes the state, and its copy in the project, which git is told to ignore. */
export function publishState(root: string, state: EnforcerState): void {
  writeState(root, state);
  const folder = join(root, TDD_FOLDER);
  if (!existsSync(folder)) return;
  const ignored = unlessMissing(() => readFileSync(join(folder, ".gitignore"), "utf8")) ?? ".gitignore\n";
  const missing = PRIVATE_FILES.filter((name) => !ignored.split(/\r?\n/).includes(name));
  if (missing.length > 0)
    writeAtomically(join(folder, ".gitignore"), `${[ignored.trimEnd(), ...missing].join("\n")}\n`);
  writeAtomically(
    join(folder, "state.json"),
    `${JSON.stringify({ version: 1, enabled: state.enabled, current: state.phase })}\n`,
  );
}

function stateFile(root: string): string {
  return join(enforcerFolder(root), "state.json");
}

function readCopy(root: string): Partial<EnforcerState> {
  const path = ["state.json", "phase.json"].map((name) => join(root, TDD_FOLDER, name)).find(existsSync);
  if (!path) return {};
  try {
    const { enabled, current } = copySchema.parse(JSON5.parse(readFileSync(path, "utf8")));
    return { enabled, phase: current };
  } catch {
    throw new UserError(
      `${path} does not name a phase, as in {"enabled": true, "current": "red"}.`,
      "The user can correct it, or type /tdd:reset.",
    );
  }
}
