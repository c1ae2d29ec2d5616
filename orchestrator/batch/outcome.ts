import { git } from "../../enforcer/git/client.ts";
import type { Summary } from "../engine/summary.ts";
import { layoutOf, problemFolders } from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";

/** What became of one problem of a batch. */
export interface Outcome extends Partial<Omit<Summary, "status">> {
  source: string;
  /** `failed`: no session could be started. */
  status: Summary["status"] | "failed";
  verified: boolean;
  /** Solved before this run. */
  skipped?: boolean;
  /** The branch that holds a solution which the workspace lacks. */
  ref?: string;
}

/** Solutions from before this run. Git is the record, so that branches from other machines count too. */
export class EarlierWork {
  private readonly root: string;
  private readonly folders: Map<string, string>;
  private readonly refs: Map<string, string>;

  private constructor(root: string, refs: Map<string, string>) {
    this.root = root;
    this.folders = problemFolders(root);
    this.refs = refs;
  }

  static async find(root: string): Promise<EarlierWork> {
    const listed = await git(root, ["for-each-ref", "--format=%(refname)", "refs/heads/tdd/", "refs/remotes/*/tdd/*"]);
    // Reversed, so that a local branch wins over a remote one of its name.
    const refs = listed.split("\n").reverse();
    return new EarlierWork(root, new Map(refs.map((ref) => [ref.slice(ref.lastIndexOf("tdd/")), ref])));
  }

  async outcomeOf(source: string, problem: Problem): Promise<Outcome | undefined> {
    const { branch, dir } = layoutOf(problem);
    const folder = this.folders.get(problem.slug);
    const ref = folder ? "HEAD" : this.refs.get(branch);
    if (!ref) return undefined;
    const log = await git(this.root, ["log", "--format=%B", ref, "--", folder ?? dir]);
    if (!folder && !/^feat: solve /m.test(log)) return undefined;
    const count = (kind: string): number =>
      log.match(new RegExp(`^test: cycle \\d+ \\(${kind}\\)$`, "gm"))?.length ?? 0;
    return {
      source,
      status: "solved",
      skipped: true,
      verified: /^verified: /im.test(log),
      title: problem.title,
      dir: folder ?? dir,
      ...(folder ? {} : { branch, ref }),
      cycles: { red: count("Green"), confirming: count("Confirming") },
    };
  }
}
