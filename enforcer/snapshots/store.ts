import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import pLimit from "p-limit";
import { changeFile, explainDiskFailure, statOfExact, unlessMissing } from "../disk.ts";
import { UserError } from "../errors.ts";
import type { Version } from "../git/versions.ts";
import { explainStateFailure, stateFolder } from "../state-folder.ts";
import { holdersOf, loadTree, saveTree } from "./archive.ts";
import { capture } from "./capture.ts";
import { cleanUpIfDue } from "./clean-up.ts";
import { findUsersIgnores } from "./ignore-rules.ts";
import { readPins, readPoints, removePin, savePoint, writePin, writePoint } from "./records.ts";
import { Repository } from "./repository.ts";
import { rewrite } from "./rewrite.ts";
import { Scanner } from "./scanner.ts";
import { byPath, type Change, differences, isUnseen, type Tree, treeOf } from "./tree.ts";
import { readVersion, storeVersion } from "./versions.ts";
import { Walker } from "./walker.ts";

export type { Change };

export interface RecoveryPoint {
  id: string;
  time: string;
  reason: string;
  paths: string[];
}

export interface Coverage {
  /** Files to capture even when they are ignored, outside dependency folders. */
  alwaysInclude?: string[];
  /** The one folder to capture. */
  within?: string;
}

/** Well inside the hour for which clean-up spares everything. */
const RESAVE_MS = 10 * 60_000;
const MOST_REVERT_ROUNDS = 10;

/** Snapshots of one folder, kept outside it. Any number of stores and processes may share a folder. */
export class SnapshotStore {
  readonly root: string;
  private readonly repository: Repository;
  private readonly walker: Walker;
  private current: { scanner: Scanner; epoch: string; savedAt: number } | undefined;
  private readonly queue = pLimit(1);

  private constructor(root: string, repository: Repository, walker: Walker) {
    this.root = root;
    this.repository = repository;
    this.walker = walker;
  }

  static async open(root: string, { alwaysInclude = [], within }: Coverage = {}): Promise<SnapshotStore> {
    const real = unlessMissing(() => realpathSync.native(root));
    if (!real) throw new UserError(`The folder ${root} does not exist.`, "Check the path.");
    if (real === dirname(real) || real === unlessMissing(() => realpathSync(homedir()))) {
      throw new UserError(`${real} is too large a folder for snapshots.`, "Work in the project's own folder.");
    }
    const repository = new Repository(join(stateFolder(real), "snapshots"));
    const [ignores] = await Promise.all([
      within ? { excludeFiles: [], tracked: [] } : findUsersIgnores(real),
      repository.epoch().catch(explainStateFailure),
    ]);
    return new SnapshotStore(real, repository, new Walker(real, ignores, alwaysInclude, within));
  }

  /** Equal files give equal ids. */
  async take(): Promise<string> {
    const tree = await this.look();
    return this.inTurn(async () => this.save(tree));
  }

  /** For a tree of this store's, or a part of one. */
  save(tree: Tree): string {
    return saveTree(this.repository, tree);
  }

  load(id: string): Promise<Tree> {
    return loadTree(this.repository, id);
  }

  /** These files as they are at this instant, whatever ignores them. */
  capture(paths: string[]): Tree {
    return treeOf(
      paths.flatMap((path) => {
        const stats = statOfExact(this.root, path);
        if (!stats?.isFile() && !stats?.isSymbolicLink()) return [];
        const { entry, content } = capture(join(this.root, path), stats);
        if (content) this.repository.writeObject("blob", content);
        return [[path, entry] as const];
      }),
    );
  }

  /** Makes a recovery point of a tree's files, unless they are one already, and returns its id. */
  preserve(tree: Tree, reason: string): string | undefined {
    const files = [...tree.files].filter(([, { kind }]) => kind !== "unsaved");
    if (files.length === 0) return undefined;
    const snapshot = this.save(treeOf(files));
    const paths = files.map(([path]) => path).sort();
    const same = readPoints(this.repository).find((point) => point.snapshot === snapshot);
    return same?.id ?? writePoint(this.repository, { reason, paths, snapshot });
  }

  /** `changeFile` for a file that holds the user's work, which becomes a recovery point first. */
  changeUsersFile(path: string, reason: string, change: (current: string | undefined) => string): string {
    return changeFile(this.root, path, (current) => {
      const text = change(current);
      if (current !== undefined && text !== current)
        this.preserve(this.capture([relative(this.root, realpathSync(join(this.root, path)))]), reason);
      return text;
    });
  }

  /** A file of a tree, as git would describe it. Undefined when its content was not saved. */
  versionIn(tree: Tree, path: string): Promise<Version | undefined> {
    return readVersion(this.repository, tree.files.get(path));
  }

