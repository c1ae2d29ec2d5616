import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createWriteTool } from "@earendil-works/pi-coding-agent";
import { expect, it } from "vitest";
import { projectPaths, resolveToolPath } from "../../../enforcer/locks/paths.ts";
import { folder } from "../../support/folders.ts";

it.each([
  ["a file yet to be written", {}, "new/b.ts", ["new/b.ts"]],
  ["a linked folder", { alias: "src" }, "alias/new/b.ts", ["alias/new/b.ts", "src/new/b.ts"]],
  ["a dangling link", { link: "src/b.ts" }, "link", ["link", "src/b.ts"]],
  ["a chain of links", { one: "two", two: "src/a.ts" }, "one", ["one", "two", "src/a.ts"]],
  ["`..` after a link", { deep: "src/deep", link: "deep/../b.ts" }, "link", ["link", "src/b.ts"]],
  ["a loop", { one: "two", two: "one" }, "one", ["one", "two"]],
  ["a name outside", {}, "../b.ts", ["../b.ts"]],
])("follows %s", (_, links, path, expected) => {
  const root = folder({ "src/a.ts": "", "src/deep/c.ts": "" });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  expect(projectPaths(root, join(root, path))).toEqual(expected);
});

it("sees through links into and out of the root", () => {
  const [root, outside] = [folder(), folder()];
  symlinkSync(outside, join(root, "out"));
  symlinkSync(root, join(outside, "in"));
  expect(projectPaths(root, join(root, "out/a"))).toEqual(["out/a", `../${basename(outside)}/a`]);
  expect(projectPaths(root, join(outside, "in/a"))).toEqual(["a"]);
  expect(projectPaths(join(outside, "in"), join(root, "a"))).toEqual(["a"]);
});

it("resolves a raw path as pi's write tool does", async () => {
  const cwd = folder();
  const url = pathToFileURL(join(cwd, "a b")).href;
  for (const raw of ["a", "@a", "@@a", "~", "~/a", "@~/a", "~a", "x/../a", " a", "a\u00A0b", `${cwd}//a`, url]) {
    const written = [];
    const operations = { mkdir: async () => {}, writeFile: async (path) => void written.push(path) };
    await createWriteTool(cwd, { operations }).execute("call", { path: raw, content: "" });
    expect([resolveToolPath(cwd, raw)]).toEqual(written);
  }
});
