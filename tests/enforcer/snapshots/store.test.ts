import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { LARGEST_FILE_BYTES } from "../../../enforcer/snapshots/capture.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";

afterEach(() => vi.unstubAllEnvs());

async function snapshotOf(root, options) {
  const store = await SnapshotStore.open(root, options);
  return { root, store, id: await store.take(), dir: join(stateFolder(root), "snapshots") };
}

async function held({ store, id }, paths) {
  const texts = await Promise.all(paths.map((path) => store.read(id, path)));
  return paths.filter((_, i) => texts[i] !== undefined);
}

describe("restoring", () => {
  it("lists changes, takes them back, and can recover both ways", async () => {
    const { root, store, id } = await snapshotOf(folder({ a: "1", b: "1" }));
    expect([await store.restore(id, "nothing"), await store.recoveryPoints()]).toEqual([[], []]);
    writeFiles(root, { a: "2", "new/c": "2" });
    fs.rmSync(join(root, "b"));
    const changed = await store.take();
    const changes = [
      { path: "a", kind: "modified" },
      { path: "b", kind: "deleted" },
      { path: "new/c", kind: "added" },
    ];
    expect(await store.changes(id, changed)).toEqual(changes);
    expect(await store.restore(id, "rollback")).toEqual(changes);
    expect([await store.take(), fs.readdirSync(root)]).toEqual([id, ["a", "b"]]);
    expect(await store.recoveryPoints()).toMatchObject([{ reason: "rollback", paths: ["a", "b", "new/c"] }]);
    for (const expected of [changed, id]) {
      await store.recover((await store.recoveryPoints())[0].id);
      expect(await store.take()).toBe(expected);
    }
  });

  it("never writes through a link that replaced a folder", async () => {
    const { root, store, id } = await snapshotOf(folder({ "src/a": "mine" }));
    const outside = folder({ a: "outside" });
    fs.rmSync(join(root, "src"), { recursive: true });
    fs.symlinkSync(outside, join(root, "src"));
    await store.restore(id, "", (path) => path === "src/a");
    expect([readText(root, "src/a"), readText(outside, "a")]).toEqual(["mine", "outside"]);
  });

  it("saves ignored and huge files that are in the way", async () => {
    const { root, store, id } = await snapshotOf(folder({ a: "file", ".gitignore": ".env" }));
    fs.rmSync(join(root, "a"));
    writeFiles(root, { "a/.env": "secret", "a/big": Buffer.alloc(LARGEST_FILE_BYTES + 1) });
    await store.restore(id, "");
    expect(readText(root, "a")).toBe("file");
    await store.recover((await store.recoveryPoints())[0].id);
    expect([readText(root, "a/.env"), fs.statSync(join(root, "a/big")).size]).toEqual([
      "secret",
      LARGEST_FILE_BYTES + 1,
    ]);
  });

  it("keeps exact permissions, and folders that were empty", async () => {
    const root = folder({ key: "1" });
    fs.chmodSync(join(root, "key"), 0o600);
    fs.mkdirSync(join(root, "empty"));
    const { store, id } = await snapshotOf(root);
    fs.rmSync(join(root, "key"));
    writeFiles(root, { "empty/a": "" });
    await store.restore(id, "");
    expect([fs.statSync(join(root, "key")).mode & 0o777, fs.readdirSync(join(root, "empty"))]).toEqual([0o600, []]);
  });

  it("covers files in nested repositories, with or without a commit", async () => {
    const root = repository({ "one/a": "1" });
    writeFiles(root, { "two/a": "1" });
    for (const nested of ["one", "two"]) git(join(root, nested), "init", "-q");
    git(join(root, "one"), "commit", "-q", "--allow-empty", "-m", "start");
    const { store, id } = await snapshotOf(root);
    writeFiles(root, { "one/a": "2", "two/a": "2", "two/.git/marker": "stays" });
    await store.restore(id, "");
    expect(["one/a", "two/a", "two/.git/marker"].map((path) => readText(root, path))).toEqual(["1", "1", "stays"]);
  });

  it("is untouched by the user's git settings, and leaves their repository alone", async () => {
    const files = { "a.txt": "$Id$\r\nx\n", '-ö "*"\n\\': "1", ":(top)x": "1", "...": "1", "git~1": "1" };
    const root = repository({ ".gitattributes": "* text eol=lf ident filter=broken" });
    writeFiles(root, files);
    const config = '[core]\nautocrlf=true\n[commit]\ngpgsign=true\n[filter "broken"]\nclean=false\nrequired=true\n';
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(folder({ config }), "config"));
    vi.stubEnv("GIT_INDEX_FILE", join(root, ".git/index"));
    vi.stubEnv("GIT_OBJECT_DIRECTORY", join(root, ".git/objects"));
    const gitFolder = () => [fs.readdirSync(join(root, ".git"), { recursive: true }), readText(root, ".git/index")];
    const before = gitFolder();
    const { store, id } = await snapshotOf(root);
    for (const path of Object.keys(files)) fs.rmSync(join(root, path));
    await store.restore(id, "");
    expect(Object.keys(files).map((path) => readText(root, path))).toEqual(Object.values(files));
    expect(gitFolder()).toEqual(before);
  });
});

