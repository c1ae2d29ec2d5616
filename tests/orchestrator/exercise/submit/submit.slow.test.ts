import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { submissionText } from "../../../../api/submit.ts";
import { environmentWithoutSecrets } from "../../../../enforcer/process/environment.ts";
import { stateHome } from "../../../../enforcer/state-folder.ts";
import { loadLanguage } from "../../../../languages/registry.ts";
import { stubOf } from "../../../../languages/typescript/scaffold.ts";
import { lockWorkspace } from "../../../../orchestrator/engine/workspace-lock.ts";
import { scaffoldOf } from "../../../../orchestrator/exercise/judge/scaffold.ts";
import { problemOf } from "../../../../orchestrator/exercise/problem/leetcode/question.ts";
import { readmeOf } from "../../../../orchestrator/exercise/problem/readme.ts";
import { submitSolution } from "../../../../orchestrator/exercise/submit/submit.ts";
import { updateIndex } from "../../../../orchestrator/exercise/wrap-up/index-file.ts";
import { withEarlierSubmissions, withSubmission } from "../../../../orchestrator/exercise/wrap-up/submission-mark.ts";
import { reopen } from "../../../../orchestrator/modes/solve/fix.ts";
import { cli } from "../../../support/cli.ts";
import { folder, git, readText, repository, writeFiles } from "../../../support/folders.ts";
import { ACCEPTED, COOKIE, mockLeetCode, question } from "../../../support/leetcode.ts";
import { bareEnvironment } from "../../../support/scripted-model.ts";

const DIR = "leetcode/easy/9100-tallest-stack";
const [CODE, POST_MORTEM] = [`${DIR}/tallest-stack.ts`, `${DIR}/POST_MORTEM.md`];
const SENT = "function tallest(stacks: number[]): number {\n  return Math.max(...stacks);\n}\n";
const PACE = { gapMs: 0, pollMs: 1, limitMs: 10_000 };
const PROBLEM = await problemOf(question({ difficulty: "easy" }));
const failed = (fields = {}) => ({
  state: "SUCCESS",
  status_code: 11,
  total_correct: 3,
  total_testcases: 40,
  ...fields,
});

async function setUp(files = {}, questions = [question()]) {
  const mock = await mockLeetCode(questions);
  for (const [name, value] of Object.entries(COOKIE)) vi.stubEnv(name, value);
  // A later mock may get this one's port, and with that its pause.
  vi.stubEnv("XDG_STATE_HOME", folder());
  const root = repository({
    [`${DIR}/README.md`]: readmeOf(PROBLEM),
    [CODE]: `export ${SENT}`,
    [`${DIR}/tallest-stack.test.ts`]: "",
    [POST_MORTEM]: "# Post-Mortem\n\nWent well.\n\n<!-- tdd-pair depth: full -->\n",
    ...files,
  });
  await updateIndex(root);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "index");
  const submit = (options = {}, name = "tallest-stack") => submitSolution(name, { root, pace: PACE, ...options });
  return { mock, root, submit, read: (path: string) => readText(root, path) };
}

