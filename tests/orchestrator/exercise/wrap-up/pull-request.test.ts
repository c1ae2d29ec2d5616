import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openPullRequest } from "../../../../orchestrator/exercise/wrap-up/pull-request.ts";
import { folder, git, readText, repository } from "../../../support/folders.ts";
import { addRemote, fakeGh, PULL_URL, usePath } from "./github.ts";

const REQUEST = { branch: "tdd/0001-a", title: "feat: solve Ann's $(touch ran) `a` (#1)", body: "## Problem\n" };

function workspace() {
  const root = repository();
  git(root, "branch", REQUEST.branch);
  return root;
}

it("pushes and opens one pull request, however often it is called", async () => {
  const root = workspace();
  const remote = addRemote(root);
  const opened = fakeGh();
  expect(await openPullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
  expect(git(remote, "rev-parse", REQUEST.branch)).toBe(git(root, "rev-parse", "HEAD"));
  const { branch: head, title, body } = REQUEST;
  expect(opened()).toMatchObject({ head, title, body, label: "code challenge", assignee: "@me" });
  // A second push would fail now.
  git(root, "remote", "set-url", "origin", folder());
  expect(await openPullRequest(root, REQUEST)).toEqual({ url: PULL_URL });
});

it("opens it without a label that the repository lacks", async () => {
  const root = workspace();
  addRemote(root);
  const opened = fakeGh({ labels: [] });
  const note = expect.stringContaining("gh label create 'code challenge'");
  expect(await openPullRequest(root, REQUEST)).toEqual({ url: PULL_URL, note });
  expect(opened().label).toBeUndefined();
});

it("gives commands that finish the job when there is no remote", async () => {
  const root = workspace();
  const opened = fakeGh();
  const { url, note } = await openPullRequest(root, REQUEST);
  expect([url, opened()]).toEqual([undefined, null]);
  addRemote(root);
  execSync(note.split("\n").slice(2).join(" &&"), { cwd: root, stdio: "pipe" });
  expect(opened()).toMatchObject({ title: REQUEST.title, body: REQUEST.body });
  expect(readText(root, "ran")).toBeUndefined();
});

it("names a failed push, a gh that is signed out, and a missing gh", async () => {
  const root = workspace();
  const onlyGit = folder();
  symlinkSync(execSync("command -v git", { encoding: "utf8" }).trim(), join(onlyGit, "git"));
  fakeGh({ signedIn: false });
  git(root, "remote", "add", "origin", folder());
  expect((await openPullRequest(root, REQUEST)).note).toMatch(/The push failed.*\n {2}git push/);
  git(root, "remote", "remove", "origin");
  addRemote(root);
  expect((await openPullRequest(root, REQUEST)).note).toMatch(/is pushed.*gh auth login.*\n {2}gh pr create/);
  usePath(onlyGit);
  expect((await openPullRequest(root, REQUEST)).note).toMatch(/is not installed.*\n {2}gh pr create/);
});
