import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { resume } from "../../../../api/sessions.ts";
import { loadSettings } from "../../../../orchestrator/engine/settings.ts";
import { exerciseBriefing } from "../../../../orchestrator/exercise/session/briefing.ts";
import { Exercise } from "../../../../orchestrator/exercise/session/exercise.ts";
import { wrapUp } from "../../../../orchestrator/exercise/wrap-up/wrap-up.ts";
import { afterCycles } from "../../../support/after-cycles.ts";
import { folder, git, PACKAGE_ROOT, repository, writeFiles } from "../../../support/folders.ts";
import * as gaps from "../../../support/gaps.ts";
import { latestJournal } from "../../../support/journals.ts";
import { pair, turns } from "../../../support/pair.ts";
import { addRemote, fakeGh, PULL_URL } from "./github.ts";

const { BRANCH, CASES, CODE, DIR, ORACLE, POST_MORTEM, REVIEW, TESTS, green, suite, write } = gaps;

/** Leaves the journal as a kill would have, just before its last entry of this type. */
function cutBefore(root: string, type: string) {
  const { path, entries } = latestJournal(root);
  const kept = entries.findLastIndex((entry) => entry.type === type);
  expect(kept).toBeGreaterThan(0);
  writeFileSync(path, `${readFileSync(path, "utf8").split("\n").slice(0, kept).join("\n")}\n`);
}