describe("a submission", () => {
  it.each([
    ["python", "python3", "class Solution:\n    def tallest(self, stacks):\n        return max(stacks)\n"],
    ["java", "java", "class Solution {\n    public int tallest(int[] stacks) { return stacks[0]; }\n}\n"],
    ["cpp", "cpp", "class Solution {\npublic:\n    int tallest(vector<int>& stacks) { return stacks[0]; }\n};\n"],
  ])("in %s must be chosen among several, and be more than its stub", async (name, lang, code) => {
    const language = await loadLanguage(name);
    const file = `${DIR}/${language.layout("tallest-stack").implementation}`;
    const offered = question({ codeSnippets: [{ langSlug: lang, code }] });
    const { mock, root, submit } = await setUp({ [file]: scaffoldOf(PROBLEM, language).implementation }, [offered]);
    await expect(submit()).rejects.toThrow(`--language ${name}`);
    await expect(submit({ language: name })).rejects.toThrow("still a stub");
    writeFiles(root, { [file]: code });
    expect(await submit({ language: name })).toMatchObject({ status: "accepted", file });
    expect(mock.submissions).toMatchObject([{ body: { lang, typed_code: code } }]);
  });

  it("has the internal id and the cookie, and its verdict is committed, once for each language", async () => {
    const { mock, root, submit, read } = await setUp();
    mock.checks = [{ state: "PENDING" }, { state: "STARTED" }, failed({ total_correct: null }), ACCEPTED];
    expect(await submit()).toMatchObject({ status: "wrong-answer", id: "701" });
    expect(mock.submissions).toMatchObject([
      {
        path: "/problems/tallest-stack/submit/",
        body: { lang: "typescript", question_id: "9500", typed_code: SENT },
        headers: { "x-csrftoken": COOKIE.LEETCODE_CSRFTOKEN, referer: `${mock.url}/problems/tallest-stack/` },
      },
    ]);
    for (const name of ["9100", "https://leetcode.com/problems/tallest-stack/", CODE, "daily"])
      expect(await submit({}, name)).toMatchObject({ status: "accepted", recordedIn: [POST_MORTEM, "README.md"] });
    expect(read(POST_MORTEM).match(/^- .*/gm)).toEqual([expect.stringMatching(/Accepted, 40 of 40.*beats 91%.*705/)]);
    expect(read("README.md").match(/\(verified.*/g)).toEqual([
      "(verified, depth full) (LeetCode: Accepted in typescript)",
    ]);
    expect(git(root, "status", "--porcelain")).toBe("");
    const index = read("README.md");
    await updateIndex(root);
    expect(read("README.md")).toBe(index);
  });

  it("neither loses nor commits the user's edits", async () => {
    const { root, submit, read } = await setUp();
    await submit();
    const edited = `Mine.\n${read(POST_MORTEM).trimEnd()} At last!\n`;
    writeFiles(root, { [POST_MORTEM]: edited, "README.md": `Mine.\n${read("README.md")}`, "staged.txt": "Mine." });
    git(root, "add", "staged.txt", "README.md");
    await submit();
    expect(read(POST_MORTEM)).toBe(edited.replaceAll("701", "702"));
    expect(git(root, "show", "HEAD")).toMatch(/^\+.*702/m);
    expect(git(root, "log", "-p")).not.toMatch(/Mine|At last/);
    expect(git(root, "diff", "--cached", "--name-only")).toBe("README.md\nstaged.txt");
  });

  it("still gives the verdict where that cannot be committed or recorded", async () => {
    const { root, submit, read } = await setUp();
    const head = git(root, "rev-parse", "HEAD");
    const unlock = await lockWorkspace(root, "Other");
    expect(await submit()).toMatchObject({
      status: "accepted",
      recordedIn: [],
      notes: [expect.stringContaining("Other")],
    });
    await unlock();
    writeFiles(root, { [CODE]: `// changed\nexport ${SENT}` });
    expect((await submit()).notes).toEqual([expect.stringContaining("Commit them together")]);
    writeFiles(root, {
      [CODE]: `export ${SENT}`,
      ".git/hooks/pre-commit": "#!/bin/sh\necho no $LEETCODE_SESSION; exit 1",
    });
    chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
    expect((await submit()).notes).toEqual(["The verdict is not committed. Git refused the commit: no"]);
    expect([git(root, "rev-parse", "HEAD"), read(POST_MORTEM)]).toEqual([head, expect.stringContaining("703")]);
  });

  it("starts a post-mortem and an index in a folder that is no repository", async () => {
    const { submit } = await setUp();
    const root = folder({ [CODE]: SENT });
    expect(await submit({ root })).toMatchObject({ status: "accepted", notes: [] });
    expect(readText(root, "README.md")).toContain("(LeetCode: Accepted in typescript)");
  });

  it("keeps other languages' verdicts in a new post-mortem, and none that a model wrote", () => {
    const accepted = (text: string, language: string) => withSubmission(text, { language, status: "accepted" }, "Yes");
    const earlier = accepted(accepted("# Old\r\n", "python"), "typescript");
    expect(withEarlierSubmissions(accepted("# New\n", "java"), earlier, "typescript").match(/^[-#].*/gm)).toEqual(
      accepted("# New\n", "python").match(/^[-#].*/gm),
    );
  });

  it("keeps the gap between submissions that start together", async () => {
    const { mock, submit } = await setUp();
    await Promise.all([1, 2].map(() => submit({ pace: { ...PACE, gapMs: 400 } })));
    expect(mock.submissions[1].at - mock.submissions[0].at).toBeGreaterThanOrEqual(400);
  });
});

describe("the cookie", () => {
  it("may be a whole header, of which only LeetCode's own cookies are sent", async () => {
    const { mock, submit } = await setUp();
    const own = `LEETCODE_SESSION=${COOKIE.LEETCODE_SESSION}; csrftoken=fromHeader; cf_clearance=a.b=`;
    vi.stubEnv("LEETCODE_SESSION", `Cookie: _ga=GA 1; ${own}\n`);
    vi.stubEnv("LEETCODE_CSRFTOKEN", undefined);
    await submit();
    expect(mock.submissions[0].headers).toMatchObject({ cookie: own, "x-csrftoken": "fromHeader" });
  });

  it.each([
    ["LEETCODE_SESSION", "", /no LEETCODE_SESSION.*--print/, 0],
    ["LEETCODE_CSRFTOKEN", undefined, /no csrftoken/, 0],
    ["LEETCODE_SESSION", "s3cr3t\nline", /line break/, 0],
    ["LEETCODE_SESSION", "s3cr3t…", /cut-off/, 0],
    ["LEETCODE_SESSION", "s3cr3t-of-last-year", /expired/, 1],
  ])("is refused with %s as %j, and not quoted", async (name, value, message, requests) => {
    const { mock, submit } = await setUp();
    vi.stubEnv(name, value);
    const error = await submit().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "UserError", message: expect.stringMatching(message) });
    expect(error.message).not.toContain("s3cr3t");
    expect(mock.requests).toBe(requests);
  });

  it("follows no redirect", async () => {
    const other = await mockLeetCode();
    const { mock, submit } = await setUp();
    Object.assign(mock, { refusals: [0, 307], location: `${other.url}/problems/tallest-stack/submit/` });
    await expect(submit()).rejects.toThrow("redirect");
    expect(other.requests).toBe(0);
  });

  it("reaches no result, file or child process, even if LeetCode echoes it", async () => {
    const { mock, root, submit } = await setUp();
    const echo = Object.values(COOKIE).join(" ");
    mock.checks = [failed({ full_runtime_error: echo }), { ...ACCEPTED, status_runtime: echo }];
    const results = [await submit(), await submit()];
    mock.receipt = { error: echo };
    const refusal = await submit().catch(String);
    const stored = execFileSync("find", [root, stateHome(), "-type", "f", "-exec", "cat", "{}", "+"]);
    const seen = JSON.stringify([results, refusal, environmentWithoutSecrets(), git(root, "log", "-p")]) + stored;
    expect(refusal).toContain("refused the submission");
    for (const secret of Object.values(COOKIE)) expect(seen).not.toContain(secret);
  });
});

describe("when LeetCode does not judge", () => {
  it.each([
    [[403], /403.*Cookie header/],
    [[429], /limiting requests.*Nothing was submitted/],
    [[0, 401], /expired/],
    [[0, 403], /403/],
    [[0, 429], /limiting requests/],
    [[0, 502], /may have arrived.*tallest-stack\/submissions/],
    [[0, 200], /may have arrived/],
    [[0, -1], /may have arrived/],
  ])("nothing is sent again after %j", async (refusals, message) => {
    const { mock, submit } = await setUp();
    mock.refusals.push(...refusals);
    await expect(submit()).rejects.toMatchObject({ name: "UserError", message: expect.stringMatching(message) });
    expect(mock.requests).toBe(refusals.length);
  });

  it("the next run keeps the pause that a rate limit asks for", async () => {
    const { mock, submit } = await setUp();
    Object.assign(mock, { refusals: [0, 429], retryAfter: "600" });
    await expect(submit()).rejects.toThrow("600 seconds");
    await expect(submit()).rejects.toThrow("asked for a pause");
    expect(mock.submissions).toEqual([]);
  });

  it("polling outlasts a server fault, and otherwise ends with the submission's address", async () => {
    const { mock, root, submit } = await setUp();
    mock.refusals.push(0, 0, 502, -1);
    expect(await submit()).toMatchObject({ status: "accepted" });
    const head = git(root, "rev-parse", "HEAD");
    mock.refusals.push(0, 0, 429);
    expect(await submit()).toMatchObject({ status: "unjudged", reason: expect.stringContaining("429") });
    mock.checks = [failed({ status_code: 16, status_msg: "Internal Error" }), { state: "PENDING" }];
    expect((await submit()).reason).toContain("Internal Error");
    const url = `${mock.url}/submissions/detail/704/`;
    expect(await submit({ pace: { ...PACE, limitMs: 20 } })).toMatchObject({ status: "unjudged", url });
    expect(git(root, "rev-parse", "HEAD")).toBe(head);
  });

  it("a Premium problem needs a Premium account", async () => {
    const { mock, submit } = await setUp({}, [question({ isPaidOnly: true })]);
    await expect(submit()).rejects.toThrow("Premium");
    mock.isPremium = true;
    expect(await submit()).toMatchObject({ id: "701" });
  });
});

describe("what is never sent", () => {
  const readme = (fields) => ({ [`${DIR}/README.md`]: readmeOf({ ...PROBLEM, ...fields }) });
  it.each([
    ["a stub", { [CODE]: `// Later.\n${stubOf(PROBLEM)}` }, {}, /still a stub/],
    ["comments alone", { [CODE]: "// Later." }, {}, /still a stub/],
    ["a syntax error", { [CODE]: "export function tallest( {" }, {}, /syntax error/],
    ["another site's problem", readme({ url: "https://example.com/problems/tallest-stack" }), {}, /another site/],
    ["an unknown problem", {}, { titleSlug: "other" }, /LeetCode has no tallest-stack/],
    ["a namesake", readme({ url: undefined }), { questionFrontendId: "3" }, /has the number 3/],
    ["a language that it lacks", {}, { codeSnippets: [{ langSlug: "bash" }] }, /does not take typescript/],
  ])("%s", async (_name, files, fields, message) => {
    const { mock, submit } = await setUp(files, [question(fields)]);
    await expect(submit()).rejects.toThrow(message);
    expect(mock.submissions).toEqual([]);
  });

  it("a track problem, an unknown language, or a solution on another branch", async () => {
    const { mock, root, submit } = await setUp({ "leetcode/hard/9310-bands-of-mud/bands-of-mud.ts": SENT });
    await expect(submit({}, "bands-of-mud")).rejects.toThrow("comes with tdd-pair");
    await expect(submissionText("tallest-stack", { dir: root, language: "cobol" })).rejects.toThrow("not a language");
    git(root, "switch", "-qc", "tdd/batch-1");
    writeFiles(root, { "leetcode/easy/0007-far-away/far-away.ts": SENT });
    git(root, "add", "-A");
    git(root, "commit", "-qm", "solve");
    git(root, "switch", "-q", "main");
    for (const name of ["far-away", "7", "leetcode/easy/0007-far-away"])
      await expect(submit({}, name)).rejects.toThrow("git switch tdd/batch-1 first");
    await expect(submit({}, "away")).rejects.toThrow("no solved problem");
    expect(mock.requests).toBe(0);
  });
});

describe("a failing case", () => {
  /** What `fix` reads once a shell has split the command. */
  async function claimOf(root: string, command: string) {
    const words = execFileSync("sh", ["-c", `printf '%s\\0' ${command}`], { encoding: "utf8" }).split("\0");
    return (await reopen(root, words[2], { input: words[4], expected: words[6] })).claim;
  }

  it("of a design problem survives the shell", async () => {
    const { mock, root, submit } = await setUp({
      [`${DIR}/README.md`]: '# 9100. Tallest Stack\n\nInput:\n["Box","put"]\n[[],["a"]]\nOutput: [null,1]\n',
      [CODE]: "export class Box {\n  constructor() {}\n  put(word: string): number {\n    return 1;\n  }\n}\n",
    });
    const args = [
      ["Box", "put"],
      [[], ["it's $(echo no) `x` \\ !"]],
    ];
    mock.checks = [
      failed({ last_testcase: args.map((arg) => JSON.stringify(arg)).join("\n"), expected_output: "[null,2]" }),
    ];
    expect(await claimOf(root, (await submit()).fix.command)).toEqual({ args, answer: [null, 2] });
  });

  it("goes into a file when it is huge", async () => {
    const { mock, root, submit } = await setUp();
    const stacks = Array.from({ length: 100_000 }, (_, index) => index);
    mock.checks = [failed({ status_code: 14, last_testcase: JSON.stringify(stacks), expected_output: "99999" })];
    const { fix } = await submit();
    expect(fix.command.length).toBeLessThan(400);
    expect(await claimOf(root, fix.command)).toEqual({ args: [stacks], answer: 99999 });
  });

  it.each([
    [{ status_code: 15, last_testcase: "[5]", expected_output: "" }, true, /no expected output/],
    [{ last_testcase: "[5]", expected_output: "[1,2,..." }, true, /is no answer/],
    [{ last_testcase: "[1,4,2]", expected_output: "5" }, true, /statement says/],
    [{ last_testcase: "[1,2,3,... 9000 more chars", expected_output: "3" }, false, /cut it short/],
    [{ status_code: 14 }, false, /did not give the input/],
  ])("says what is missing from %j", async (fields, hasCommand, note) => {
    const { mock, submit } = await setUp();
    mock.checks = [failed(fields)];
    const { fix, notes } = await submit();
    expect([fix?.expected, fix?.command.endsWith("--expected ANSWER") ?? false]).toEqual([undefined, hasCommand]);
    expect(notes).toEqual([expect.stringMatching(note)]);
  });
});

describe("the command", () => {
  it("prints the code with no cookie and no request, and exits by the verdict", async () => {
    const { mock, root } = await setUp();
    const run = (variables: object, ...flags: string[]) =>
      cli(["submit", "9100", "--dir", root, ...flags], {
        cwd: folder(),
        env: { ...bareEnvironment(folder()), XDG_STATE_HOME: folder(), TDD_PAIR_LEETCODE_URL: mock.url, ...variables },
      });
    expect(await run({}, "--print")).toMatchObject({ exitCode: 0, stdout: SENT.trimEnd(), stderr: "" });
    expect(await run({})).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("LEETCODE_SESSION") });
    expect(mock.requests).toBe(0);
    mock.checks = [failed({ last_testcase: "[-2]", expected_output: "-2", code_output: "\x1b[2J0" }), ACCEPTED];
    const { exitCode, stdout } = await run(COOKIE);
    expect([exitCode, stdout.includes("\x1b")]).toEqual([1, false]);
    expect(stdout).toContain(`tdd-pair fix ${DIR} --input '[-2]' --expected -2 --dir ${root}`);
    expect(await run(COOKIE, "--json")).toMatchObject({ exitCode: 0, json: { status: "accepted", passed: 40 } });
  });
});
