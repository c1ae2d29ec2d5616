// The files in which a repository tells agents how to work in it.
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { readIfThere } from "../../../enforcer/disk.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import { foldersUpFrom } from "../../../enforcer/rules/location.ts";
import { shorten } from "../../../enforcer/text.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md"];
const MOST_CHARACTERS = 16_000;

export interface Instructions {
  path: string;
  text: string;
}

/** One name is often a link to the other. A link that leaves the repository is not followed. */
function instructionsIn(folders: string[], root: string, top: string): Instructions[] {
  return folders.flatMap((folder) => {
    const found = NAMES.flatMap((name) => {
      const target = projectPaths(top, join(folder, name)).at(-1) ?? "../";
      const text = target.startsWith("../") ? undefined : readIfThere(top, target)?.trim();
      return text ? [{ path: relative(root, join(folder, name)), text: shorten(text, MOST_CHARACTERS) }] : [];
    });
    return found.slice(0, 1);
  });
}

/** Those from the top of the repository down to the project. */
export function projectInstructions(root: string): Instructions[] {
  const folders = foldersUpFrom(root);
  const inRepository = folders.slice(0, folders.findIndex((folder) => existsSync(join(folder, ".git"))) + 1);
  return instructionsIn(inRepository.toReversed(), root, inRepository.at(-1) ?? root);
}

/** Those in the project's folders that hold these files. */
export function instructionsFor(root: string, paths: string[]): Instructions[] {
  const folders = new Set(paths.flatMap((path) => foldersUpFrom(dirname(path)).slice(0, -1)));
  return instructionsIn(
    [...folders].sort().map((folder) => join(root, folder)),
    root,
    root,
  );
}
