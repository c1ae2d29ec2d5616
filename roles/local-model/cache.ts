// Our own folder, for models that the shared cache cannot hold, such as converted ones.
// A file appears in it whole or not at all.
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { cacheHome } from "../../enforcer/cache-folder.ts";
import type { DownloadContext } from "./download-context.ts";
import { whileLocked } from "./lock.ts";

export function ownFolder(repo: string): string {
  return join(cacheHome(), "tdd-pair", "models-v1", repo);
}

export function cachePath(repo: string, quantization: string | undefined): string {
  return join(ownFolder(repo), `${quantization ?? "default"}.gguf`);
}

/** Calls `make` with a path in an empty folder unless `path` exists, and publishes what it wrote there. */
export async function ensureCached(
  path: string,
  context: DownloadContext,
  make: (draft: string) => Promise<void>,
): Promise<string> {
  if (existsSync(path)) return path;
  await whileLocked(path, "XDG_CACHE_HOME", context, async () => {
    if (existsSync(path)) return;
    const workFolder = `${path}.partial`;
    try {
      await rm(workFolder, { recursive: true, force: true });
      await mkdir(workFolder);
      await make(join(workFolder, "model.gguf"));
      await rename(join(workFolder, "model.gguf"), path);
    } finally {
      await rm(workFolder, { recursive: true, force: true });
    }
  });
  return path;
}
