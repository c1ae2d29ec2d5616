// Tells build output from source, so that a lock such as `**/*.ts` does not undo a build.
import { join } from "node:path";
import { z } from "zod";
import { matcher } from "../globs.ts";
import { findUsersIgnores, IgnoreRules, readIgnoreFile } from "../snapshots/ignore-rules.ts";
import { parentsOf, type Tree } from "../snapshots/tree.ts";

const OUTPUT_FOLDER = /(^|\/)(dist|build|out|coverage|target|[^/]+\.egg-info)\/$/;
const GENERATED_NAME = /\.(d|gen|generated)\.\w+$/;

/** The ignore rules as the user left them, so that a line which the agent adds later hides nothing from a lock. */
export const ignoresSchema = z.object({
  excludes: z.string(),
  /** The text of each `.gitignore`, by its path. */
  files: z.record(z.string(), z.string()),
  tracked: z.array(z.string()),
});
export type Ignores = z.infer<typeof ignoresSchema>;

export async function recordIgnores(root: string, tree: Tree): Promise<Ignores> {
  const { excludeFiles, tracked } = await findUsersIgnores(root);
  const paths = [...tree.files.keys()].filter((path) => /(^|\/)\.gitignore$/.test(path));
  return {
    excludes: excludeFiles.map(textOf).join("\n"),
    files: Object.fromEntries(paths.map((path) => [path, textOf(join(root, path))])),
    tracked,
  };
}

/** An ignored path is generated, unless a glob singles it out: by naming its ignored folder, or else its file type. */
export function generatedMatcher(root: string, ignores: Ignores, globs: string[]): (path: string) => boolean {
  const hasLockedType = matcher(globs.filter((glob) => !/(^|\/)\**$/.test(glob)));
  const tracked = new Set(ignores.tracked);
  const ignoredAtStart = ignoredPartFinder(ignores.excludes, (path) => ignores.files[path] ?? "");
  const ignoredNow = ignoredPartFinder("", (path) => textOf(join(root, path)));
  return (path) => {
    if (tracked.has(path)) return false;
    const part = ignoredAtStart(path) ?? [ignoredNow(path)].find((now) => now && OUTPUT_FOLDER.test(now));
    if (part === undefined) return false;
    if (part !== path) return !globs.some((glob) => glob.replace(/^\.\//, "").startsWith(part));
    return GENERATED_NAME.test(path) || !hasLockedType(path);
  };
}

/** Finds the outermost ignored folder above a path, with a closing slash, or the path if only it is ignored. */
function ignoredPartFinder(excludes: string, read: (path: string) => string): (path: string) => string | undefined {
  const outermost = new IgnoreRules({ base: "", text: excludes });
  const rulesByFolder = new Map<string, IgnoreRules>();
  return (path) => {
    let rules = outermost;
    let base = "";
    for (const part of [...parentsOf(path).map((folder) => `${folder}/`), path]) {
      rules = rulesByFolder.get(base) ?? new IgnoreRules({ base, text: read(`${base}.gitignore`) }, rules);
      rulesByFolder.set(base, rules);
      if (rules.ignores(part)) return part;
      base = part;
    }
    return undefined;
  };
}

function textOf(path: string): string {
  return readIgnoreFile(path, "").text;
}
