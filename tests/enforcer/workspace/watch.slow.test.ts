import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { reachOfCommand } from "../../../enforcer/reach/reach.ts";
import { LARGEST_FILE_BYTES } from "../../../enforcer/snapshots/capture.ts";
import { SETTLE_MS } from "../../../enforcer/snapshots/stat-index.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { CallWatch, guarded } from "../../../enforcer/workspace/watch.ts";
import { folder, readText, writeFiles } from "../../support/folders.ts";

const inSource = (path) => path.startsWith("src/");

async function during(store, work) {
  let result: unknown;
  await guarded(store, { isLocked: inSource, reason: "locked", report: (found) => (result = found) }, async () =>
    work(),
  );
  return result;
}

function editInDisguise(root, path, content) {
  writeFiles(root, { [path]: content });
  fs.utimesSync(join(root, path), 1000, 1000);
}

it("undoes locked changes, and keeps allowed ones and the user's own", async () => {
  const root = folder({ "src/a": "old" });
  const store = await SnapshotStore.open(root);
  await during(store, () => {});
  writeFiles(root, { "src/a": "user", "src/mine": "user" });
  expect(await during(store, () => writeFiles(root, { "src/a": "tool", note: "tool" }))).toMatchObject({
    undone: [{ path: "src/a", kind: "modified" }],
    kept: [{ path: "note", kind: "added" }],
  });
  expect(["src/a", "src/mine", "note"].map((path) => readText(root, path))).toEqual(["user", "user", "tool"]);
});

it.each([3, 1200])("sees edits that keep size and mtime among %i files", async (count) => {
  const root = folder(Object.fromEntries(Array.from({ length: count }, (_, i) => [`src/f${i}`, "0"])));
  for (const path of ["src/f0", "src/f1", "src/f2"]) editInDisguise(root, path, "0");
  const store = await SnapshotStore.open(root);
  const scratch = join(stateFolder(root), "snapshots/scratch");
  const indexed = count > 1000;
  if (indexed) await sleep(SETTLE_MS + 100);
  editInDisguise(root, "src/f0", "0");
  const expectUndone = async (path) => {
    const { undone } = await during(store, () => editInDisguise(root, path, "1"));
    expect([undone, readText(root, path)]).toEqual([[{ path, kind: "modified" }], "0"]);
  };
  for (const path of ["src/f0", "src/f1", "src/f1"]) await expectUndone(path);

  expect(fs.readdirSync(scratch)).toHaveLength(indexed ? 1 : 0);
  for (const index of fs.readdirSync(scratch)) fs.rmSync(join(scratch, index));
  await expectUndone("src/f2");
});

it("is not blinded by a new ignore line or a folder that ignores itself", async () => {
  const root = folder({ "src/a": "old" });
  const hide = (ignoreFile, line) => () => writeFiles(root, { [ignoreFile]: line, "src/a": "new", "src/b/c": "new" });
  await during(await SnapshotStore.open(root), hide("src/.gitignore", "*"));
  expect([fs.readdirSync(join(root, "src")), readText(root, "src/a")]).toEqual([["a"], "old"]);
  await during(await SnapshotStore.open(root, { alwaysInclude: ["src/**"] }), hide(".gitignore", "src"));
  expect([fs.readdirSync(join(root, "src")), readText(root, "src/a")]).toEqual([["a"], "old"]);
});

it("says so when a locked file was too large to put back", async () => {
  const root = folder({ "src/big": Buffer.alloc(LARGEST_FILE_BYTES + 1), "src/a": "old" });
  const work = () => writeFiles(root, { "src/big": "new", "src/a": "new" });
  await expect(during(await SnapshotStore.open(root), work)).rejects.toThrow(/src\/big .*too large/);
  expect([readText(root, "src/a"), readText(root, "src/big")]).toEqual(["old", "new"]);
});

function describeFiles(root, below = "") {
  return fs.readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry) => {
    const path = join(below, entry.name);
    const file = join(root, path);
    if (entry.isDirectory()) return describeFiles(root, path);
    if (entry.isSymbolicLink()) return [`${path} -> ${fs.readlinkSync(file)}`];
    return [`${path} ${fs.statSync(file).mode} ${fs.readFileSync(file, "hex")}`];
  });
}

const OPERATIONS = {
  write: (path, _, bytes) => fs.writeFileSync(path, bytes),
  remove: (path) => fs.rmSync(path, { recursive: true }),
  move: (path, other) => fs.renameSync(other, path),
  link: (path, other) => fs.symlinkSync(other, path),
  chmod: (path, _, bytes) => fs.chmodSync(path, 0o700 | (bytes.length * 9)),
};

function perform(root, steps) {
  for (const [operation, path, other, bytes] of steps) {
    try {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      OPERATIONS[operation](join(root, path), join(root, other), bytes);
    } catch (error) {
      // Many generated steps are impossible, such as writing to a folder.
      if (!error.syscall) throw error;
    }
  }
}

it("leaves locked paths byte for byte as before, and the rest as changed, after any operations", async () => {
  const names = ["a", "a/b", "a/b/c", 'ö "$x"\n', "d"];
  const path = fc.constantFrom(...["src", "lib"].flatMap((top) => names.map((name) => `${top}/${name}`)));
  const step = fc.tuple(fc.constantFrom(...Object.keys(OPERATIONS)), path, path, fc.uint8Array({ maxLength: 3 }));
  const steps = fc.array(step, { maxLength: 12, size: "max" });
  const property = fc.asyncProperty(steps, steps, async (byUser, byTool) => {
    const root = folder({ "src/a/b": "1", "src/d": "2", "lib/a": "3" });
    const store = await SnapshotStore.open(root);
    await store.take();
    perform(root, byUser);
    const before = describeFiles(root);
    const watch = new CallWatch();
    await watch.enter("call", reachOfCommand("rm -r .", { root, cwd: root }), async () => store);
    perform(root, byTool);
    const changed = describeFiles(root);

    await watch.undo({ isLocked: inSource, reason: "locked" });
    const expected = [...before.filter(inSource), ...changed.filter((line) => !inSource(line))];
    expect(describeFiles(root).sort()).toEqual(expected.sort());

    for (const point of await store.recoveryPoints()) await store.recover(point.id);
    expect(describeFiles(root).sort()).toEqual(changed.sort());
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});
