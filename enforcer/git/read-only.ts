import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { git, tryGit } from "./client.ts";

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

async function readRefs(root: string): Promise<Map<string, string>> {
  const [head, index, rows] = await Promise.all([
    tryGit(root, ["symbolic-ref", "--quiet", "HEAD"]),
    git(root, ["ls-files", "--stage", "--", ":/"]),
    git(root, ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags", "refs/stash"]),
  ]);
  const refs = rows.split("\n").map((row) => row.split(" ") as [string, string]);
  return new Map([["HEAD", head.output], ...refs, ["the index", index]]);
}

/**
 * For an unconfined program, which can reach git by another way than the PATH. The function that this returns says
 * what has moved since. Nothing is put back, since the user may have moved it.
 */
export async function watchRepository(root: string): Promise<() => Promise<string[]>> {
  const before = await readRefs(root);
  return async () => {
    const now = await readRefs(root);
    return [...new Set([...before.keys(), ...now.keys()])]
      .filter((name) => before.get(name) !== now.get(name))
      .map((name) =>
        name.startsWith("refs/") && before.has(name) ? `${name} (was ${before.get(name)?.slice(0, 10)})` : name,
      );
  };
}
