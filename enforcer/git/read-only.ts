import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessMissing } from "../disk.ts";
import { git, tryGit } from "./client.ts";
import { gitPaths } from "./repository.ts";

const SHIM_FOLDER = fileURLToPath(new URL("./shim", import.meta.url));

/** The environment in which `git` refuses to change the user's repository. */
export async function readOnlyGitEnvironment(root: string): Promise<Record<string, string>> {
  const { PATH = "" } = process.env;
  return {
    PATH: SHIM_FOLDER + delimiter + PATH,
    TDD_PAIR_PATH: PATH,
    TDD_PAIR_GIT_DIR: await git(root, ["rev-parse", "--absolute-git-dir"]),
    GIT_OPTIONAL_LOCKS: "0",
  };
}

/** Branches, tags and the stash, each with its commit and the work tree that has it checked out. */
async function readRefs(root: string): Promise<Map<string, { id: string; workTree: string }>> {
  const format = "--format=%(refname)%00%(objectname)%00%(worktreepath)";
  const rows = await git(root, ["for-each-ref", format, "refs/heads", "refs/tags", "refs/stash"]);
  const cells = rows.split("\n").map((row) => row.split("\0"));
  return new Map(cells.map(([name = "", id = "", workTree = ""]) => [name, { id, workTree }]));
}

async function readHead(root: string): Promise<string> {
  return (await tryGit(root, ["symbolic-ref", "--quiet", "HEAD"])).stdout.toString().trim();
}

async function saveGitFile(root: string, name: string): Promise<() => void> {
  const [path = ""] = await gitPaths(root, [name]);
  const content = unlessMissing(() => readFileSync(path));
  return () => (content ? writeFileSync(path, content) : rmSync(path, { force: true }));
}

/**
 * For a program that reaches git by another way than the PATH. The function that this returns puts HEAD, the refs
 * and the index back, and says which of them had moved.
 */
export async function watchRepository(root: string): Promise<() => Promise<string[]>> {
  const readIndex = (): Promise<string> => git(root, ["ls-files", "--stage", "--", ":/"]);
  const [top, head, refs, index, restoreIndex, restoreStashList] = await Promise.all([
    git(root, ["rev-parse", "--show-toplevel"]),
    readHead(root),
    readRefs(root),
    readIndex(),
    saveGitFile(root, "index"),
    saveGitFile(root, join("logs", "refs", "stash")),
  ]);
  return async () => {
    const moved: string[] = [];
    if (head && (await readHead(root)) !== head) {
      await git(root, ["symbolic-ref", "HEAD", head]);
      moved.push("HEAD");
    }
    const refsNow = await readRefs(root);
    for (const name of new Set([...refs.keys(), ...refsNow.keys()])) {
      const [was, now] = [refs.get(name), refsNow.get(name)];
      const isInOtherWorkTree = [was, now].some((ref) => ref?.workTree && ref.workTree !== top);
      if (was?.id === now?.id || isInOtherWorkTree) continue;
      await git(root, was ? ["update-ref", name, was.id] : ["update-ref", "-d", name]);
      if (name === "refs/stash") restoreStashList();
      moved.push(now ? `${name} (from ${now.id.slice(0, 10)})` : name);
    }
    if ((await readIndex()) !== index) {
      restoreIndex();
      moved.push("the index");
    }
    return moved;
  };
}
