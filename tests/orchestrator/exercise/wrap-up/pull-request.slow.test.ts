import { execSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openExercisePullRequest } from "../../../../orchestrator/exercise/wrap-up/pull-request.ts";
import { folder, git, readText, repository } from "../../../support/folders.ts";
import { addRemote, fakeGh, PULL_URL, REPOSITORY, usePath } from "./github.ts";

const REQUEST = { branch: "tdd/0001-a", title: "feat: solve Ann's $(touch ran) `a` (#1)", body: "## Problem\n" };

const commit = (root: string, subject: string) => git(root, "commit", "-q", "--allow-empty", "-m", subject);

function solve(root: string, branch = REQUEST.branch) {
  git(root, "switch", "-q", "-c", branch);
  commit(root, `solve ${branch}`);
}

function solvedWithRemote(options?: Parameters<typeof addRemote>[1]) {
  const root = repository();
  const remote = addRemote(root, options);
  solve(root);
  return { root, remote };
}

function runCommandsIn(root: string, note: string) {
  execSync(note.match(/^ {2}(?!git remote add).*/gm).join(" &&"), { cwd: root, stdio: "pipe" });
}

const refusePushes = (remote: string) =>
  writeFileSync(join(remote, "hooks/pre-receive"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
const OWN = [`solve ${REQUEST.branch}`];

it("pushes and opens one pull request, however often it is called", async () => {
  const { root, remote } = solvedWithRemote();
  const opened = fakeGh();
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
  expect(git(remote, "rev-parse", REQUEST.branch)).toBe(git(root, "rev-parse", "HEAD"));
  expect(opened()).toMatchObject({ repo: REPOSITORY, head: REQUEST.branch, base: "main", commits: OWN });
  expect(opened()).toMatchObject({ body: REQUEST.body, label: "code challenge", assignee: "@me" });
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
});

it("links to no issue, and leaves code and addresses alone", async () => {
  const { root } = solvedWithRemote();
  const opened = fakeGh();
  const kept = "`a[#1]` <https://example.com/p#2> it&#39;s";
  await openExercisePullRequest(root, { ...REQUEST, body: `Fixes #15, like a/b#3 and GH-4. ${kept}` });
  expect(opened()).toMatchObject({
    title: "feat: solve Ann's $(touch ran) `a` (No. 1)",
    body: `Fixes No. 15, like a/b No. 3 and GH 4. ${kept}`,
    linkedIssues: [],
  });
});

it.each([
  ["https://me:secret@github.example/me/practice/", REPOSITORY],
  ["git@github.example:me/practice.git", REPOSITORY],
  ["work:me/practice", REPOSITORY],
  ["ssh://git@code.corp.example:2222/me/practice.js.git", "code.corp.example/me/practice.js"],
  ["ssh://git@ssh.github.com:443/me/practice.git", "github.com/me/practice"],
])("stays in the fork at %s", async (url, repository) => {
  const { root } = solvedWithRemote({ url, repository });
  addRemote(root, { name: "upstream", repository: "github.example/them/practice" });
  const opened = fakeGh();
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: `https://${repository}/pull/1` });
  expect(opened()).toMatchObject({ repo: repository, head: REQUEST.branch });
});

it("goes from the fork to the original when the starting branch tracks that", async () => {
  const { root } = solvedWithRemote();
  const repo = "github.example/them/practice";
  const upstream = addRemote(root, { name: "upstream", repository: repo });
  git(root, "branch", "--set-upstream-to=upstream/main", "main");
  const opened = fakeGh({ mayEdit: false });
  const note = expect.stringContaining("may lack its label");
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: `https://${repo}/pull/1`, note });
  expect(opened()).toMatchObject({ repo, head: `me:${REQUEST.branch}`, base: "main", commits: OWN });
  expect(git(upstream, "branch")).toBe("* main");
});

