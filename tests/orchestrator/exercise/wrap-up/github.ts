// Real bare remotes behind GitHub addresses, and a stand-in for gh that refuses what the real one refuses.
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { folder, git, readText } from "../../../support/folders.ts";

export const REPOSITORY = "github.example/me/practice";
export const PULL_URL = `https://${REPOSITORY}/pull/1`;

/** Git reaches the bare repository by `url`, and gh by `repository`. Unless it is `empty`, it has the workspace's main. */
export function addRemote(
  root: string,
  { name = "origin", repository = REPOSITORY, url = `https://${repository}.git`, empty = false }: Remote = {},
) {
  const remote = folder();
  git(remote, "init", "-q", "--bare", "-b", "main");
  git(root, "remote", "add", name, url);
  git(root, "config", `url.${remote}.insteadOf`, url);
  git(root, "config", `github.${repository}.folder`, remote);
  git(root, "config", `remote.${name}.repository`, repository);
  if (!empty) git(root, "push", "-q", name, "main");
  return remote;
}

interface Remote {
  name?: string;
  repository?: string;
  url?: string;
  empty?: boolean;
}

export function usePath(...folders: string[]) {
  vi.stubEnv("PATH", folders.join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
}

const SSH = `#!/bin/sh
[ "$1" = -G ] || exit 255
case $2 in work) echo "hostname github.example" ;; *) echo "hostname $2" ;; esac
`;

/**
 * Returns a function that gives the pull request that was opened, with the subjects of its `commits`.
 * `refusal` is what GitHub answers in place of opening one, and `mayEdit` is false for an outside contributor.
 */
export function fakeGh({
  labels = ["code challenge"],
  signedIn = true,
  login = "me",
  refusal = "",
  mayEdit = true,
} = {}) {
  const bin = folder({
    ssh: SSH,
    gh: `#!${process.execPath}
const fs = require("node:fs");
const git = (...args) => require("node:child_process").spawnSync("git", args, { encoding: "utf8" }).stdout.trim();
const text = { type: "string" };
const options = { repo: text, head: text, base: text, title: text, "body-file": text, assignee: text, label: text };
const { values, positionals } = require("node:util").parseArgs({ options, allowPositionals: true });
const fail = (message) => { console.error(message); process.exit(1); };
if (positionals.join(" ") !== "pr create") fail("unknown command");
if (!${signedIn}) fail("To get started with GitHub CLI, please run:  gh auth login");

const repo = values.repo ?? (git("config", "remote.upstream.repository") || git("config", "remote.origin.repository"));
const folderOf = (name) => git("config", "github." + name + ".folder") || fail("GraphQL: Could not resolve to a Repository");
const tip = (name, branch) => git("-C", folderOf(name), "rev-parse", "--quiet", "--verify", "refs/heads/" + branch);
const [branch, owner] = values.head.split(":").reverse();
const head = tip(owner ? repo.replace(/\\/[^/]+/, "/" + owner) : repo, branch);
const base = tip(repo, values.base ?? "main");
const url = "https://" + repo + "/pull/1";
const file = __dirname + "/opened.json";
if (fs.existsSync(file)) fail('a pull request for branch "' + values.head + '" into branch "main" already exists:\\n' + url);
if (values.assignee && ${login.endsWith("[bot]")}) fail("could not assign user: '${login}' not found");
if (values.label && !${JSON.stringify(labels)}.includes(values.label)) fail("could not add label: '" + values.label + "' not found");
if (!head) fail("pull request create failed: GraphQL: Head ref must be a branch");
if (!base) fail("pull request create failed: GraphQL: Base ref must be a branch");
if (${refusal !== ""}) fail(${JSON.stringify(refusal)});

const body = fs.readFileSync(values["body-file"], "utf8");
const commits = git("log", "--format=%s", base + ".." + head).split("\\n");
const linkedIssues = (values.title + " " + body).replace(/\\x60.*?\\x60|https:\\S+|&#/g, "").match(/(#|GH-)\\d+/g) ?? [];
fs.writeFileSync(file, JSON.stringify({ ...values, body, commits, linkedIssues }));
console.log(url);
if (!${mayEdit}) fail("pull request update failed: GraphQL: Resource not accessible");
`,
  });
  for (const name of ["gh", "ssh"]) chmodSync(join(bin, name), 0o755);
  usePath(bin, process.env.PATH as string);
  return () => JSON.parse(readText(bin, "opened.json") ?? "null");
}
