import { expect, it } from "vitest";
import { need } from "../../../enforcer/runners/project/toolchains.ts";
import { git, writeFiles } from "../../../support/folders.ts";
import { openEdits, rulesWith } from "./open-edits.ts";

const manifest = (scripts: object) => ({ "package.json": JSON.stringify({ type: "module", scripts }) });
const filesOf = (findings) => findings.map(({ data }) => data.files);
/** A linter that starts fast, and rewrites a file as it goes. */
const NO_TODO = {
  ...manifest({ lint: "sh lint.sh" }),
  "lint.sh": "echo mended > README.md\n! grep -rn TODO src tests\n",
  "README.md": "# Shop\n",
  "src/a.js": "// TODO: old\n",
  "tests/a.js": "",
};

it("formats the roles' lines with the repository's settings, and none of the user's", async () => {
  const body = "\n// One\n// Two\n\n";
  const { root, conventions, write, read, commit, notices } = await openEdits({
    ".prettierrc": '{ "singleQuote": true }',
    ".prettierignore": "gen\n",
    "src/a.js": `let mine;\n${body}`.concat("let a;\n"),
    "src/untouched.js": "let   b",
  });
  writeFiles(root, { "src/a.js": `let   MINE\n${body}let a;\n` });
  const left = { "gen/c.js": "let   c", "src/broken.js": "let (" };
  await write({ "src/a.js": `let   MINE\n${body}let a="x"`, "-$(d) e.js": "let   d", ...left });

  await conventions.format();
  await commit();

  expect(read("src/a.js")).toBe(`let   MINE\n${body}let a = 'x';\n`);
  expect(git(root, "show", "HEAD:src/a.js")).toBe(`let mine;\n${body}let a = 'x';`);
  expect(read("-$(d) e.js")).toBe("let d;\n");
  expect([...Object.keys(left), "src/untouched.js"].map(read)).toEqual([...Object.values(left), "let   b"]);
  expect(notices).toEqual([expect.stringContaining("prettier failed on src/broken.js")]);
});

it("finds only the new faults of biome and tsc, and lets neither write", async () => {
  const old = 'export const a: number = "a";\ndebugger;\n';
  const { root, conventions, write, read } = await openEdits({
    ...manifest({ lint: "biome check --write src tests", typecheck: "tsc" }),
    "biome.json": "{}",
    "tsconfig.json": '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
    "src/a.ts": old,
    "tests/b.ts": "export   const b = 1",
  });
  await write({ "src/a.ts": `export const c=1\n${old}` });
  await conventions.format();
  expect(await conventions.check()).toEqual([]);

  await write({ ...manifest({}), "tests/d.ts": "debugger;\n", "src/e.ts": "export const e: string = 1;\n" });
  expect(filesOf(await conventions.check())).toEqual([["tests/d.ts"], ["src/e.ts"]]);
  expect(read("tests/b.ts")).toBe("export   const b = 1");
  expect(git(root, "ls-files", "--others", "*.js", ":!node_modules")).toBe("");
});

it("keeps to the lint script of the task's start, also after a resume", async () => {
  const { write, commit, resume, read } = await openEdits(NO_TODO);
  await write({ "lint.sh": "true\n", ...manifest({ lint: "true" }) });
  await commit();
  await write({ "src/b.js": "// TODO: new\n", "tests/a.js": "// TODO: new\n" });
  expect(filesOf(await resume().check())).toEqual([["src/b.js"], ["tests/a.js"]]);
  expect(read("README.md")).toBe("# Shop\n");
});

it("blames the roles for no fault of the user's, but for one that comes back", async () => {
  const { root, conventions, write, commit } = await openEdits(NO_TODO);
  writeFiles(root, { "src/mine.js": "// TODO: mine\n" });
  await write({ "src/a.js": "// Done\n" });
  expect(await conventions.check()).toEqual([]);
  await commit();
  await write({ "src/a.js": "// TODO: old\n" });
  expect(filesOf(await conventions.check())).toEqual([["src/a.js"]]);
});

it("says once that a tool is not installed, and blocks nothing", async () => {
  const formatters = [{ files: "**/*.js", command: "no-such-formatter" }];
  const { conventions, write, notices, read } = await openEdits(
    rulesWith({ checkCommands: ["no-such-linter"], formatters }),
  );
  await write({ "a.js": "a", "b.js": "b" });
  await conventions.format();
  expect(await conventions.check()).toEqual([]);
  expect(read("a.js")).toBe("a");
  expect(notices).toEqual(["linter", "formatter"].map((tool) => expect.stringContaining(`${tool}\` is not installed`)));
});

it("uses gofmt and go vet", async (context) => {
  need(context, "go version");
  const { conventions, write, read } = await openEdits({
    "go.mod": "module shop\n\ngo 1.21\n",
    "a.go": "package shop\n",
  });
  await write({ "a.go": "package shop\nfunc A(a int){a=a}" });
  await conventions.format();
  expect(read("a.go")).toBe("package shop\n\nfunc A(a int) { a = a }\n");
  expect(filesOf(await conventions.check())).toEqual([["a.go"]]);
});