it("goes into the user's branch on which the work began, and names an earlier problem that comes along", async () => {
  const root = repository();
  addRemote(root);
  git(root, "switch", "-q", "-c", "practice");
  commit(root, "mine");
  solve(root, "tdd/0002-b");
  git(root, "push", "-q", "origin", "practice", "tdd/0002-b");
  solve(root);
  // As a resumed session does.
  git(root, "switch", "-q", "main");
  git(root, "switch", "-q", REQUEST.branch);
  const opened = fakeGh();
  expect((await openExercisePullRequest(root, REQUEST)).note).toMatch(
    /1 earlier commit \(\w+ solve tdd\/0002-b\) into practice/,
  );
  expect(opened()).toMatchObject({ base: "practice", commits: [...OWN, "solve tdd/0002-b"] });
});

const AFTERWARDS = {
  "is unchanged": () => {},
  "has dropped them since": (root: string) => git(root, "branch", "-f", "main", "origin/main"),
  "has no reflog": (root: string) => rmSync(join(root, ".git/logs"), { recursive: true }),
};

it.each(Object.keys(AFTERWARDS))("publishes no unpushed commits of a base that %s", async (name) => {
  const root = repository();
  const remote = addRemote(root);
  commit(root, "private notes");
  solve(root);
  AFTERWARDS[name](root);
  const opened = fakeGh();
  const { url, note } = await openExercisePullRequest(root, REQUEST);
  expect(note).toMatch(/^Nothing was pushed.* 1 earlier commit \(\w+ private notes\)/);
  expect([url, opened(), git(remote, "log", "--all", "--format=%s")]).toEqual([undefined, null, "start"]);
  if (name !== "is unchanged") return;
  runCommandsIn(root, note);
  expect(opened().commits).toEqual(OWN);
});

it("is not held up by commits that are not in the branch, or that the remote has unknown to git", async () => {
  const { root } = solvedWithRemote();
  git(root, "update-ref", "-d", "refs/remotes/origin/main");
  git(root, "switch", "-q", "main");
  commit(root, "later");
  const opened = fakeGh();
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
  expect(opened().commits).toEqual(OWN);
});

it("needs no fetch when the base has moved on", async () => {
  const { root, remote } = solvedWithRemote();
  git(remote, "update-ref", "refs/heads/main", git(remote, "commit-tree", "-p", "main", "-m", "theirs", "main^{tree}"));
  fakeGh();
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
});

it.each([
  [{ labels: [] }, "gh label create 'code challenge'", [undefined, "@me"]],
  [{ login: "github-actions[bot]" }, "no assignee", ["code challenge", undefined]],
  [{ login: "github-actions[bot]", labels: [] }, "and no assignee", [undefined, undefined]],
])("opens it without what cannot be set: %j", async (github, words, labelAndAssignee) => {
  const { root } = solvedWithRemote();
  const opened = fakeGh(github);
  expect(await openExercisePullRequest(root, REQUEST)).toEqual({ url: PULL_URL, note: expect.stringContaining(words) });
  expect([opened().label, opened().assignee]).toEqual(labelAndAssignee);
});

it("gives commands that finish the job when there is no remote", async () => {
  const root = repository();
  solve(root);
  const opened = fakeGh();
  const { url, note } = await openExercisePullRequest(root, REQUEST);
  expect([url, opened()]).toEqual([undefined, null]);
  addRemote(root, { empty: true });
  runCommandsIn(root, note);
  expect(opened()).toMatchObject({ title: expect.stringContaining("Ann's $(touch ran) `a`"), commits: OWN });
  expect(readText(root, "ran")).toBeUndefined();
});

it("names a failed push, a gh that is signed out, and a missing gh", async () => {
  const { root, remote } = solvedWithRemote();
  const onlyGit = folder();
  symlinkSync(execSync("command -v git", { encoding: "utf8" }).trim(), join(onlyGit, "git"));
  fakeGh({ signedIn: false });
  refusePushes(remote);
  expect((await openExercisePullRequest(root, REQUEST)).note).toMatch(/The push failed.*\n {2}git push/);
  rmSync(join(remote, "hooks/pre-receive"));
  expect((await openExercisePullRequest(root, REQUEST)).note).toMatch(/is pushed.*gh auth login.*\n {2}gh pr create/);
  usePath(onlyGit);
  expect((await openExercisePullRequest(root, REQUEST)).note).toMatch(/is not installed.*\n {2}gh pr create/);
});
