// Turns a Hugging Face name into a GGUF file on disk: from the caches, by download, or by conversion.
import { existsSync, readlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { statOf, unlessUnreachable, writeAtomically } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { buildsIn, buildsNamed, isGguf, partsOf } from "./builds.ts";
import { cachePath, ensureCached, ownFolder } from "./cache.ts";
import { convertFromHub, WEIGHTS_FILE } from "./convert.ts";
import type { DownloadContext } from "./download-context.ts";
import { download, HubFailure, type Listing, listChecksums, listFiles } from "./hub.ts";
import { fetchShared, snapshotsOf } from "./hub-cache.ts";

const DOWNLOADED_QUANTIZATION = "Q4_K_M";
const CONVERTED_QUANTIZATION = "Q8_0";

/** The model, if all its parts are on disk. */
export function findCached(repo: string, quantization?: string): string | undefined {
  const own = cachePath(repo, quantization);
  const isLink = unlessUnreachable(() => statOf(own))?.isSymbolicLink();
  const wanted = quantization ?? DOWNLOADED_QUANTIZATION;
  const shared = snapshotsOf(repo).flatMap(({ folder, files }) =>
    buildsNamed(buildsIn(files), wanted)
      // Only the hub knows whether there is a plain build beside Unsloth's "UD-" one.
      .filter((build) => buildsNamed([build], `UD-${wanted}`).length === 0)
      .map((build) => join(folder, build)),
  );
  const candidates = [isLink ? resolve(dirname(own), readlinkSync(own)) : own, ...shared];
  return candidates.find((path) => partsOf(path).every(existsSync));
}

function chooseBuild({ repo, files }: Listing, quantization: string | undefined): string {
  const builds = buildsIn(files);
  const wanted = quantization ?? DOWNLOADED_QUANTIZATION;
  const [build] = !quantization && builds.length === 1 ? builds : buildsNamed(builds, wanted);
  if (build) return build;
  const hint = builds.length > 0 ? `Write ${repo}:QUANTIZATION for one of ${builds.join(", ")}.` : "Name a GGUF build.";
  throw new UserError(`${repo} has no ${wanted} GGUF file.`, hint);
}

async function checkGguf({ repo }: Listing, path: string): Promise<void> {
  if (!(await isGguf(path))) throw new HubFailure(repo, "what arrived is not a GGUF file");
}

/** Returns the first part's path. Parts that cannot be checked stay out of the shared cache, and are not resumed. */
async function fetchBuild(listing: Listing, build: string, context: DownloadContext): Promise<string> {
  const checksums = await listChecksums(listing, context.signal);
  const parts = partsOf(build);
  const isChecked = parts.every((part) => checksums.has(part));
  const paths: string[] = [];
  for (const part of parts) {
    const checksum = isChecked && checksums.get(part);
    const path = checksum
      ? await fetchShared(listing, part, checksum, context)
      : await ensureCached(join(ownFolder(listing.repo), "files", part), context, async (draft) => {
          await download(listing, part, draft, context);
          await checkGguf(listing, draft);
        });
    await checkGguf(listing, path);
    paths.push(path);
  }
  return paths[0] as string;
}

export async function fetchModel(
  repo: string,
  quantization: string | undefined,
  context: DownloadContext,
): Promise<string> {
  const cached = findCached(repo, quantization);
  if (cached && (await isGguf(cached))) return cached;
  const listing = await listFiles(repo, context.signal);
  const own = cachePath(repo, quantization);
  if (buildsIn(listing.files).length === 0 && listing.files.includes(WEIGHTS_FILE)) {
    const target = quantization ?? CONVERTED_QUANTIZATION;
    return ensureCached(own, context, (draft) => convertFromHub(listing, target, draft, context));
  }
  const path = await fetchBuild(listing, chooseBuild(listing, quantization), context);
  // The file's name alone does not lead to it, so a link spares the next start the hub. Without one it only asks again.
  if (findCached(repo, quantization) !== path) unlessUnreachable(() => writeAtomically(own, path, { link: true }));
  return path;
}
