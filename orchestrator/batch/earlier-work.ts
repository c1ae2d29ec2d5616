import { join } from "node:path";
import { git, gitSucceeds, literalPaths } from "../../enforcer/git/client.ts";
import { isAncestor } from "../../enforcer/git/repository.ts";
import { splitAtNul } from "../../enforcer/snapshots/git.ts";
import { LAYOUTS, type LanguageName } from "../../languages/registry.ts";
import type { RunOptions } from "../engine/session.ts";
import { checkFile } from "../exercise/judge/check.ts";
import {
  BATCH_BRANCH_PREFIX,
  isOpenTo,
  layoutOf,
  oracleName,
  postMortemIn,
  problemFolders,
  solutionsIn,
} from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";
import { hasExamplesOf } from "../exercise/session/shared.ts";
import { depthMarkIn, isGivenUp } from "../exercise/wrap-up/depth-mark.ts";
import { finalSubject, isFinalCommit } from "../exercise/wrap-up/publish.ts";
import type { Outcome } from "./outcome.ts";

interface Commit {
  id: string;
  message: string;
}

function branchOf(ref: string): string {
  return ref.slice(ref.lastIndexOf("tdd/"));
}

/** For each problem's file on a batch's branch that the workspace has not merged, the latest such branch. */
async function gatheredFiles(root: string): Promise<Map<string, string>> {
  const patterns = ["refs/heads", "refs/remotes/*"].map((place) => `${place}/${BATCH_BRANCH_PREFIX}*`);
  const sorted = ["--sort=committerdate", "--no-merged=HEAD"];
  const refs = await git(root, ["for-each-ref", "--format=%(refname)", ...sorted, ...patterns]);
  const files = new Map<string, string>();
  for (const ref of refs.split("\n").filter(Boolean)) {
    const paths = await git(root, ["ls-tree", "-r", "-z", "--name-only", ref, "--", "leetcode"]);
    for (const path of splitAtNul(paths)) files.set(path, ref);
  }
  return files;
}

/** Solutions in one language from before this run. Git is the record, so that branches from other machines count too. */
export class EarlierWork {
  private readonly options: RunOptions;
  private readonly language: LanguageName;
  private readonly folders: Map<string, string>;
  private readonly refs: Map<string, string>;
  /** A batch deletes the branches that it merges, so their solutions are looked for on its own. */
  private readonly gathered: Map<string, string>;

  private constructor(
    options: RunOptions,
    language: LanguageName,
    refs: Map<string, string>,
    gathered: Map<string, string>,
  ) {
    this.options = options;
    this.language = language;
    this.folders = problemFolders(options.root);
    this.refs = refs;
    this.gathered = gathered;
  }

  static async find(options: RunOptions, language: LanguageName): Promise<EarlierWork> {
    const listed = await git(options.root, [
      "for-each-ref",
      "--format=%(refname)",
      "refs/heads/tdd/",
      "refs/remotes/*/tdd/*",
    ]);
    // Reversed, so that a local branch wins over a remote one of its name.
    const refs = listed.split("\n").reverse();
    return new EarlierWork(
      options,
      language,
      new Map(refs.map((ref) => [branchOf(ref), ref])),
      await gatheredFiles(options.root),
    );
  }

