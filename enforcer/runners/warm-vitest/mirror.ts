// The copy of a test and its imports that Vitest runs. Code under test sees nothing else of the workspace, a save in
// the middle of a run cannot mix two versions, and Vite never meets a `#` or `?` in the workspace's path.
import { mkdirSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { isWithin, namesIn, unlessUnreachable } from "../../disk.ts";
import type { TestFileOptions } from "../runner.ts";

const RELATIVE_PATH = /["'`](\.\.?(?:\/[\p{L}\p{N}_@$ ./+-]{0,200})?)["'`]/gu;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".json", "/index.ts", "/index.js"];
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

/** Every file that a relative path in the text could mean. */
function namedIn(path: string, text: string): string[] {
  return [...text.matchAll(RELATIVE_PATH)].flatMap(([, name = ""]) => {
    const target = posix.join(posix.dirname(path), name);
    return [...ENDINGS.map((ending) => posix.normalize(target + ending)), target.replace(/\.(m?)js$/, ".$1ts")];
  });
}

/** Fills `mirror` afresh. `packages` is the workspace's node_modules. */
export function fillMirror(
  mirror: string,
  sources: Sources,
  overlay: Record<string, string>,
  packages: string | undefined,
): void {
  for (const name of namesIn(mirror)) rmSync(join(mirror, name), { recursive: true, force: true });
  if (packages) symlinkSync(packages, join(mirror, "node_modules"));
  const wanted = new Set([sources.testFile]);
  for (const path of wanted) {
    const content = isShown(sources, path) ? (overlay[path] ?? read(sources, path)) : undefined;
    if (content === undefined) continue;
    mkdirSync(dirname(join(mirror, path)), { recursive: true });
    writeFileSync(join(mirror, path), content);
    for (const named of namedIn(path, content.toString())) wanted.add(named);
  }
}
