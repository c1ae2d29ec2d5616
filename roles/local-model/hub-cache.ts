// The cache that Hugging Face's tools and llama.cpp share. A repository's folder has `blobs/HASH`, links to them in
// `snapshots/COMMIT/`, and a commit in `refs/main`. Only a file that matches its checksum enters it.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, globSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { hasCode, namesIn, readIfThere, statOf, unlessUnreachable, writeAtomically } from "../../enforcer/disk.ts";
import type { DownloadContext } from "./download-context.ts";
import { type Checksum, download, HubFailure, type Listing } from "./hub.ts";
import { hubCacheFolder } from "./hub-settings.ts";
import { whileLocked } from "./lock.ts";

const GIT_ID_LENGTH = 40;

export interface Snapshot {
  folder: string;
  files: string[];
}

function repoFolder(repo: string): string {
  return join(hubCacheFolder(), `models--${repo.replace("/", "--")}`);
}

/** The commits of which the cache has files, that of `main` first. */
export function snapshotsOf(repo: string): Snapshot[] {
  const main = unlessUnreachable(() => readIfThere(repoFolder(repo), "refs/main"))?.trim();
  const commits = unlessUnreachable(() => namesIn(join(repoFolder(repo), "snapshots"))) ?? [];
  return commits
    .toSorted((one, other) => Number(other === main) - Number(one === main))
    .map((commit) => join(repoFolder(repo), "snapshots", commit))
    .map((folder) => ({ folder, files: globSync("**", { cwd: folder }) }));
}

async function matches(path: string, { size, hash }: Checksum, signal: AbortSignal): Promise<boolean> {
  const digest = hash.length === GIT_ID_LENGTH ? createHash("sha1").update(`blob ${size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path, { signal })) digest.update(chunk);
  return digest.digest("hex") === hash;
}

/** Fills `draft`, going on from what an earlier attempt left in it. */
async function complete(
  listing: Listing,
  file: string,
  checksum: Checksum,
  draft: string,
  context: DownloadContext,
): Promise<void> {
  const sizeNow = (): number => statOf(draft)?.size ?? 0;
  const kept = sizeNow();
  if (kept === 0 || kept < checksum.size) await download(listing, file, draft, context, kept);
  if (sizeNow() < checksum.size) throw new HubFailure(listing.repo, `${file} was cut short`);
  if (await matches(draft, checksum, context.signal)) return;
  rmSync(draft);
  if (kept === 0) throw new HubFailure(listing.repo, `${file} does not match its checksum`);
  // The damage may lie in the part that was kept.
  return complete(listing, file, checksum, draft, context);
}

function link(blob: string, path: string): void {
  try {
    writeAtomically(path, relative(dirname(path), blob), { link: true });
  } catch (error) {
    // Where a disk has no links, the other tools also keep the file itself in the snapshot.
    if (!hasCode(error, "EPERM", "ENOTSUP", "ENOSYS")) throw error;
    renameSync(blob, path);
  }
}

/** The file's path in the cache, after whatever download it still needs. */
export async function fetchShared(
  listing: Listing,
  file: string,
  checksum: Checksum,
  context: DownloadContext,
): Promise<string> {
  const folder = repoFolder(listing.repo);
  const path = join(folder, "snapshots", listing.revision, file);
  if (existsSync(path)) return path;
  const blob = join(folder, "blobs", checksum.hash);
  // The other tools lock in ways that we cannot join, so we do not share their drafts.
  const draft = `${blob}.tdd-pair.incomplete`;
  await whileLocked(draft, "HF_HUB_CACHE", context, async () => {
    if (existsSync(path)) return;
    if (!existsSync(blob)) {
      await complete(listing, file, checksum, draft, context);
      renameSync(draft, blob);
    }
    link(blob, path);
    // Moving it would hide the older commit's files from tools that work offline.
    if (!existsSync(join(folder, "refs/main"))) writeAtomically(join(folder, "refs/main"), listing.revision);
  });
  return path;
}