  /** Undefined if the problem is still to be solved. Throws if its place is taken by something that is no solution of it. */
  async outcomeOf(source: string, problem: Problem): Promise<Outcome | undefined> {
    const { language } = this;
    const { branch, dir: usual } = layoutOf(problem, language);
    const filed = this.folders.get(problem.slug);
    const folder = filed === usual && isOpenTo(this.options.root, usual, problem.slug, language) ? undefined : filed;
    if (folder && isGivenUp(this.options.root, folder, language))
      throw new Error(
        `${folder} holds an attempt that was given up. Try it again with tdd-pair review ${problem.slug}, or move it away.`,
      );
    const dir = folder ?? usual;
    const { implementation, test } = LAYOUTS[language](problem.slug);
    const code = [implementation, test].map((name) => `${dir}/${name}`);
    const own = this.refs.get(branch);
    const ref = folder ? "HEAD" : (own ?? this.gathered.get(`${dir}/${implementation}`));
    if (!ref) return undefined;
    const log = await this.logOf(ref, [...code, postMortemIn(dir, language)]);
    const count = (kind: string): number =>
      log.filter(({ message }) => new RegExp(`^test: cycle \\d+ \\(${kind}\\)$`, "m").test(message)).length;
    const cycles = { red: count("Green"), confirming: count("Confirming") };
    const outcome = { source, status: "solved", skipped: true, title: problem.title, dir, cycles } as const;
    const final = log.find(({ message }) => message.startsWith("feat: solve "));
    const isOwn =
      final?.message.startsWith(finalSubject({ problem, language })) && (await this.hasExamples(final, dir, problem));
    const latest = log.find(({ message }) => isFinalCommit(message));

    if (!folder && !own) {
      // If the workspace has the commit and not the folder, the user has deleted it to start afresh.
      if (!isOwn || !latest || (await isAncestor(this.options.root, latest.id, "HEAD"))) return undefined;
      // Merging the commit, and not the branch, leaves that batch's other problems out.
      return { ...outcome, ...(await this.verdictOf(latest, dir)), branch: branchOf(ref), ref: latest.id };
    }
    if (!folder) {
      if (final && !isOwn)
        throw new Error(`The branch ${branch} holds another problem, or another text of it. Rename that branch.`);
      return latest && { ...outcome, ...(await this.verdictOf(latest, dir)), branch, ref };
    }
    const oracles = [problem.slug, `${problem.slug}.${language}`].map((name) => `${dir}/${oracleName(name)}`);
    if (latest && isOwn && (await this.isUnchanged(latest, [...code, ...oracles])))
      return { ...outcome, ...(await this.verdictOf(latest, dir)) };
    const isHalfDone = !final && cycles.red + cycles.confirming > 0;
    const judged = isHalfDone ? undefined : await this.judge(problem, dir);
    if (!judged)
      throw new Error(
        `${dir} exists, and holds no finished solution that passes this problem's examples. Move it away.`,
      );
    return { ...outcome, ...judged };
  }

  private async logOf(ref: string, paths: string[]): Promise<Commit[]> {
    const log = await git(this.options.root, [
      "log",
      "-z",
      "--no-show-signature",
      "--format=%H %B",
      ref,
      ...literalPaths(paths),
    ]);
    return [...log.matchAll(/([0-9a-f]+) ([^\0]*)/g)].map(([, id = "", message = ""]) => ({ id, message }));
  }

  private async verdictOf({ id, message }: Commit, dir: string): Promise<Pick<Outcome, "verified" | "depth">> {
    const postMortem = await git(this.options.root, [
      "cat-file",
      "blob",
      `${id}:./${postMortemIn(dir, this.language)}`,
    ]).catch(() => "");
    // Version 1 wrote no mark, and verified small inputs only.
    const depth = depthMarkIn(postMortem) ?? (/^verified: /im.test(message) ? "small" : "none");
    return depth === "none" ? { verified: false } : { verified: true, depth };
  }

  private async hasExamples({ id }: Commit, dir: string, problem: Problem): Promise<boolean> {
    const readme = await git(this.options.root, ["cat-file", "blob", `${id}:./${dir}/README.md`]).catch(() => "");
    return hasExamplesOf(readme, problem);
  }

  private isUnchanged({ id }: Commit, paths: string[]): Promise<boolean> {
    return gitSucceeds(this.options.root, ["diff", "--quiet", "--no-ext-diff", id, ...literalPaths(paths)]);
  }

  /** For a folder that git's log does not vouch for: the user's own, one edited since, or one from a squashed merge. */
  private async judge(problem: Problem, dir: string): Promise<Pick<Outcome, "verified" | "depth"> | undefined> {
    const { root, signal } = this.options;
    for (const file of solutionsIn(root, dir, problem.slug, [this.language])) {
      const result = await checkFile(problem, join(root, file), { signal }).catch(() => undefined);
      signal.throwIfAborted();
      if (result?.status === "right") {
        const { verification } = result;
        return { verified: result.verified, depth: verification?.status === "passed" ? verification.depth : undefined };
      }
    }
    return undefined;
  }
}
