import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export function readIfThere(root: string, path: string): string | undefined {
  const file = join(root, path);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : undefined;
}

/** A kill leaves the old text or the new one, never half of either. */
export function replaceFile(root: string, path: string, text: string): void {
  if (readIfThere(root, path) === text) return;
  const file = existsSync(join(root, path)) ? realpathSync(join(root, path)) : join(root, path);
  const draft = join(dirname(file), `.${basename(file)}.draft`);
  writeFileSync(draft, text, { mode: statSync(file, { throwIfNoEntry: false })?.mode });
  renameSync(draft, file);
}
