import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const PACKAGE_ROOT = join(import.meta.dirname, "..", "..");

export function writeFiles(root: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function readText(root: string, path: string) {
  return existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
}

/** A temporary folder, removed when the test file ends. */
export function folder(files: Record<string, string | Buffer> = {}) {
  const root = mkdtempSync(join(process.env.TEST_SCRATCH as string, "folder-"));
  writeFiles(root, files);
  return root;
}

export function git(root: string, ...args: string[]) {
  return execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A temporary git repository with `files` committed on main. */
export function repository(files: Record<string, string | Buffer> = {}) {
  const root = folder(files);
  git(root, "init", "-q", "-b", "main");
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", "start");
  return root;
}
