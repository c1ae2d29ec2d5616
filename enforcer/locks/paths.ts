import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const MAX_LINKS = 40;

/** The absolute path that pi's `write` and `edit` make of a raw argument. pi does not export its resolver. */
export function resolveToolPath(cwd: string, raw: string): string {
  const path = raw.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ").replace(/^@/, "");
  if (path === "~" || path.startsWith("~/")) return resolve(join(homedir(), path.slice(1)));
  return resolve(cwd, path.startsWith("file://") ? fileURLToPath(path) : path);
}

/**
 * Every root-relative name that a write to `absolutePath` reaches: as written, each link on the way, and the file
 * at the end, which need not exist. A name outside the root starts with `../`.
 */
export function projectPaths(root: string, absolutePath: string): string[] {
  const realRoot = physical(resolve(root));
  const names = new Set<string>();
  // A path that only spells the root in another way is not outside it.
  const asWritten = [root, realRoot].map((base) => posixRelative(base, absolutePath)).find(isInside);
  if (asWritten !== undefined) names.add(asWritten);

  const links: string[] = [];
  const destination = physical(resolve(absolutePath), links);
  for (const name of links.map((link) => posixRelative(realRoot, link)).filter(isInside)) names.add(name);
  return [...names.add(posixRelative(realRoot, destination))];
}

/** Like realpath, but goes on through missing names and dangling links, and notes the links that name the file. */
function physical(path: string, links: string[] = [], budget = { links: MAX_LINKS }): string {
  if (dirname(path) === path) return path;
  const here = join(physical(dirname(path), [], budget), basename(path));
  const target = attempt(() => readlinkSync(here));
  // The native call gives the stored spelling on a file system that ignores case.
  if (target === undefined) return attempt(() => realpathSync.native(here)) ?? here;
  if (budget.links-- <= 0) return here;
  links.push(here);
  // Not `join`: a `..` in the target applies after the links before it.
  return physical(isAbsolute(target) ? target : `${dirname(here)}${sep}${target}`, links, budget);
}

function attempt(lookUp: () => string): string | undefined {
  try {
    return lookUp();
  } catch {
    return undefined;
  }
}

function posixRelative(root: string, path: string): string {
  return relative(root, path).split(sep).join("/");
}

function isInside(name: string): boolean {
  return name !== ".." && !name.startsWith("../") && !isAbsolute(name);
}
