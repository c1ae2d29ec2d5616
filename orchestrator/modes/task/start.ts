import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { git, tryGit } from "../../../enforcer/git/client.ts";
import { hasBranch, isRepository } from "../../../enforcer/git/repository.ts";
import { inDependencyOrder, type Plan } from "../../../roles/plan/plan.ts";
import { slugOf } from "../../exercise/problem/names.ts";
import { projectRules } from "./project.ts";

const SLUG_WORDS = 6;
const UNFINISHED = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/** Throws for whatever would stop a task, before anything is made for it. */
export async function checkTask(root: string, plan: Plan): Promise<void> {
  inDependencyOrder(plan);
  projectRules(root);
  if (!(await isRepository(root)) || (await tryGit(root, ["rev-parse", "--verify", "HEAD"])).exitCode !== 0) {
    throw new UserError(`${root} is not in a git repository with a commit.`, "Commit the project first.");
  }
  for (const [file, operation] of Object.entries(UNFINISHED)) {
    if (existsSync(resolve(root, await git(root, ["rev-parse", "--git-path", file])))) {
      throw new UserError(`A ${operation} is under way in this repository.`, "Finish or abort it first.");
    }
  }
}

/** A branch that is taken may hold other work, so a task never goes onto one. */
export async function freeBranch(root: string, title: string): Promise<string> {
  const name = `tdd/task-${slugOf(title).split("-").slice(0, SLUG_WORDS).join("-")}`;
  let branch = name;
  for (let number = 2; await hasBranch(root, branch); number++) branch = `${name}-${number}`;
  return branch;
}
