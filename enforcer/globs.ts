import { Minimatch } from "minimatch";

const OPTIONS = { dot: true, nocomment: true, nonegate: true };

function compile(glob: string): Minimatch {
  return new Minimatch(glob.replace(/^(\.\/)+/, "").replace(/\/$/, "/**"), OPTIONS);
}

function plainPatterns(globs: readonly string[]): Minimatch[] {
  return globs.filter((glob) => !glob.startsWith("!")).map(compile);
}

/** A path matches when a plain pattern takes it and no `!` pattern does, in any order. `src/` means `src/**`. */
export function matcher(globs: readonly string[]): (path: string) => boolean {
  const included = plainPatterns(globs);
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => compile(glob.slice(1)));
  return (path) => included.some((glob) => glob.match(path)) && !excluded.some((glob) => glob.match(path));
}

/** Tells whether anything inside a folder could match. */
export function folderMatcher(globs: readonly string[]): (folder: string) => boolean {
  const included = plainPatterns(globs);
  return (folder) => included.some((glob) => glob.match(folder, true));
}
