import { stampOf, statOf, trustedStamp, unlessMissing } from "../disk.ts";
import { capture, LARGEST_FILE_BYTES } from "./capture.ts";
import type { Repository } from "./repository.ts";
import { SETTLE_MS, StatIndex } from "./stat-index.ts";
import { type FileEntry, sameEntry, type Tree } from "./tree.ts";
import { type Listing, tooMuch, type Walker } from "./walker.ts";

/** Below this many files, checking their stamps here is cheaper than starting git. */
const WORTH_INDEXING = 1000;
const RETRY_INDEX_MS = 60_000;
const BATCH_BYTES = 64 * 1024 * 1024;
const MOST_BYTES = 2 * 1024 ** 3;

interface Seen {
  stamp: string | undefined;
  changedAt: number;
  bytes: number;
}

/**
 * Keeps a listing of the tree current, at a cost that follows what has changed, and stores each new content.
 * Scans must not overlap, and a scanner that has thrown must be discarded.
 */
export class Scanner {
  private readonly root: string;
  private readonly repository: Repository;
  private readonly walker: Walker;
  private readonly index: StatIndex;
  private listings = new Map<string, Listing>();
  private files = new Map<string, FileEntry>();
  /** True once `files` has been handed out; it is then copied before the next change. */
  private published = false;
  private readonly seen = new Map<string, Seen>();
  private bytes = 0;
  /** Every listed file is in exactly one of these sets. git checks the first, and this class the second. */
  private indexed = new Set<string>();
  private readonly unindexed = new Set<string>();
  private retryIndexAt = 0;

  constructor(root: string, repository: Repository, walker: Walker) {
    this.root = root;
    this.repository = repository;
    this.walker = walker;
    this.index = new StatIndex(repository, root);
  }

  async scan(): Promise<Tree> {
    // git runs while the folders are walked.
    const touched = this.indexed.size > 0 ? this.index.touched() : [];
    const listings = this.walker.walk();
    this.adopt(listings);
    for (const path of (await touched) ?? [...this.indexed]) {
      if (this.indexed.delete(path)) this.unindexed.add(path);
    }
    await this.refresh([...this.unindexed]);
    await this.reindexIfWorthwhile();
    this.published = true;
    return {
      files: this.files,
      unseen: new Set(listings.flatMap((listing) => listing.unseen)),
      emptyFolders: new Set(listings.filter((listing) => listing.isEmpty).map((listing) => listing.folder)),
    };
  }

  private adopt(listings: Listing[]): void {
    const current = new Map(listings.map((listing) => [listing.folder, listing]));
    for (const [folder, old] of this.listings) {
      if (current.get(folder) === old) continue;
      const remaining = new Set(current.get(folder)?.files);
      for (const path of old.files.filter((file) => !remaining.has(file))) {
        this.indexed.delete(path);
        this.unindexed.delete(path);
        this.note(path, undefined);
        this.put(path, undefined);
      }
    }
    for (const listing of listings) {
      if (this.listings.get(listing.folder) === listing) continue;
      for (const path of listing.files) if (!this.indexed.has(path)) this.unindexed.add(path);
    }
    this.listings = current;
  }

  private async refresh(paths: string[]): Promise<void> {
    const stale = paths.filter((path) => this.restamp(path));
    if (this.bytes > MOST_BYTES) throw tooMuch(this.root, "2 GiB");
    let batch: Buffer[] = [];
    let batchBytes = 0;
    for (const path of stale) {
      const content = this.read(path);
      if (!content) continue;
      batch.push(content);
      batchBytes += content.length;
      if (batchBytes < BATCH_BYTES) continue;
      await this.repository.writeBlobs(batch);
      batch = [];
      batchBytes = 0;
    }
    await this.repository.writeBlobs(batch);
  }

  /** Tells whether the file must be read again. */
  private restamp(path: string): boolean {
    const readAt = Date.now();
    const stats = statOf(`${this.root}/${path}`);
    if (stats && this.seen.get(path)?.stamp === stampOf(stats)) return false;
    const bytes = stats && stats.size <= LARGEST_FILE_BYTES ? stats.size : 0;
    this.note(path, stats && { stamp: trustedStamp(stats, readAt), changedAt: stats.ctimeMs, bytes });
    return true;
  }

  /** Returns the content if it is new. */
  private read(path: string): Buffer | undefined {
    const absolute = `${this.root}/${path}`;
    const stats = statOf(absolute);
    const found =
      stats?.isFile() || stats?.isSymbolicLink() ? unlessMissing(() => capture(absolute, stats)) : undefined;
    return this.put(path, found?.entry) ? found?.content : undefined;
  }

  private async reindexIfWorthwhile(): Promise<void> {
    const now = Date.now();
    if (this.unindexed.size < WORTH_INDEXING) return;
    const isSettled = (path: string, at: number): boolean =>
      (this.seen.get(path)?.changedAt ?? Infinity) < at - SETTLE_MS && this.files.get(path)?.kind !== "unsaved";
    const settled = [...this.unindexed].filter((path) => isSettled(path, now));
    if (settled.length < WORTH_INDEXING || now < this.retryIndexAt) return;

    const paths = [...this.indexed, ...settled];
    for (const path of this.indexed) this.unindexed.add(path);
    this.indexed = new Set();
    if (!(await this.index.rebuild(paths))) {
      this.retryIndexAt = now + RETRY_INDEX_MS;
      return;
    }
    // A file that changed while git was indexing has a recent ctime now, and stays out.
    await this.refresh(paths);
    this.indexed = new Set(paths.filter((path) => isSettled(path, now)));
    for (const path of this.indexed) this.unindexed.delete(path);
  }

  private note(path: string, seen: Seen | undefined): void {
    this.bytes += (seen?.bytes ?? 0) - (this.seen.get(path)?.bytes ?? 0);
    if (seen) this.seen.set(path, seen);
    else this.seen.delete(path);
  }

  /** Tells whether the entry differs from the one before. */
  private put(path: string, entry: FileEntry | undefined): boolean {
    if (sameEntry(this.files.get(path), entry)) return false;
    if (this.published) this.files = new Map(this.files);
    this.published = false;
    if (entry) this.files.set(path, entry);
    else this.files.delete(path);
    return true;
  }
}
