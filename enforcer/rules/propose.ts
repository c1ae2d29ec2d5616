import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../disk.ts";
import { UserError } from "../errors.ts";
import { matcher } from "../globs.ts";
import { filesIn } from "../snapshots/walker.ts";
import { detectCargo } from "./detect/cargo.ts";
import { detectGo } from "./detect/go.ts";
import { detectGradle, detectMaven } from "./detect/jvm.ts";
import type { Detector, Layout } from "./detect/layout.ts";
import { detectNode } from "./detect/node.ts";
import { detectPython } from "./detect/python.ts";
import { foldersUpFrom, RULES_FILE } from "./location.ts";
import { DEFAULT_TIMEOUT_SECONDS, type RulesFile } from "./rules.ts";

export interface Proposal {
  root: string;
  /** What the proposal rests on, as in "go.mod". */
  basis: string;
  rules: RulesFile & { blockedInRed: string[]; blockedInGreen: string[]; testCommands: string[] };
}

const DETECTORS: Detector[] = [detectNode, detectGo, detectCargo, detectMaven, detectGradle, detectPython];

/** Where a folder has the manifests of several languages, the project's is the first that has tests. */
function layoutOf(root: string): Layout | undefined {
  const layouts = DETECTORS.flatMap((detect) => detect(root) ?? []);
  const files = layouts.length > 1 ? filesIn(root) : [];
  return layouts.find(({ code, tests }) => files.filter(matcher(tests)).some(matcher(code))) ?? layouts[0];
}

/** Rules for the nearest project around `cwd`, within its repository. Runs nothing. */
export function findProposal(cwd: string): Proposal | undefined {
  for (const root of foldersUpFrom(cwd)) {
    const layout = layoutOf(root);
    if (layout) return { root, basis: layout.basis, rules: rulesFor(layout) };
    if (existsSync(join(root, ".git"))) break;
  }
  return undefined;
}

export function proposeRules(cwd: string): Proposal {
  const proposal = findProposal(cwd);
  if (proposal) return proposal;
  throw new UserError(
    `Found no test runner for ${cwd}: no package.json with tests, and no Python, Go, cargo, Maven or Gradle project.`,
    `Set one up, or write ${RULES_FILE} with blockedInRed, blockedInGreen and testCommands.`,
  );
}

export function rulesText(rules: RulesFile): string {
  const fields = Object.entries(rules).map(([name, value]) => {
    const items = Array.isArray(value) ? value.map((item) => JSON.stringify(item)) : undefined;
    const text = items && items.length > 2 ? `[\n    ${items.join(",\n    ")}\n  ]` : items && `[${items.join(", ")}]`;
    return `  "${name}": ${text ?? JSON.stringify(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** Returns where the rules that were there before are kept. */
export function saveRules({ root, rules }: { root: string; rules: RulesFile }): string | undefined {
  const path = join(root, RULES_FILE);
  const backup = existsSync(path) ? `${path}.${Date.now()}.bak` : undefined;
  if (backup) renameSync(path, backup);
  replaceFile(root, RULES_FILE, rulesText(rules));
  return backup;
}

function rulesFor({ code, tests, command }: Layout): Proposal["rules"] {
  return {
    version: 1,
    blockedInRed: [...code, ...tests.map((glob) => `!${glob}`)],
    blockedInGreen: tests,
    testCommands: [command],
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
  };
}
