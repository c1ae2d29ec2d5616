// A user who goes on saving files and running git, and who notices when anything of theirs has moved.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { git, readText, writeFiles } from "./folders.ts";

export const USERS_FILES = { "notes.md": "notes\n", "src/mine.js": "// mine\n" };
const SAVED = [...Object.keys(USERS_FILES), "draft.md", "src/draft.js"];
const ACTIONS = ["save", "save", "save", "save", "stage", "commit", "stash", "stash -u", "branch", "tag", "switch"];

export async function busyUser(root: string, seed: number, count: number) {
  const step = fc.tuple(fc.constantFrom(...ACTIONS), fc.constantFrom(...SAVED));
  const plan = await fc.sample(step, { seed, numRuns: count, unbiased: true });
  const done: string[] = [];
  const faults: string[] = [];
  const commits: { branch: string; name: string }[] = [];
  const belongings = () =>
    JSON.stringify({
      files: SAVED.map((path) => readText(root, path)),
      index: git(root, "ls-files", "--stage", ...SAVED),
      refs: git(root, "for-each-ref", "refs/heads/mine", "refs/tags"),
      stashes: git(root, "stash", "list", "--format=%H"),
    });
  let expected = belongings();

  function perform(action: string, path: string, name: string) {
    if (action === "save") appendFileSync(join(root, path), `// MINE ${name}\n`);
    else if (action === "stage") git(root, "add", "notes.md");
    else if (action === "switch") git(root, "switch", "-q", "main");
    else if (action.startsWith("stash")) git(root, ...action.split(" "));
    else if (action !== "commit") git(root, action, `mine/${name}`);
    else {
      writeFiles(root, { [name]: name });
      git(root, "add", name);
      commits.push({ name, branch: /^\[(\S+)/.exec(git(root, "commit", "-m", name, name))[1] });
    }
  }

  function look() {
    const found = belongings();
    if (found !== expected) faults.push(`after ${done.join(", ")}: expected ${expected}, found ${found}`);
  }

  return {
    done,
    /** Takes the next step of the plan, if there is one. */
    act() {
      const [action, path] = plan.shift() ?? [];
      if (!action) return;
      look();
      try {
        perform(action, path, `user-${plan.length}`);
        done.push(action);
      } catch {
        // Git refuses when the index is locked, or when a switch would lose a change.
      }
      expected = belongings();
    },
    faults() {
      look();
      const lost = commits.filter(
        ({ branch, name }) => !git(root, "log", "--format=%s", branch, "--", name).startsWith(name),
      );
      const leaked = git(root, "log", "--branches", "--patch").match(/MINE.*/g) ?? [];
      return [...faults, ...lost.map(({ name }) => `${name} is lost`), ...leaked.map((line) => `${line} is committed`)];
    },
  };
}
