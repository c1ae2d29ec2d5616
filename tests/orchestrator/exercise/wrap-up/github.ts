// A real bare remote, and a stand-in for gh that answers with the real one's messages.
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { folder, git, readText } from "../../../support/folders.ts";

export const PULL_URL = "https://github.example/me/practice/pull/1";

export function addRemote(root: string) {
  const remote = folder();
  git(remote, "init", "-q", "--bare");
  git(root, "remote", "add", "origin", remote);
  return remote;
}

export function usePath(...folders: string[]) {
  vi.stubEnv("PATH", folders.join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Returns a function that gives the pull request that was opened. */
export function fakeGh({ labels = ["code challenge"], signedIn = true } = {}) {
  const bin = folder({
    gh: `#!${process.execPath}
const fs = require("node:fs");
const text = { type: "string" };
const options = { head: text, title: text, "body-file": text, assignee: text, label: text };
const { values, positionals } = require("node:util").parseArgs({ options, allowPositionals: true });
const fail = (message) => { console.error(message); process.exit(1); };
if (positionals.join(" ") !== "pr create") fail("unknown command");
if (!${signedIn}) fail("To get started with GitHub CLI, please run:  gh auth login");
const file = __dirname + "/opened.json";
if (fs.existsSync(file)) fail('a pull request for branch "' + values.head + '" into branch "main" already exists:\\n${PULL_URL}');
if (values.label && !${JSON.stringify(labels)}.includes(values.label)) fail("could not add label: '" + values.label + "' not found");
fs.writeFileSync(file, JSON.stringify({ ...values, body: fs.readFileSync(values["body-file"], "utf8") }));
console.log("${PULL_URL}");
`,
  });
  chmodSync(join(bin, "gh"), 0o755);
  usePath(bin, process.env.PATH as string);
  return () => JSON.parse(readText(bin, "opened.json") ?? "null");
}
