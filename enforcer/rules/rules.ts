import { readFileSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { hasCode, isWithin } from "../disk.ts";
import { messageOf, UserError } from "../errors.ts";
import { matcher } from "../globs.ts";
import { RULES_FILE, TDD_FOLDER } from "./location.ts";

export const PHASES = ["red", "green", "refactor"] as const;
export type Phase = (typeof PHASES)[number];

const HOW_TO_FIX = "The user can correct the file, or type /tdd:init or /tdd:off.";
export const DEFAULT_TIMEOUT_SECONDS = 600;
const LONGEST_TIMEOUT_SECONDS = 86_400;

const text = z.string().trim().min(1);
const list = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text).min(1));
const globs = list
  .refine((all) => all.some((glob) => !glob.startsWith("!")), "needs a pattern without !")
  .refine((all) => !all.some((glob) => /^!?(\/|\.\.\/)/.test(glob)), "patterns start at the project, as in src/**")
  .refine((all) => !all.some((glob) => /\\[\w*]/.test(glob)), "patterns take forward slashes, as in src/**");
const common = z.object({
  version: z.literal(1).optional(),
  testCommands: list,
  timeoutSeconds: z.number().positive().max(LONGEST_TIMEOUT_SECONDS).default(DEFAULT_TIMEOUT_SECONDS),
  junitFiles: list.optional(),
  /** These two replace what a task detects. */
  checkCommands: z.array(text).optional(),
  formatters: z.array(z.object({ files: globs, command: text })).optional(),
});
const blockedDialect = common.extend({ blockedInRed: globs, blockedInGreen: globs });
const allowedDialect = common.extend({ allowedRedPhaseFiles: globs, allowedGreenPhaseFiles: globs });

export type RulesFile = z.input<typeof blockedDialect>;

/** Locks what `globs` match, unless `except` matches it too. */
export interface Lock {
  globs: string[];
  except: string[];
}

export interface Rules extends z.infer<typeof common> {
  red: Lock;
  green: Lock;
}

export function loadRules(root: string): Rules {
  return parseRules(readRulesFile(root));
}

/** `data` is what a rules file holds. */
export function parseRules(data: unknown): Rules {
  const keys = Object.keys(data ?? {});
  if (!keys.some((key) => /^allowed(Red|Green)PhaseFiles$/.test(key))) {
    const { blockedInRed, blockedInGreen, ...rest } = validate(blockedDialect, data);
    return { ...rest, red: { globs: blockedInRed, except: [] }, green: { globs: blockedInGreen, except: [] } };
  }
  if (keys.some((key) => /^blockedIn(Red|Green)$/.test(key))) {
    throw new UserError(`${RULES_FILE} has both blockedIn* and allowed*PhaseFiles lists; keep one kind.`, HOW_TO_FIX);
  }
  const { allowedRedPhaseFiles: tests, allowedGreenPhaseFiles: source, ...rest } = validate(allowedDialect, data);
  return { ...rest, red: { globs: source, except: tests }, green: { globs: tests, except: source } };
}

function readRulesFile(root: string): unknown {
  try {
    return JSON5.parse(readFileSync(join(root, RULES_FILE), "utf8"));
  } catch (error) {
    if (hasCode(error, "ENOENT")) {
      throw new UserError(`${RULES_FILE} is missing.`, "The user can type /tdd:init to create it.");
    }
    throw new UserError(`${RULES_FILE} cannot be read: ${messageOf(error).replace("JSON5: ", "")}.`, HOW_TO_FIX);
  }
}

function validate<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "top level"}: ${message}`);
  throw new UserError(`${RULES_FILE} is invalid (${faults.join("; ")}).`, HOW_TO_FIX);
}

export function isEnforcerPath(path: string): boolean {
  return isWithin(TDD_FOLDER, path);
}

/** What the rules lock in a phase, for root-relative paths. In RED that is the source, and in GREEN the tests. */
export function phaseLock(rules: Rules, phase: Phase): (path: string) => boolean {
  if (phase === "refactor") return () => false;
  const isListed = matcher(rules[phase].globs);
  const isExcepted = matcher(rules[phase].except);
  return (path) => isListed(path) && !isExcepted(path);
}

/** The patterns, of either phase, that can lock something. */
export function lockingGlobs(rules: Rules): string[] {
  return [...rules.red.globs, ...rules.green.globs].filter((glob) => !glob.startsWith("!"));
}

/** A lock as one list, for display. */
export function lockPatterns({ globs, except }: Lock): string[] {
  return [...globs, ...except.filter((glob) => !glob.startsWith("!")).map((glob) => `!${glob}`)];
}