describe("the write-up, the commit and the pull request", () => {
  it("happen once, wherever the session is killed", async () => {
    const session = await pair(turns({ Navigator: [{ text: "No block." }] }), { settings: { pullRequest: true } });
    const { root } = session;
    const remote = addRemote(root);
    const opened = fakeGh();
    const summary = await session.solve();
    expect(summary).toMatchObject({ verified: true, pullRequest: PULL_URL, notes: [] });
    expect(git(root, "log", "-1", "--format=%B")).toBe(
      `feat: solve Widest Gap (#7001) via TDD\n\n${summary.verification}`,
    );
    const committed = git(root, "show", "--name-only", "--format=").split("\n");
    expect(committed).toEqual(expect.arrayContaining(["README.md", POST_MORTEM, ORACLE]));
    expect(session.read("README.md")).toContain(`[7001 - Widest Gap](./${DIR})`);
    for (const fact of [summary.verification, "3 red-green, 1 confirming", "| 3 | confirming | no posts |"]) {
      expect(session.read(POST_MORTEM)).toContain(fact);
    }
    expect(session.read(POST_MORTEM)).toMatch(/Rejected turns\*\*: 1\n {2}- Navigator: .*A running maximum/s);
    expect(opened()).toMatchObject({ title: "feat: solve Widest Gap (No. 7001)", base: "main", linkedIssues: [] });
    expect(opened().body).toMatch(
      /Approach\n\ncompare neighbours.*Time: `O\(n\)`\n- Measured growth: .*\n- Space: `O\(1\)`.*3 red-green/s,
    );

    const [head, requests] = [git(root, "rev-parse", "HEAD"), session.model.requests.length];
    for (const type of ["solved", "final-commit", "post-mortem-saved", "written-up"]) {
      cutBefore(root, type);
      expect(await session.resume(), type).toMatchObject({ status: "solved", pullRequest: PULL_URL, notes: [] });
    }
    expect([git(root, "rev-parse", "HEAD"), git(remote, "rev-parse", BRANCH)]).toEqual([head, head]);
    expect(session.model.requests).toHaveLength(requests);
    expect(git(root, "status", "--porcelain")).toBe("");

    // Code that is changed during a pause is no longer verified.
    cutBefore(root, "final-commit");
    writeFiles(root, { [CODE]: gaps.SOLUTION.replace("return widest", "return widest === 2 ? 3 : widest") });
    expect(await session.resume()).toMatchObject({ status: "stopped", verified: false });
    expect(git(root, "rev-parse", "HEAD")).toBe(head);

    // The Done gate makes the same checks on the solution as GREEN.
    writeFiles(root, { [CODE]: `import 'vitest';\n${gaps.SOLUTION}` });
    await session.resume();
    expect(session.eventsOf("done-refused").map(({ findings }) => findings[0].code)).toContain("forbidden-import");
  });

  it("follow the workspace's template, skill and style, and keep the user's files", async () => {
    const root = repository({
      "README.md": "# Practice\n",
      "POST_MORTEM_TEMPLATE.md": "\uFEFF# Log\r\n\r\n## 1. Idea\r\n\r\nWhat?\r\n\r\n## 2. Cost\r\n\r\nHow much?\r\n",
      ".claude/skills/review-solution/SKILL.md": "---\nname: review-solution\n---\n\nBe blunt.\n",
      ".prettierrc": '{ "semi": false }',
      ".markdownlint.jsonc": '{ "default": false, "MD004": { "style": "plus" } /* mine */ }',
    });
    writeFiles(root, { "README.md": "# Practice\n\nprivate plan\n" });
    const draft = "# Log\n\n## Session Facts\n\nA million inputs.\n\n## Idea\n\n- a * b * c\n\n## Cost\n\nHow much?\n";
    const session = await afterCycles(
      ({ role, nth }) => {
        if (role !== "Reviewer") return undefined;
        if (nth > 1) return { status: 400, error: "no more" };
        writeFiles(root, { [POST_MORTEM]: "my own notes" });
        return { text: "Done.", calls: [write(POST_MORTEM, draft), write(CODE, "spoilt")] };
      },
      { root },
    );
    const { status, notes } = await session.solve();
    expect(status).toBe("solved");
    expect(session.prompts("Reviewer")[0]).toMatch(/Be blunt.*## 2\. Cost/s);
    expect(session.prompts("Reviewer")[1]).toContain("not filled in: 2. Cost");
    expect(session.read(POST_MORTEM)).toMatch(/Gap:\*\* The Reviewer did not fill in: 2\. Cost.*\+ a \* b \* c/s);
    expect(session.read(POST_MORTEM)).not.toContain("million");
    expect(session.read(`${POST_MORTEM}.yours`)).toBe("my own notes");
    expect(session.read(CODE)).toContain("return widest\n");
    expect(session.read(`${DIR}/README.md`)).toContain("- `0 <= posts.length");
    expect(session.read("README.md")).toMatch(/private plan.*7001-widest-gap/s);
    expect(session.history()).not.toContain("private plan");
    expect(notes.join("\n")).toMatch(/findings are left in .*README.md.*is updated and not committed/s);
  });

  it("state the gap when the Reviewer says nothing of use, meets a provider's error, or has no budget left", async () => {
    let reply = { text: "Fine." };
    const session = await afterCycles(({ role }) => (role === "Reviewer" ? reply : undefined));
    const expectGap = (summary, cause: string) => {
      expect(summary).toMatchObject({ status: "solved", verified: true, notes: [expect.stringContaining(cause)] });
      expect(git(session.root, "show", `HEAD:${POST_MORTEM}`)).toMatch(
        /The Reviewer wrote no review.*Result\*\*: verified/s,
      );
    };
    expectGap(await session.solve(), "none in 2 attempts");

    cutBefore(session.root, "code-checked");
    reply = { status: 401, error: "bad key" };
    expectGap(await session.resume(), "was refused");

    cutBefore(session.root, "code-checked");
    const settings = join(folder({ "s.yaml": "limits: {requests: 1}" }), "s.yaml");
    expectGap(await resume({ ...(await session.sessionOptions()), settings }), 'The limit "requests"');
  });
});

describe("the workspace's ESLint", () => {
  // Without types, so that ESLint's own parser reads it.
  const untyped = (body: string) => `export function widestGap(posts) {\n  ${body}\n}\n`;
  const scan = "for (let i = 1; i < posts.length; i++) widest = Math.max(widest, posts[i] - posts[i - 1]);";
  const clean = untyped(`let widest = 0;\n  ${scan}\n  return widest;`);
  const untidy = clean.replace("let widest = 0;", "let start = 0, unused = 1;\n  let widest = start;");

  function linted(fixes: { Navigator?: object; Driver?: object }, rules = {}) {
    const config = [{ files: ["**/widest-gap.ts", "**/*.test.ts"], rules: { "no-unused-vars": 2, ...rules } }];
    const root = repository({
      ".gitignore": "node_modules\n",
      "eslint.config.mjs": `export default ${JSON.stringify(config)};`,
    });
    mkdirSync(join(root, "node_modules"));
    symlinkSync(join(PACKAGE_ROOT, "node_modules/eslint"), join(root, "node_modules/eslint"));
    return afterCycles(({ role }) => (role === "Reviewer" ? undefined : { text: green(), ...fixes[role] }), {
      root,
      code: untidy,
    });
  }

  it("fixes what it can, sends the rest to the owner, and has the result verified again", async () => {
    const session = await linted(
      { Navigator: { calls: [write(CODE, clean)] } },
      { "prefer-const": 2, "one-var": [2, "never"] },
    );
    expect(await session.solve()).toMatchObject({ verified: true, notes: [] });
    expect(session.prompts("Navigator").at(-1)).toMatch(/const start = 0.*no-unused-vars/s);
    expect(git(session.root, "show", `HEAD:${CODE}`)).toBe(clean.trim());
    expect(session.eventsOf("verification")).toHaveLength(3);
  });

  it("undoes fixes that break a test, are green and wrong, or weaken a test", async () => {
    const fixes = {
      Navigator: { calls: [write(CODE, untyped("return 424242;"))] },
      Driver: { calls: [write(TESTS, suite(...CASES).replace("toBe(7)", "toBeDefined()"))] },
    };
    const session = await linted(fixes, { "max-lines": [2, 15] });
    const { verified, notes } = await session.solve();
    expect([verified, notes.length]).toEqual([true, 2]);

    // Killed in the Navigator's turn; this time its fix is green and wrong.
    const { path, entries } = latestJournal(session.root);
    const turn = entries.findLastIndex((entry) => entry.type === "turn-started" && entry.role === "navigator");
    writeFileSync(
      path,
      `${readFileSync(path, "utf8")
        .split("\n")
        .slice(0, turn + 1)
        .join("\n")}\n`,
    );
    fixes.Navigator.calls = [write(CODE, clean.replace("return widest", "return widest === 2 ? 424242 : widest"))];
    expect(await session.resume()).toMatchObject({ verified: true });

    // Once more, with a fix that passes every test and reaches for the runner.
    writeFileSync(
      path,
      `${readFileSync(path, "utf8")
        .split("\n")
        .slice(0, turn + 1)
        .join("\n")}\n`,
    );
    fixes.Navigator.calls = [write(CODE, `import 'vitest';\n${clean}`)];
    expect(await session.resume()).toMatchObject({ verified: true });
    expect(session.eventsOf("fix-judged").flatMap(({ fault }) => fault ?? [])).toEqual([
      expect.stringContaining("do not pass"),
      "It changed what the tests assert.",
      "Verification no longer passed (wrong).",
      "It changed what the tests assert.",
      expect.stringContaining('import of "vitest"'),
      "It changed what the tests assert.",
    ]);
    expect(session.history()).not.toMatch(/424242|toBeDefined/);
  });

  it("neither sends a learner's file to a model nor writes over what they save", async () => {
    const session = await linted({});
    await session.solve();
    const { root } = session;
    cutBefore(root, "fix-judged");
    const saved = `// mine\n${untidy}`;
    writeFiles(root, { [CODE]: saved });
    const requests = session.model.requests.length;
    const journal = latestJournal(root);
    const { scripted, signal = new AbortController().signal } = await session.sessionOptions();
    const exercise = await Exercise.open(
      { root, journal, signal, settings: loadSettings(root), models: async () => scripted },
      "learner",
    );
    const options = { writeUp: async () => ({ text: REVIEW }), ownerOf: () => undefined };
    while (journal.state.status !== "solved") await wrapUp(exercise, exerciseBriefing(exercise), options);
    await exercise.close();
    expect(session.read(CODE)).toBe(saved);
    expect(session.model.requests).toHaveLength(requests);
    expect(journal.state.solved.notes).toEqual([expect.stringContaining("no-unused-vars")]);
  });
});
