import { linkSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { git, readText, repository, writeFiles } from "../../support/folders.ts";
import { startPi } from "../../support/pi.ts";
import { scriptedModel, textOf } from "../../support/scripted-model.ts";

const RULES_FILE = ".pi/tdd/rules.json";
const RULES = { blockedInRed: ["**/*.mjs", "!test/**"], blockedInGreen: ["test/**"], testCommands: "node --test" };
const ADD = "src/add.mjs";
const STUB = "export const add = (a, b) => 0;\n";
const REAL = "export const add = (a, b) => a + b;\n";
const testOf = (name, sum, expected) =>
  `import assert from "node:assert";\nimport test from "node:test";\nimport { add } from "../src/add.mjs";\ntest("${name}", () => assert.equal(add(${sum}), ${expected}));\n`;
const SUMS = testOf("sums", "1, 2", 3);

function project(files = {}, rules = {}) {
  return repository({
    [ADD]: STUB,
    "test/zero.test.mjs": testOf("zero", "0, 0", 0),
    ".gitignore": "gen/\nsrc/local.mjs\n",
    [RULES_FILE]: JSON.stringify({ ...RULES, ...rules }),
    ...files,
  });
}

/** Real pi, whose scripted model makes exactly the calls that the test gives it. */
async function open(cwd, answer?) {
  const replies = [];
  const model = await scriptedModel(() => replies.shift() ?? { text: "done" });
  const pi = startPi({ cwd, env: model.env, answer });
  async function batch(...calls) {
    replies.push({ calls });
    const ends = (await pi.say("go")).filter(({ type }) => type === "tool_execution_end");
    return ends.map(({ isError, result }) => `${isError ? "ERROR" : "OK"} ${textOf(result.content)}`);
  }
  const call = async (name, args = {}) => (await batch([name, args]))[0];
  return {
    pi,
    model,
    batch,
    call,
    bash: (command) => call("bash", { command }),
    write: (path, content) => call("write", { path, content }),
    next: () => call("next_tdd_phase"),
    type: async (command) => (await pi.say(command)).findLast(({ method }) => method === "notify")?.message,
    footer: () => pi.events.findLast(({ statusKey }) => statusKey === "tdd")?.statusText,
  };
}

test("a cycle passes its gates, rolls back only the agent's work, and survives a restart", async () => {
  const root = project({ "test/old.test.mjs": testOf("old", "0, 0", 9) });
  const s = await open(root, ({ options }) => ({ value: options[0] }));
  await s.type("/tdd:on");
  expect(s.footer()).toBe("TDD: RED");
  expect(await s.next()).toMatch(/^ERROR Still in RED.*Already failing/s);
  expect(JSON.stringify(s.model.requests[0].messages)).toContain("TDD phase: RED");
  expect(await s.call("previous_tdd_phase")).toMatch(/^ERROR There is no earlier phase/);

  const results = await s.batch(
    ["write", { path: "test/sums.test.mjs", content: SUMS }],
    ["next_tdd_phase", {}],
    ["write", { path: "test/sums.test.mjs", content: "" }],
  );
  expect(results[1]).toMatch(/^OK TDD phase: GREEN/);
  expect(results[2]).toMatch(/^ERROR .*locked in GREEN.*previous_tdd_phase/);
  expect(await s.next()).toMatch(/^ERROR Still in GREEN.*sums/s);

  await s.write(ADD, REAL);
  await s.bash("echo 1 > src/extra.mjs");
  writeFiles(root, { "notes.md": "mine" });
  expect(await s.call("previous_tdd_phase")).toMatch(/RED.*Discarded.*src\/add.mjs, src\/extra.mjs.*kept: notes.md/s);
  const files = [ADD, "src/extra.mjs", "notes.md", "test/sums.test.mjs"];
  expect(files.map((path) => readText(root, path))).toEqual([STUB, undefined, "mine", SUMS]);
  await s.next();
  expect(await s.type("/tdd:recover")).toContain("Brought back: src/add.mjs, src/extra.mjs");
  await s.pi.stop();

  const again = await open(join(root, "src"));
  expect(await again.next()).toMatch(/^OK TDD phase: REFACTOR/);
  expect(again.footer()).toBe("TDD: REFACTOR");
  expect(await again.next()).toMatch(/^OK TDD phase: RED/);
  git(root, "add", "-A");
  expect(git(root, "diff", "--cached", "--name-only")).not.toContain(".pi");
  await again.type("/tdd:reset");
  expect(again.footer()).toBeUndefined();
  expect(await again.write("add.mjs", "free")).toMatch(/^OK/);
}, 120_000);

test("locks hold against the agent, and spare the user and the build", async () => {
  const root = project({ "src/local.mjs": "mine" });
  const s = await open(root);
  await s.type("/tdd:on");
  const results = await s.batch(
    ["bash", { command: `echo x >> ${ADD}; echo 1 > a.txt` }],
    ["write", { path: "test/sums.test.mjs", content: SUMS }],
    ["bash", { command: "echo 1 > src/new.mjs" }],
  );
  expect(results.join()).toContain("Undone, because locked in RED");
  const files = [ADD, "src/new.mjs", "a.txt", "test/sums.test.mjs"];
  expect(files.map((path) => readText(root, path))).toEqual([STUB, undefined, "1\n", SUMS]);

  expect(await s.bash("echo dist >> .gitignore; mkdir gen dist; echo 1 | tee gen/a.mjs dist/a.mjs")).toMatch(/^OK/);
  await s.bash("echo src/hidden/ >> .gitignore");
  expect(await s.bash("mkdir src/hidden; echo 1 | tee src/hidden/a.mjs src/local.mjs")).toMatch(/^ERROR/);
  expect([readText(root, "src/hidden/a.mjs"), readText(root, "src/local.mjs")]).toEqual([undefined, "mine"]);

  linkSync(join(root, ADD), join(root, "alias.txt"));
  await s.write("alias.txt", REAL);
  await s.bash("rm -rf .pi");
  expect(await s.write(ADD, REAL)).toMatch(/^ERROR .*locked in RED/);
  expect(await s.write(join(stateFolder(root), "enforcer/state.json"), "")).toMatch(/^ERROR/);
  expect(readText(root, ADD)).toBe(STUB);

  await s.pi.request({ type: "bash", command: "echo 1 > src/mine.mjs" });
  expect(await s.bash("ls")).toMatch(/^OK/);
  expect(await s.next()).toMatch(/^OK.*in this phase, and were kept: src\/mine.mjs/s);

  const from = s.pi.events.length;
  const waiting = s.bash("touch started; until [ -e go ]; do sleep 0.05; done; echo 1 > test/late.txt");
  await expect.poll(() => readdirSync(root), { timeout: 30_000 }).toContain("started");
  await s.pi.request({ type: "prompt", message: "/tdd:off" });
  await s.pi.until(({ method }) => method === "notify", from);
  writeFiles(root, { go: "" });
  expect(await waiting).toMatch(/^OK/);
}, 120_000);

test("a cloned state locks but runs nothing, and broken rules or state block with a way out", async () => {
  const root = project({ ".pi/tdd/phase.json": '{"enabled":true,"current":"green"}' }, { testCommands: "touch ran" });
  const s = await open(root);
  expect(await s.write("test/a.txt", "")).toMatch(/^ERROR .*locked in GREEN/);
  expect(await s.bash("ls")).toMatch(/^OK/);
  expect(await s.next()).toMatch(/^ERROR .*\/tdd:on/);
  expect(readText(root, "ran")).toBeUndefined();
  await s.type("/tdd:on");
  expect(await s.next()).toMatch(/^OK TDD phase: REFACTOR.*weaker/s);
  expect(readText(root, "ran")).toBe("");

  writeFiles(root, { [RULES_FILE]: "{" });
  expect(await s.bash("touch x")).toMatch(/^ERROR .*rules.json cannot be read.*\/tdd:off/);
  expect(await s.call("read", { path: ADD })).toMatch(/^OK/);
  expect(await s.call("tdd_status")).toMatch(/^OK Phase: REFACTOR/);
  writeFiles(stateFolder(root), { "enforcer/state.json": "" });
  expect(await s.write("x", "")).toMatch(/^ERROR .*damaged.*\/tdd:reset/);
  await s.type("/tdd:off");
  expect(await s.write("x", "")).toMatch(/^OK/);
}, 120_000);

test("a jump to GREEN takes a failing test as its task, and the test run may format but not rewrite", async () => {
  const files = { "test/sums.test.mjs": SUMS, "test/old.test.mjs": testOf("old", "0, 0", 9) };
  const root = project(files, { testCommands: "sh fix.sh; node --test" });
  const s = await open(root);
  await s.type("/tdd:green");
  expect(await s.next()).toMatch(/^ERROR Still in GREEN/);
  await s.write(ADD, REAL);
  await s.write("fix.sh", "echo >> test/sums.test.mjs; echo // >> test/old.test.mjs");
  expect(await s.next()).toMatch(/^OK TDD phase: REFACTOR.*put back: test\/old.test.mjs\./s);
  expect(readText(root, "test/sums.test.mjs")).toBe(`${SUMS}\n`);
  expect(readText(root, "test/old.test.mjs")).toBe(files["test/old.test.mjs"]);
}, 120_000);

test("/tdd:init writes rules only after a yes", async () => {
  const root = repository({ "package.json": '{"scripts":{"test":"true"}}' });
  const answers = [false, true];
  const s = await open(root, () => ({ confirmed: answers.shift() }));
  expect(await s.type("/tdd:on")).toContain("/tdd:init");
  await s.type("/tdd:init");
  expect(readText(root, RULES_FILE)).toBeUndefined();
  await s.type("/tdd:init");
  await s.type("/tdd:on");
  expect(await s.write("index.js", "")).toMatch(/^ERROR .*locked in RED/);
}, 120_000);

test("write, edit and the shell meet the same locks by span", async () => {
  const [path, code] = ["src/lib.rs", "fn one() -> u32 { 1 }\n"];
  const root = project({ [path]: code }, { blockedInRed: "src/**" });
  const s = await open(root);
  const edit = (oldText, newText) => s.call("edit", { path, edits: [{ oldText, newText }] });
  const refused = /^ERROR .*src\/lib.rs is locked in RED.*add stubs/s;
  await s.type("/tdd:on");
  expect(await s.write(path, code.replace("1", "2"))).toMatch(refused);
  expect(await edit("{ 1 }", "{ 2 }")).toMatch(refused);
  expect(await s.bash(`echo 'fn two() -> u32 { 2 }' >> ${path}`)).toMatch(refused);
  expect(readText(root, path)).toBe(code);
  expect(await s.bash(`echo 'fn two() { todo!() }' >> ${path}`)).toMatch(/^OK/);
  expect(await edit("two() {", "two() -> u32 {")).toMatch(/^OK/);
  expect(await s.write(path, `${readText(root, path)}#[test]\nfn is_two() { assert_eq!(two(), 2); }\n`)).toMatch(/^OK/);

  await s.type("/tdd:green");
  expect(await edit("two(), 2", "2, 2")).toMatch(/^ERROR .*locked in GREEN/);
  expect(await s.bash(`sed -i /test/d ${path}`)).toMatch(/^ERROR .*Undone.*inline tests/s);
  expect(await edit("todo!()", "2")).toMatch(/^OK/);
  expect(readText(root, path)).toBe(`${code}fn two() -> u32 { 2 }\n#[test]\nfn is_two() { assert_eq!(two(), 2); }\n`);
}, 120_000);

test("the agent goes to REFACTOR by itself, and a dialog decides whether a test is retired", async () => {
  const answers = [false, true];
  const s = await open(project({ "test/one.test.mjs": testOf("one", "1, -1", 0) }), () => ({
    confirmed: answers.shift(),
  }));
  await s.type("/tdd:on");
  expect(await s.call("next_tdd_phase", { refactor: true })).toMatch(/^OK TDD phase: REFACTOR/);
  await s.bash("rm test/one.test.mjs");
  expect(await s.next()).toMatch(/^ERROR Still in REFACTOR/);
  expect(await s.next()).toMatch(/^OK TDD phase: RED/);
  expect(s.pi.events.find(({ method }) => method === "confirm").message).toContain("test/one.test.mjs > one");
}, 120_000);
