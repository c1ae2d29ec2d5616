import { existsSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { git } from "../../../enforcer/git/client.ts";
import { slugOf } from "../../../enforcer/slug.ts";
import { commandLine } from "../../../enforcer/text.ts";
import { listProblemFolders, type ProblemFolder } from "./layout.ts";
import { type Reference, referenceIn } from "./leetcode/reference.ts";
import { loadProblem } from "./load.ts";

type Wanted = Exclude<Reference, { daily: true }>;

async function wantedBy(name: string): Promise<Wanted> {
  if (existsSync(name) && !statSync(name).isDirectory())
    return { slug: (await loadProblem(name, { cwd: process.cwd() })).slug };
  const reference = referenceIn(name) ?? { slug: slugOf(name.replace(/^(\.\/)?leetcode\/\w+\//, "")) };
  if (!("daily" in reference)) return reference;
  throw new UserError(`Only LeetCode knows which problem "${name}" is today.`, "Name it by its slug or number.");
}

/** A session's or a batch's branch that has the folder, and is not merged. */
function branchWith(root: string, wanted: Wanted): Promise<string> {
  const names =
    "slug" in wanted
      ? [wanted.slug, `${"[0-9]".repeat(4)}-${wanted.slug}`]
      : [`${String(wanted.number).padStart(4, "0")}-*`];
  const paths = names.map((name) => `:(glob)leetcode/*/${name}/*`);
  const log = ["log", "-1", "--no-show-signature", "--format=%S", "--branches=tdd/*", "--not", "HEAD"];
  return git(root, [...log, "--", ...paths]).catch(() => "");
}

/** By a path in the folder, the problem's own file, or its URL, slug, title or number. LeetCode is never asked. */
export async function findFolder(root: string, name: string): Promise<ProblemFolder> {
  const folders = listProblemFolders(root);
  const paths = [relative(root, resolve(name)), relative(root, resolve(root, name))];
  const around = folders.find(({ dir }) => paths.some((path) => `${path}/`.startsWith(`${dir}/`)));
  if (around) return around;
  const wanted = await wantedBy(name);
  const [folder, other] = folders.filter(({ slug, number, dir }) =>
    "slug" in wanted ? slug === wanted.slug || dir.endsWith(`/${wanted.slug}`) : number === wanted.number,
  );
  if (folder && other) throw new UserError(`"${name}" fits both ${folder.dir} and ${other.dir}.`, "Name the folder.");
  if (folder) return folder;
  const branch = await branchWith(root, wanted);
  if (branch) {
    throw new UserError(
      `"${name}" is on the branch ${branch}, which is not checked out.`,
      `Merge it, or run ${commandLine(["git", "switch", branch])} first.`,
    );
  }
  throw new UserError(`This workspace has no solved problem "${name}".`, "Name its folder under leetcode/.");
}
