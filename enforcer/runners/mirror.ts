// The copy of a test and its imports that a runner runs. Code under test sees nothing else of the workspace, a save in
// the middle of a run cannot mix two versions, and no tool meets a `#` or `?` in the workspace's path.
import { mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, namesIn, unlessUnreachable } from "../disk.ts";
import type { TestFileOptions } from "./runner.ts";

const LARGEST_BYTES = 16 * 1024 * 1024;

type Sources = Pick<TestFileOptions, "root" | "testFile" | "isHidden">;

function isShown({ isHidden }: Sources, path: string): boolean {
  return !/(^|\/)(\.|node_modules(\/|$))/.test(path) && !isHidden(path);
}

function read(sources: Sources, path: string): Buffer | undefined {
  const { root } = sources;
  const real = unlessUnreachable(() => realpathSync(join(root, path)));
  if (!real || !isWithin(root, real) || !isShown(sources, real.slice(root.length + 1))) return undefined;
  const stats = statSync(real, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_BYTES ? unlessUnreachable(() => readFileSync(real)) : undefined;
}

/** Fills `mirror` afresh with the test file, and with the files that `namedIn` finds in each one that is copied. */
export function fillMirror(
  mirror: string,
  sources: Sources,
  overlay: Record<string, string>,
  namedIn: (path: string, text: string) => string[],
): void {
  for (const name of namesIn(mirror)) rmSync(join(mirror, name), { recursive: true, force: true });
  const wanted = new Set([sources.testFile]);
  for (const path of wanted) {
    const content = isShown(sources, path) ? (overlay[path] ?? read(sources, path)) : undefined;
    if (content === undefined) continue;
    mkdirSync(dirname(join(mirror, path)), { recursive: true });
    writeFileSync(join(mirror, path), content);
    for (const named of namedIn(path, content.toString())) wanted.add(named);
  }
}
