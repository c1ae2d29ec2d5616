// Imports nothing heavy: pi asks this before every tool call, in every project.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateFolder } from "../state-folder.ts";

export const TDD_FOLDER = ".pi/tdd";
export const RULES_FILE = `${TDD_FOLDER}/rules.json`;
export const TIMEOUT_SETTING = `The limit is timeoutSeconds in ${RULES_FILE}, which tdd-pair init creates.`;

export function enforcerFolder(root: string): string {
  return join(stateFolder(root), "enforcer");
}

/** `folder` and the folders above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** The projects around `cwd`, nearest first. One whose rules are gone still counts if the enforcer has run there. */
export function findRoots(cwd: string): string[] {
  return foldersUpFrom(existsSync(cwd) ? realpathSync(cwd) : cwd).filter(
    (folder) => existsSync(join(folder, RULES_FILE)) || (existsSync(folder) && existsSync(enforcerFolder(folder))),
  );
}
