import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { copyProject } from "../../../../enforcer/runners/project/copy/copy.ts";
import { projectRunner } from "../../../../enforcer/runners/project/run.ts";
import { folder, git, readText, repository, writeFiles } from "../../../support/folders.ts";
import { need } from "./toolchains.ts";

const copyOf = async (root, request) => (await copyProject(realpathSync(root), realpathSync(folder()), request)).root;

function link(root, path, target) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

async function printed(root, command, request) {
  const run = await projectRunner(root, { testCommands: [command], timeoutSeconds: 60 }).run(request);
  return run.commands[0]?.output?.trim();
}

it("checks out a commit of a worktree's subfolder with its neighbours, and changes nothing of the user's", async () => {
  const main = repository({ ".gitignore": "Cargo.lock\ndist\n", "app/a": "old", "shared/b": "old" });
  git(main, "config", "core.splitIndex", "true");
  const top = join(folder(), "side");
  git(main, "worktree", "add", "-q", top);
  writeFiles(top, { "app/a": "staged", "shared/b": "mine", "app/new": "", "app/Cargo.lock": "", "app/dist/a": "" });
  git(top, "add", "app/a");
  const gitFolder = git(top, "rev-parse", "--absolute-git-dir");
  const usersGit = () => [readdirSync(gitFolder), readFileSync(join(gitFolder, "index"))];
  const before = usersGit();

  const copy = await copyOf(join(top, "app"), { commit: "HEAD" });
  expect([readText(copy, "a"), readText(copy, "../shared/b")]).toEqual(["old", "old"]);
  expect(readdirSync(copy)).toEqual(["Cargo.lock", "a"]);
  expect([git(copy, "rev-parse", "HEAD"), git(copy, "status", "-s")]).toEqual([git(top, "rev-parse", "HEAD"), ""]);

  const working = await copyOf(join(top, "app"), { overlay: { a: "stub" } });
  expect(["a", "new", "../shared/b"].map((path) => readText(working, path))).toEqual(["stub", "", "mine"]);
  expect(usersGit()).toEqual(before);
  expect(readText(top, "app/a")).toBe("staged");
});

it("checks out submodules at their recorded commits, and no more than a sparse checkout has", async () => {
  const library = repository({ a: "recorded" });
  const root = repository({ "kept/a": "a", "far/a": "a", hidden: "committed" });
  git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "kept/library");
  git(root, "commit", "-qm", "add the library");
  git(root, "sparse-checkout", "set", "--sparse-index", "kept");
  git(root, "update-index", "--skip-worktree", "hidden");
  writeFiles(root, { "kept/library/a": "later", hidden: "mine" });
  git(join(root, "kept/library"), "commit", "-qam", "later");

  const copy = await copyOf(root, { commit: "HEAD" });
  expect(["kept/library/a", "hidden", "far/a"].map((path) => readText(copy, path))).toEqual([
    "recorded",
    "committed",
    undefined,
  ]);
  await expect(copyOf(root, { commit: "gone" })).rejects.toThrow("has no commit gone");
});

it("never writes an overlay through a link into the user's files", async () => {
  const [root, outside] = [realpathSync(folder({ "src/a": "mine" })), folder({ a: "mine" })];
  link(root, "absolute", join(root, "src"));
  link(root, "outside", outside);
  const copy = await copyOf(root, { overlay: { "absolute/a": "stub", "outside/a": "stub" } });
  expect([readText(root, "src/a"), readText(outside, "a"), readText(copy, "src/a")]).toEqual(["mine", "mine", "stub"]);
});

it.for([
  ["hoisted, as by npm", "node_modules/@shop/core", "../../packages/core"],
  ["in each package, as by pnpm", "packages/api/node_modules/@shop/core", "../../../core"],
])("resolves workspace packages to the copy when they are linked %s", async ([, path, target]) => {
  const root = repository({
    ".gitignore": "node_modules",
    "packages/core/index.js": "exports.a = 'old'",
    "packages/api/a": "",
  });
  writeFiles(root, {
    "packages/core/index.js": "exports.a = 'mine'",
    "node_modules/pad/index.js": "exports.a = 'installed'",
    "node_modules/.cache/a": "",
  });
  link(root, path, target);
  const command = `node -p 'require("@shop/core").a + " " + require("pad").a'; mkdir -p ../../node_modules/.cache/new`;
  const api = join(root, "packages/api");

  expect(await printed(api, command, { commit: "HEAD" })).toBe("old installed");
  expect(
    await printed(root, `cd packages/api; ${command}`, { overlay: { "packages/core/index.js": "exports.a = 'stub'" } }),
  ).toBe("stub installed");
  expect(existsSync(join(root, "node_modules/.cache/new"))).toBe(false);
});

const FINDER = `import importlib.util, sys
class Finder:
    def find_spec(self, name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, ROOT + "/src/shop/__init__.py") if name == "shop" else None
sys.meta_path.append(Finder())
`;

it.for(["a path", "a finder"])("resolves an editable install by %s to the copy", async (kind, context) => {
  need(context, "python3 -m venv --help");
  const root = repository({ "src/shop/__init__.py": "", "src/shop/rate.py": "a = 'old'" });
  execFileSync("python3", ["-m", "venv", "--without-pip", "env"], { cwd: root });
  const site = join("env/lib", readdirSync(join(root, "env/lib"))[0] ?? "", "site-packages");
  writeFiles(root, {
    "env/.gitignore": "*",
    "src/shop/rate.py": "a = 'mine'",
    "src/shop/draft.py": "",
    [`${site}/shop.pth`]: kind === "a path" ? join(root, "src") : "import finder",
    [`${site}/finder.py`]: `ROOT = ${JSON.stringify(root)}\n${FINDER}`,
    [`${site}/pad.py`]: "a = 'installed'",
  });
  const command = "env/bin/python -c 'import pad, shop.rate; print(shop.rate.a, pad.a); import shop.draft'";

  expect(await printed(root, command, { commit: "HEAD" })).toMatch(
    /^(?=.*old installed).*No module named 'shop.draft'/s,
  );
  expect(await printed(root, command, { overlay: { "src/shop/rate.py": "a = 'stub'" } })).toBe("stub installed");
});
