import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { reachOfCommand, reachOfInput } from "../../../enforcer/reach/reach.ts";
import { folder } from "../../support/folders.ts";

const FILES = ["src/a.ts", "src/b.ts", "tests/a.test.ts", "notes.md", "package.json"];
const root = folder({
  ...Object.fromEntries(FILES.map((path) => [path, ""])),
  "package.json": JSON.stringify({
    scripts: { test: "vitest run", gen: "node gen.js", format: "prettier --write src" },
  }),
  "gen.js": 'import "./src/a.ts"; writeFileSync(join("src", "b.ts"), "");',
  "fix.sh": "#!/bin/sh\ncd src\nsed -i s/1/2/ a.ts",
});
symlinkSync("src", join(root, "alias"));
linkSync(join(root, "src/b.ts"), join(root, "hard"));
const reachOf = (command, code = []) => reachOfCommand(command, { root, cwd: root, code: () => code });
const written = (reach) => FILES.filter((path) => reach.writes(path, true)).join(" ");

it.each([
  ["cat notes.md; grep -r x src; sleep 5", ""],
  ["mkdir -p .cache; touch .cache/began; until [ -e .cache/acted ]; do sleep 0.1; done", ""],
  ["npm test -- tests/a.test.ts 2>&1 | tail -20", ""],
  ["npx tsc --noEmit src/a.ts; python -m pytest tests/a.test.ts", ""],
  ['log=$(mktemp); npm test > "$log"', ""],
  ["git status; git add -A; git commit -m notes.md", ""],
  [`node -e 'fs.writeFileSync("started", ""); setTimeout(() => {}, 5000)'`, ""],
  ["cat > /tmp/x <<EOF\nrm notes.md\nEOF\nsleep 1", ""],
  ["echo x >> src/a.ts; sleep 1", "src/a.ts"],
  ["cd src && sed -i.bak s/0/1/ a.ts", "src/a.ts"],
  ["f=a; echo > src/$f.ts; sleep 1", "src/a.ts"],
  ["for f in src/*.ts; do echo >> $f; done; sleep 1", "src/a.ts src/b.ts"],
  ["rm -rf ./src/{a,c}.ts", "src/a.ts"],
  ["rm -rf src", "src/a.ts src/b.ts"],
  ["cp notes.md src/a.ts", "src/a.ts"],
  ["cp /tmp/a.ts src/", "src/a.ts"],
  ["mv src/a.ts .", "src/a.ts"],
  ["echo | sudo tee alias/a.ts", "src/a.ts"],
  ["echo >> hard", "src/b.ts"],
  [`echo > ${root}/notes.md`, "notes.md"],
  ["timeout 5 bash -lc 'echo > notes.md'", "notes.md"],
  ["./fix.sh", "src/a.ts"],
  ["perl -pi -e 's/0/1/' src/a.ts", "src/a.ts"],
  [`node -e 'require("fs").writeFileSync("src/a.ts", "")'`, "src/a.ts"],
  ["python3 - <<EOF\np = 'src/b.ts'\nopen(p, 'w').write('')\nEOF", "src/b.ts"],
  ["npm run gen", "src/b.ts"],
  ["npm run format", "src/a.ts src/b.ts"],
  ["npm install left-pad", "package.json"],
  ["git checkout -- tests; npm test", "tests/a.test.ts"],
  ["git reset --hard", FILES.join(" ")],
  ["grep -rl x . | xargs sed -i s/x/y/", FILES.join(" ")],
])("%j writes: %s", (command, paths) => {
  expect(written(reachOf(command))).toBe(paths);
});

it.each([
  "git stash; npm test",
  "echo ZWNobw== | base64 -d | sh",
  'echo > "$(cat name)"; sleep 1',
  `node -e 'fs.writeFileSync(atob("eA=="), "")'`,
])("suspects %j of any file, and is sure of none", (command) => {
  expect([written(reachOf(command)), reachOf(command).mayWrite("src/a.ts", true)]).toEqual(["", true]);
});

it("blames nothing on a git that is refused", () => {
  expect(reachOfCommand("git stash; sleep 1", { root, cwd: root, gitOnlyReads: true }).mayWrite("notes.md", true)).toBe(
    false,
  );
});

it("follows a folder to its new name", () => {
  expect(reachOf("mv src lib; sleep 1").writes("lib/a.ts", false)).toBe(true);
});

it("takes no new file for a formatter's", () => {
  expect(reachOf("npm run format").writes("src/draft.ts", false)).toBe(false);
});

it("reads the agent's own code when a command may run it, apart from its imports", () => {
  const code = ['import { a } from "../src/a.ts"; writeFileSync("notes.md", "");'];
  expect([written(reachOf("npm test", code)), written(reachOf("ls", code))]).toEqual(["notes.md", ""]);
});

it("goes by the names in the input of a tool that it does not know", () => {
  expect(written(reachOfInput(root, { patch: "*** Update File: src/a.ts\n+1" }))).toBe("src/a.ts");
});