describe("ignore rules", () => {
  it("agree with git", async () => {
    const root = repository({ "tracked.log": "" });
    const paths = ["a.log", "keep.log", "sub/b.log", "sub/x", "x", "sub/out/a", "local", "global", "A.LOG", "gen/a"];
    writeFiles(root, Object.fromEntries(paths.map((path) => [path, ""])));
    writeFiles(root, { ".gitignore": "\uFEFF*.log\r\n!keep.log\r\nout/\r\n", "sub/.gitignore": "!b.log\n/x\n" });
    writeFiles(root, { ".git/info/exclude": "local\n" });
    git(root, "config", "core.ignoreCase", "false");
    git(root, "config", "core.excludesFile", join(folder({ rules: "global\ngen" }), "rules"));
    const all = [...paths, "tracked.log"].sort();
    const expected = git(root, "ls-files", "-co", "--exclude-standard", "--", ...all).split("\n");
    expect(await held(await snapshotOf(root), all)).toEqual(expected.sort());
  });

  it("let a folder rule be taken back further down", async () => {
    const root = folder({ ".gitignore": "build/", "src/.gitignore": "!build/", "src/build/a": "", "build/a": "" });
    expect(await held(await snapshotOf(root), ["src/build/a", "build/a"])).toEqual(["src/build/a"]);
  });

  it("yield to alwaysInclude, except in dependency folders", async () => {
    const files = { "out/a.ts": "", "out/a.js": "", "node_modules/a.ts": "", "venv/a.ts": "" };
    const snapshot = await snapshotOf(folder({ ...files, ".gitignore": "out\nvenv" }), { alwaysInclude: ["**/*.ts"] });
    expect(await held(snapshot, Object.keys(files))).toEqual(["out/a.ts"]);
  });

  it("never make a restore delete files that were ignored before", async () => {
    const { root, id } = await snapshotOf(folder({ ".gitignore": ".env\ndata", ".env": "1", "data/a": "1" }));
    writeFiles(root, { ".gitignore": "" });
    expect(await (await SnapshotStore.open(root)).restore(id, "")).toEqual([{ path: ".gitignore", kind: "modified" }]);
    expect([readText(root, ".env"), readText(root, "data/a")]).toEqual(["1", "1"]);
  });
});

describe("the store", () => {
  it("tells absent from unknown, and changes nothing when it is damaged", async () => {
    const { root, store, id, dir } = await snapshotOf(folder({ a: "1" }));
    expect(await store.read(id, "b")).toBeUndefined();
    await expect(store.read("0".repeat(40), "a")).rejects.toThrow("no snapshot");
    await expect(store.keep("name", "..")).rejects.toThrow("no snapshot");
    await expect(store.recover("none")).rejects.toThrow("no recovery point");
    const blob = git(root, "hash-object", "a");
    fs.rmSync(join(dir, "objects", blob.slice(0, 2), blob.slice(2)));
    writeFiles(root, { a: "2", b: "2" });
    await expect(store.restore(id, "")).rejects.toThrow("damaged");
    expect([readText(root, "a"), readText(root, "b")]).toEqual(["2", "2"]);
  });

  it("refuses another format, the home folder and a missing folder", async () => {
    const { root, dir } = await snapshotOf(folder());
    writeFiles(dir, { format: "99" });
    await expect(SnapshotStore.open(root)).rejects.toThrow("format 99");
    await expect(SnapshotStore.open(join(root, "none"))).rejects.toThrow("does not exist");
    vi.stubEnv("HOME", root);
    await expect(SnapshotStore.open(root)).rejects.toThrow("too large a folder");
  });

  it("names a failure of the file system and the next step", async () => {
    const { store, dir } = await snapshotOf(folder({ a: "1" }));
    fs.rmSync(join(dir, "scratch"), { recursive: true });
    await expect(store.take()).rejects.toMatchObject({ name: "UserError" });
  });

  it("serves several stores at once, and starts afresh when its folder is deleted", async () => {
    const root = folder(Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`f${i}`, `${i}`])));
    const snapshots = await Promise.all([1, 2, 3, 4].map(() => snapshotOf(root)));
    expect(new Set(snapshots.map(({ id }) => id)).size).toBe(1);
    const { store, dir } = snapshots[0];
    fs.rmSync(dir, { recursive: true });
    expect(await store.read(await store.take(), "f7")).toBe("7");
  });

  it("cleans up old snapshots, and spares pinned, recoverable and recent ones", async () => {
    const { root, store, id, dir } = await snapshotOf(folder({ a: "pinned" }));
    await store.keep("session/1", id);
    await store.keep("other", id);
    await store.release("oth");
    writeFiles(root, { a: "recoverable" });
    await store.restore(id, "");
    const ids = [];
    for (let i = 0; i < 220; i++) {
      writeFiles(root, { a: `version ${i}` });
      ids.push(await store.take());
    }
    for (const name of fs.readdirSync(dir, { recursive: true })) {
      const earlier = new Date(fs.statSync(join(dir, name)).mtimeMs - 2 * 3_600_000);
      fs.utimesSync(join(dir, name), earlier, earlier);
    }
    await store.take();

    await expect(store.read(ids[0], "a")).rejects.toThrow("no snapshot");
    expect(git(dir, "cat-file", "--batch-all-objects", "--batch-check")).not.toContain(ids[0]);
    expect([await store.read(id, "a"), await store.read(ids[200], "a")]).toEqual(["pinned", "version 200"]);
    expect([await store.kept("session/1"), await store.kept("other")]).toEqual([id, undefined]);
    await store.recover((await store.recoveryPoints())[0].id);
    expect(readText(root, "a")).toBe("recoverable");
  });
});
