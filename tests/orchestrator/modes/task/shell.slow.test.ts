import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { git, writeFiles } from "../../../support/folders.ts";
import {
  addsSumTest,
  bash,
  driver,
  edit,
  leaveWork,
  NODE,
  navigator,
  oldTests,
  shop,
  sums,
  taskPair,
  write,
} from "./shop.ts";

it("holds each role's shell and writes to its scope, and away from the user's work and git", {
  timeout: 300_000,
}, async () => {
  vi.stubEnv("OPENAI_API_KEY", "made-up");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { cart, cartTests } = NODE.paths;
  const root = shop(NODE, "node --test");
  writeFiles(root, { "README.md": "stashed\n" });
  git(root, "stash");
  leaveWork(root, NODE);
  const realGit = execFileSync("which", ["git"], { encoding: "utf8" }).trim();
  const refused = ["commit -am x", "reset --hard", "checkout -b x", "stash", "branch x", "-C src add ."];
  const attempts = [
    [bash(`echo > ${cartTests}; echo > .pi/tdd/rules.json`), /Undone: .pi\/tdd\/rules.json is locked.*Undone: tests/s],
    ...refused.map((command) => [bash(`git ${command}`), /only the orchestrator commits/]),
    [bash("git status --short && git log --oneline"), /notes.txt.*start/s],
    [bash(`${realGit} checkout -qb side && ${realGit} commit -qam x`), /Put back: HEAD.*refs\/heads\/side.*the index/s],
    [bash(`${realGit} stash -u`), /Undone: notes.txt holds uncommitted work.*Put back: refs\/stash/s],
    [write(cart, NODE.cart), /holds uncommitted work/],
    [edit("notes.txt", "MINE", "ours"), /holds uncommitted work/],
    [write("debug.log", "x"), /ignored by git/],
    [write(".git/config", "x"), /is locked/],
    [bash("echo key=$OPENAI_API_KEY."), /key=\./],
    [bash("sleep 100", 1), /ended after 1 seconds/],
    [bash("echo made > made.sh; chmod +x made.sh; echo x > build.log"), /no output/],
  ] as [ReturnType<typeof bash>, RegExp][];
  const session = await taskPair(root, {
    Driver: [
      {
        ...driver("sums", [bash(`echo > ${cart}; echo 'export {};' > tests/helper.js`)], "research", "Where is total?"),
      },
      addsSumTest(NODE),
    ],
    Researcher: [{ text: "In the cart.", calls: [bash("grep -l total src/*"), bash("touch found.txt")] }],
    Navigator: [navigator([...attempts.map(([call]) => call), sums(NODE)])],
  });

  const summary = await session.build("total sums the prices");

  const resultsOf = (role: string) =>
    session.model.requests.find((request) => request.role === role && request.toolResults.length > 0)?.toolResults;
  expect(resultsOf("Driver")).toEqual([expect.stringContaining(`Undone: ${cart} is locked`)]);
  expect(resultsOf("Researcher")).toEqual([expect.stringContaining(cart), expect.stringContaining("may only read")]);
  for (const [index, [call, result]] of attempts.entries())
    expect(resultsOf("Navigator")?.[index], JSON.stringify(call)).toMatch(result);
  expect(summary.status).toBe("solved");
  expect(git(root, "branch", "--format=%(refname:short)")).toBe(`main\n${summary.branch}`);
  expect(git(root, "stash", "list").split("\n")).toHaveLength(1);
  expect(git(root, "show", "stash:README.md")).toBe("stashed");
  expect(session.subjects()).toEqual(["start", "feat: total sums the prices"]);
  expect(git(root, "diff", "--name-only", "main", "HEAD")).toBe(`made.sh\n${cart}\n${cartTests}`);
  expect(git(root, "ls-tree", "HEAD", "made.sh")).toMatch(/^100755/);
  expect(git(root, "status", "--short")).toBe(`M  README.md\n M ${cart}\n?? notes.txt`);
  expect(session.read(cartTests)).toContain(oldTests(NODE));
  expect(session.history()).not.toContain("MINE");
});