  /** Writes these versions, after making a recovery point. Permissions and empty folders follow the disk, or else `like`. */
  put(versions: Map<string, Version>, reason: string, like: Tree): Promise<Change[]> {
    const models = [this.capture([...versions.keys()]), like];
    const files = [...versions].flatMap(([path, version]) =>
      version
        ? [
            [
              path,
              storeVersion(
                this.repository,
                version,
                models.map((tree) => tree.files.get(path)),
              ),
            ] as const,
          ]
        : [],
    );
    const target = { ...like, files: new Map(files) };
    return this.inTurn(() => rewrite(this.root, this.repository, { target, paths: [...versions.keys()], reason }));
  }

  /** A snapshot held in memory, for `revert`. It is cheaper than `take`, and clean-up spares it for about an hour. */
  look(): Promise<Tree> {
    return this.inTurn(async () => {
      await cleanUpIfDue(this.repository);
      return this.scan();
    });
  }

  /** Pins a snapshot against clean-up. */
  async keep(name: string, id: string): Promise<void> {
    holdersOf(this.repository, id);
    writePin(this.repository, { name, snapshot: id });
  }

  async kept(name: string): Promise<string | undefined> {
    return readPins(this.repository).find((pin) => pin.name === name)?.snapshot;
  }

  async release(namePrefix: string): Promise<void> {
    for (const pin of readPins(this.repository)) if (pin.name.startsWith(namePrefix)) removePin(this.repository, pin);
  }

  async changes(from: string, to: string): Promise<Change[]> {
    const [older, newer] = await Promise.all([loadTree(this.repository, from), loadTree(this.repository, to)]);
    return differences(older, newer).filter(({ path, kind }) => kind !== "deleted" || !isUnseen(newer, path));
  }

  async read(id: string, path: string): Promise<string | undefined> {
    return (await this.readBytes(id, path))?.toString();
  }

  /** Gives undefined only when the snapshot does not hold the path. */
  async readBytes(id: string, path: string): Promise<Buffer | undefined> {
    const entry = (await loadTree(this.repository, id)).files.get(path);
    if (!entry) return undefined;
    if (entry.kind === "unsaved") {
      throw new UserError(`${path} was too large or unreadable for a snapshot.`, "Read the file itself.");
    }
    return (await this.repository.readObjects([entry.id])).get(entry.id);
  }

  /** Puts matching paths back as in `id`. Returns what it took back: an "added" file is one that it removed. */
  async restore(id: string, reason: string, only: (path: string) => boolean = () => true): Promise<Change[]> {
    return (await this.revert(await loadTree(this.repository, id), reason, only)).undone;
  }

  /** `restore` for a tree from `look`. Also returns the tree that it leaves. */
  revert(target: Tree, reason: string, only: (path: string) => boolean): Promise<{ undone: Change[]; after: Tree }> {
    return this.inTurn(async () => {
      const undone = new Map<string, Change>();
      // Putting an ignore file back can reveal files that it hid, so go on until nothing differs.
      for (let round = 0; round < MOST_REVERT_ROUNDS; round++) {
        const after = await this.scan();
        const differing = differences(target, after).map(({ path }) => path);
        const paths = differing.filter((path) => only(path) && (round === 0 || !undone.has(path)));
        const changes = await rewrite(this.root, this.repository, { target, paths, reason });
        if (changes.length === 0) return { undone: [...undone.values()].sort(byPath), after };
        for (const change of changes) undone.set(change.path, change);
      }
      throw new UserError("New files keep appearing during a restore.", "Stop the program that writes them.");
    });
  }

  /** Newest first. */
  async recoveryPoints(): Promise<RecoveryPoint[]> {
    return readPoints(this.repository).map(({ id, time, reason, paths }) => ({ id, time, reason, paths }));
  }

  /** Exempts the newest point with this reason from clean-up, and returns its id. */
  keepPoint(reason: string): string | undefined {
    const point = readPoints(this.repository).find((each) => each.reason === reason);
    if (point) savePoint(this.repository, { ...point, lasting: true });
    return point?.id;
  }

  /** Puts a point's paths, and no others, back as they were. What this replaces becomes a new point. */
  recover(pointId: string): Promise<Change[]> {
    return this.inTurn(async () => {
      const point = readPoints(this.repository).find(({ id }) => id === pointId);
      if (!point) throw new UserError(`There is no recovery point ${pointId}.`, "Choose one from the list.");
      const target = await loadTree(this.repository, point.snapshot);
      return rewrite(this.root, this.repository, { target, paths: point.paths, reason: `recovery of ${point.id}` });
    });
  }

  private async scan(): Promise<Tree> {
    const epoch = await this.repository.epoch();
    const state =
      this.current?.epoch === epoch
        ? this.current
        : { scanner: new Scanner(this.root, this.repository, this.walker), epoch, savedAt: 0 };
    // A scanner that fails halfway may list contents that it never stored.
    this.current = undefined;
    const tree = await state.scanner.scan();
    // Gives old contents a ref, so that another process's clean-up cannot delete them while a `look` uses them.
    if (Date.now() - state.savedAt > RESAVE_MS) {
      saveTree(this.repository, tree);
      state.savedAt = Date.now();
    }
    this.current = state;
    return tree;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.queue(work).catch(explainDiskFailure);
  }
}
