import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { removeMergedBranches } from "../../../orchestrator/batch/merged-branches.ts";
import { findSession } from "../../../orchestrator/reports/page/report.ts";
import { currentSession } from "../../../orchestrator/reports/status.ts";
import { cli } from "../../support/cli.ts";
import { folder, git, repository } from "../../support/folders.ts";
import { numberedProblems, numberedReply } from "../../support/many-gaps.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { addRemote, fakeGh, PULL_URL } from "../exercise/wrap-up/github.ts";

const branchesIn = (root: string) => git(root, "branch", "--format=%(refname:short)").split("\n");

it("fails until its pull request is open, and finds solutions whose branches are gone", {
  timeout: 900_000,
}, async () => {
  const model = await scriptedModel(numberedReply);
  const root = repository({ "README.md": "# Practice\n", ".pi/tdd-pair.yaml": "limits: {mutants: 0}" });
  addRemote(root);
  const files = folder(numberedProblems(2));
  const [first, second] = ["gap-1.md", "gap-2.md"].map((name) => join(files, name));
  const run = (...args: string[]) =>
    cli(["solve", ...args, "--json"], { cwd: root, env: { ...model.env, PATH: process.env.PATH } });

  fakeGh({ refusal: "GitHub Actions is not permitted to create or approve pull requests" });
  const refused = await run(first, second, "--jobs", "2", "--pr");
  const { branch } = refused.json;
  expect([refused.exitCode, refused.json.status, refused.json.pullRequestFailed]).toEqual([1, "solved", true]);
  expect(refused.stderr).toMatch(/is not permitted.*No pull request was opened/s);
  expect(branchesIn(root)).toEqual(["main", branch]);
  expect(refused.json.problems.map((problem) => problem.branch)).toEqual([branch, branch]);
  expect([currentSession(root).summary.status, findSession(root, "7001").state.start.title]).toEqual([
    "solved",
    "Widest Gap 1",
  ]);

  const requests = model.requests.length;
  const opened = fakeGh({ login: "github-actions[bot]" });
  const again = await run(first, second, "--pr");
  expect([again.exitCode, again.json.pullRequest, again.json.pullRequestFailed]).toEqual([0, PULL_URL, undefined]);
  expect(opened()).toMatchObject({ base: "main", head: branch, title: "feat: solve 2 problems via TDD" });

  const gathered = git(root, "rev-parse", "HEAD");
  git(root, "switch", "-q", "main");
  expect((await run(first, second)).json).toMatchObject({ status: "solved", verified: true, branch });
  expect(git(root, "rev-parse", "HEAD")).toBe(gathered);

  // Another list takes the solution that it shares, and no other.
  git(root, "switch", "-q", "main");
  expect((await run(second)).stderr).toContain(`is already on the branch ${branch}`);
  const other = await run(second, "missing.md");
  expect(other.json.problems[0]).toMatchObject({ status: "solved", skipped: true, verified: true });
  expect(readdirSync(join(root, "leetcode/easy"))).toEqual(["7002-widest-gap-2"]);
  expect(branchesIn(root).sort()).toEqual(["main", branch, other.json.branch].sort());
  expect(model.requests).toHaveLength(requests);
});

it("keeps a branch that has more work, is checked out, or was not merged by the batch", async () => {
  const root = repository();
  const names = ["tdd/1-merged", "tdd/2-ahead", "tdd/3-open", "tdd/4-stopped"];
  for (const name of [...names, "tdd/batch-1"]) git(root, "branch", name);
  git(root, "switch", "-q", "tdd/2-ahead");
  git(root, "commit", "-q", "--allow-empty", "-m", "mine");
  git(root, "switch", "-q", "main");
  git(root, "worktree", "add", "-q", join(folder(), "open"), "tdd/3-open");
  const outcomes = names.map((branch) => ({
    branch,
    ref: branch.endsWith("stopped") ? undefined : `refs/heads/${branch}`,
  }));
  const updated = await removeMergedBranches(root, "tdd/batch-1", outcomes);
  expect(updated.map(({ branch }) => branch)).toEqual(["tdd/batch-1", ...names.slice(1)]);
  expect(branchesIn(root)).toEqual(["main", ...names.slice(1), "tdd/batch-1"]);
});
