// A snapshot is a git tree that holds a manifest and every blob that it names. A manifest, unlike git's own trees,
// keeps exact permissions and any file name. The snapshot's id is the manifest's, so equal files give equal ids.
import { z } from "zod";
import { namesIn } from "../disk.ts";
import { UserError } from "../errors.ts";
import type { Repository } from "./repository.ts";
import { byPath, entrySchema, type Tree } from "./tree.ts";

export const SNAPSHOT_REFS = "refs/snapshots";

const ID_BYTES = 20;

const manifestSchema = z.array(entrySchema.extend({ path: z.string() }));
const surroundingsSchema = z.object({ unseen: z.array(z.string()), emptyFolders: z.array(z.string()) });

export function saveTree(repository: Repository, tree: Tree): string {
  const writeJson = (value: unknown): string => repository.writeObject("blob", Buffer.from(JSON.stringify(value)));
  const manifest = [...tree.files].map(([path, { kind, mode, id }]) => ({ path, kind, mode, id })).sort(byPath);
  const id = writeJson(manifest);
  const surroundings = writeJson({ unseen: [...tree.unseen], emptyFolders: [...tree.emptyFolders] });
  const blobs = new Set(manifest.filter((entry) => entry.kind !== "unsaved").map((entry) => entry.id));
  const rows = [...blobs].sort().map((blob) => treeRow(blob, blob));
  rows.push(treeRow("manifest", id), treeRow("surroundings", surroundings));
  const holder = repository.writeObject("tree", Buffer.concat(rows));
  // One ref for each set of surroundings, so that no process ever overwrites what another has noted.
  repository.writeFile(`${SNAPSHOT_REFS}/${id}/${holder}`, `${holder}\n`);
  return id;
}

export async function loadTree(repository: Repository, id: string): Promise<Tree> {
  const holders = await repository.readObjects(holdersOf(repository, id));
  // A holder's last row names its surroundings.
  const names = [...holders.values()].map((rows) => rows.subarray(-ID_BYTES).toString("hex"));
  const blobs = await repository.readObjects([id, ...names]);
  const json = (name: string): unknown => JSON.parse(String(blobs.get(name)));
  const surroundings = names.map((name) => surroundingsSchema.parse(json(name)));
  const manifest = manifestSchema.parse(json(id));
  return {
    files: new Map(manifest.map(({ path, ...entry }) => [path, entry])),
    unseen: new Set(surroundings.flatMap((noted) => noted.unseen)),
    emptyFolders: new Set(surroundings.flatMap((noted) => noted.emptyFolders)),
  };
}

/** Throws for an unknown id, which must never be taken for an empty snapshot. */
export function holdersOf(repository: Repository, id: string): string[] {
  const holders = /^[0-9a-f]{40}$/.test(id) ? namesIn(repository.path(SNAPSHOT_REFS, id)) : [];
  if (holders.length > 0) return holders;
  throw new UserError(
    `There is no snapshot ${id} in ${repository.dir}.`,
    "It was cleaned up, or the project has moved. Go on from the files as they are now.",
  );
}

function treeRow(name: string, blob: string): Buffer {
  return Buffer.concat([Buffer.from(`100644 ${name}\0`), Buffer.from(blob, "hex")]);
}
