import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { hasCode, unlessMissing, writeAtomically } from "../disk.ts";
import { UserError } from "../errors.ts";
import { privateGit } from "./git.ts";

const FORMAT = "1";
const MOST_LOOSE_BLOBS = 100;
const CONFIG = `[core]
repositoryformatversion = 0
bare = true
fsmonitor = false
longpaths = true
symlinks = true
trustctime = true
protectNTFS = false
[gc]
auto = 0
packRefs = false
`;

export function objectId(type: "blob" | "tree", content: Buffer): string {
  return createHash("sha1").update(`${type} ${content.length}\0`).update(content).digest("hex");
}

function loosePath(id: string): string {
  return join("objects", id.slice(0, 2), id.slice(2));
}

/** The private git repository, used only as a store of bytes: no commit, hook, filter or checkout is involved. */
export class Repository {
  readonly dir: string;

  constructor(dir: string) {
    this.dir = dir;
  }

  path(...names: string[]): string {
    return join(this.dir, ...names);
  }

  /** Creates the repository if need be. The epoch changes whenever stored objects may have gone. */
  async epoch(): Promise<string> {
    if (!existsSync(this.path("format"))) await this.create();
    const format = readFileSync(this.path("format"), "utf8").trim();
    if (format !== FORMAT) {
      throw new UserError(
        `The snapshots in ${this.dir} have format ${format}, and this version reads format ${FORMAT}.`,
        "Update tdd-pair, or move that folder away to start afresh.",
      );
    }
    return readFileSync(this.path("epoch"), "utf8");
  }

  writeFile(name: string, content: string | Buffer): void {
    writeAtomically(this.path(name), content, { scratch: this.path("scratch") });
  }

  /** Writes git's loose format directly, since starting git would cost more than the rest of a snapshot. */
  writeObject(type: "blob" | "tree", content: Buffer): string {
    const id = objectId(type, content);
    const packed = deflateSync(Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]), { level: 1 });
    this.writeFile(loosePath(id), packed);
    return id;
  }

  async writeBlobs(blobs: Buffer[]): Promise<void> {
    if (blobs.length <= MOST_LOOSE_BLOBS) {
      for (const blob of blobs) this.writeObject("blob", blob);
      return;
    }
    // Packs are named by content, and two imports of the same name collide. A random blob keeps them apart.
    const unique = [...blobs, Buffer.from(randomUUID())];
    const input = Buffer.concat(unique.flatMap((blob) => [Buffer.from(`blob\ndata ${blob.length}\n`), blob]));
    await privateGit(this.dir, ["fast-import", "--quiet", "--depth=0"], { cwd: this.dir, input });
  }

  /** Stores a file of any size without holding it in memory. */
  async writeLargeFile(path: string): Promise<string> {
    return (await privateGit(this.dir, ["hash-object", "-w", "--no-filters", "--", path])).toString().trim();
  }

  /** Returns the content of every object asked for, by its id, or throws. Git is started only for packed ones. */
  async readObjects(ids: string[]): Promise<Map<string, Buffer>> {
    const objects = new Map<string, Buffer>();
    for (const id of ids) {
      const loose = unlessMissing(() => readFileSync(this.path(loosePath(id))));
      const object = loose && this.unpack(loose);
      if (object) objects.set(id, object.subarray(object.indexOf(0) + 1));
    }
    const names = ids.filter((id) => !objects.has(id));
    if (names.length === 0) return objects;
    const input = `${names.join("\n")}\n`;
    const output = await privateGit(this.dir, ["cat-file", "--batch"], { cwd: this.dir, input });
    let offset = 0;
    for (const name of names) {
      const start = output.indexOf("\n", offset) + 1;
      const [, , size] = output.toString("utf8", offset, start).split(" ");
      if (size === undefined) throw this.damaged();
      objects.set(name, output.subarray(start, start + Number(size)));
      offset = start + Number(size) + 1;
    }
    return objects;
  }

  private unpack(loose: Buffer): Buffer {
    try {
      return inflateSync(loose);
    } catch {
      throw this.damaged();
    }
  }

  private damaged(): UserError {
    return new UserError(`The snapshots in ${this.dir} are damaged.`, "Move that folder away to start afresh.");
  }

  /** Builds in a temporary folder and renames it, so that no process ever sees half a repository. */
  private async create(): Promise<void> {
    mkdirSync(dirname(this.dir), { recursive: true, mode: 0o700 });
    const draft = mkdtempSync(`${this.dir}-`);
    try {
      await privateGit(draft, ["init", "--quiet", "--bare", "--template="]);
      for (const folder of ["info", "scratch"]) mkdirSync(join(draft, folder));
      writeFileSync(join(draft, "config"), CONFIG);
      writeFileSync(join(draft, "info", "attributes"), "* -text -filter -ident -working-tree-encoding\n");
      writeFileSync(join(draft, "epoch"), randomUUID());
      writeFileSync(join(draft, "format"), FORMAT);
      renameSync(draft, this.dir);
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST")) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
}
