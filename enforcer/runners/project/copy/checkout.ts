import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { statOf, unlessMissing, writeAtomically } from "../../../disk.ts";
import { UserError } from "../../../errors.ts";
import { configured, git } from "../../../git/client.ts";
import { gitPaths } from "../../../git/repository.ts";
import { splitAtNul } from "../../../snapshots/git.ts";

/** With the user's values, git would start their programs, or write in their git directory. */
const QUIET = configured([
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.sparseCheckout=false",
  "index.sparse=false",
]);
const SUBMODULE_MODE = "160000";

/** Nothing is installed for what a sparse checkout leaves out, and a partial clone would have to download it. */
async function leftOutBySparseCheckout(top: string): Promise<Set<string>> {
  const rows = splitAtNul(await git(top, ["-c", "core.fsmonitor=false", "ls-files", "-z", "-t"]));
  const skipped = rows.filter((row) => row.startsWith("S ")).map((row) => row.slice(2));
  return new Set(skipped.filter((path) => !statOf(join(top, path))));
}

/** For tests and build tools that ask git. It reads the user's objects and shares nothing else. */
async function startRepository(top: string, commit: string, target: string): Promise<void> {
  const [objects = "", shallow = ""] = await gitPaths(top, ["objects", "shallow"]);
  const format = await git(top, ["rev-parse", "--show-object-format"]);
  await git(target, ["init", "--quiet", "--template=", `--object-format=${format}`]);
  writeAtomically(join(target, ".git/objects/info/alternates"), `${objects}\n`);
  unlessMissing(() => copyFileSync(shallow, join(target, ".git/shallow")));
  await git(target, [...QUIET, "update-ref", "--no-deref", "HEAD", commit]);
}

/** Writes a commit's files, and those of the submodules that the user has, through an index of its own. */
export async function checkOut(top: string, revision: string, target: string): Promise<void> {
  const commit = await git(top, ["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`]).catch(() => {
    throw new UserError(`${top} has no commit ${revision}.`, "If it is a submodule, run git submodule update.");
  });
  mkdirSync(target, { recursive: true });
  await startRepository(top, commit, target);
  // The user's git directory has the filters and line-ending settings that a checkout of theirs would use.
  const inTarget = [...QUIET, "--git-dir", await git(top, ["rev-parse", "--absolute-git-dir"]), "--work-tree", target];
  const env = { GIT_INDEX_FILE: join(target, ".git/index") };
  await git(target, [...inTarget, "read-tree", "--no-recurse-submodules", commit], { env });
  const leftOut = await leftOutBySparseCheckout(top);
  const entries = splitAtNul(await git(target, [...inTarget, "ls-files", "-z", "--stage"], { env }))
    .map((row) => ({ fields: row.split(" ", 2), path: row.slice(row.indexOf("\t") + 1) }))
    .filter(({ path }) => !leftOut.has(path));
  const input = entries.map(({ path }) => `${path}\0`).join("");
  await git(target, [...inTarget, "checkout-index", "--force", "--index", "-z", "--stdin"], { env, input });
  for (const { fields, path } of entries) {
    const [mode, id = ""] = fields;
    if (mode === SUBMODULE_MODE && statOf(join(top, path, ".git"))) {
      await checkOut(join(top, path), id, join(target, path));
    }
  }
}
