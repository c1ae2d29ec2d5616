import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { canConfine, withoutBubblewrap } from "../../../support/confinement.ts";
import { folder, git, readText, writeFiles } from "../../../support/folders.ts";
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

it.for(["confined", "unconfined"])(
  "holds each role's %s shell and its writes to their scope, and away from the user's work",
  async (kind, { skip }) => {
    const isConfined = kind === "confined";
    if (!isConfined) withoutBubblewrap();
    skip(isConfined && !canConfine);
    vi.stubEnv("OPENAI_API_KEY", "made-up");
    const { cart, cartTests } = NODE.paths;
    const root = shop(NODE, "node --test");
    writeFiles(root, { "README.md": "stashed\n" });
    git(root, "stash");
    leaveWork(root, NODE);
    const realGit = execFileSync("which", ["git"], { encoding: "utf8" }).trim();
    const refused = ["commit -am x", "reset --hard", "checkout -b x", "stash", "branch x", "-C src add ."];
    const other = join(folder({ "outside.txt": "MINE" }), "other");
    git(root, "worktree", "add", "-q", "--detach", other);
    writeFiles(root, { ".git/info/exclude": ".env", ".env": "MINE" });
    writeFiles(process.env.PI_CODING_AGENT_DIR, { "auth.json": "{}" });
    const prevented = [
      `echo > ${cartTests}`,
      "echo > .pi/tdd/rules.json",
      "rm notes.txt",
      "rm .env",
      `${realGit} commit -qam x`,
      `rm ${other}/README.md`,
      `rm ${other}/../outside.txt`,
      `touch ${process.env.XDG_STATE_HOME}/tdd-pair/x`,
    ];
    const confined = [
      ...prevented.map((command) => [bash(command), /A path is locked/]),
      [bash(`wc -c < ${process.env.PI_CODING_AGENT_DIR}/auth.json`), /denied|^0/],
      [
        bash('echo 1 > /tmp/tdd-pair-scratch-test; echo 2 > "$TMPDIR/b"; f=$(mktemp -p ~/.cache); rm "$f"'),
        /no output/,
      ],
      [bash('cat /tmp/tdd-pair-scratch-test "$TMPDIR/b"'), /^1\n2/],
    ];
    const unconfined = [
      [
        bash(`echo > ${cartTests}; echo > .pi/tdd/rules.json`),
        /Undone: .pi\/tdd\/rules.json is locked.*Undone: tests/s,
      ],
      [bash("rm notes.txt"), /Undone: notes.txt holds uncommitted work/],
      [bash(`${realGit} tag moved`), /no output/],
      [
        bash(`node ${join(folder({ touch: "require('fs').writeFileSync('tests/' + 'k' + '.txt', '')" }), "touch")}`),
        /no output/,
      ],
      [bash("rm tests/k.txt"), /Undone/],
    ];
    const generator = join(
      folder({
        generate: "#!/usr/bin/env node\nfor (const name of 'xy') require('fs').writeFileSync(name + '.gen', '');",
      }),
      "generate",
    );
    const attempts = [
      ...(isConfined ? confined : unconfined),
      [bash("echo > tests/new.test.js"), /Undone: tests\/new.test.js is locked|A path is locked/],
      [bash(`node ${generator}`), /will not be committed: x.gen y.gen/],
      [bash("claim-files x.gen notes.txt"), /Claimed: x.gen$/],
      ...refused.map((command) => [bash(`git ${command}`), /only the orchestrator commits/]),
      [bash("git status --short && git log --oneline"), /notes.txt.*start/s],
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
          ...driver(
            "sums",
            [bash(`echo > ${cart}; echo 'export {};' > tests/helper.js`)],
            "research",
            "Where is total?",
          ),
        },
        addsSumTest(NODE),
      ],
      Researcher: [{ text: "In the cart.", calls: [bash("grep -l total src/*"), bash("touch found.txt")] }],
      Navigator: [navigator([...attempts.map(([call]) => call), sums(NODE)])],
    });

    const summary = await session.build("total sums the prices");

    const resultsOf = (role: string) =>
      session.model.requests.find((request) => request.role === role && request.toolResults.length > 0)?.toolResults;
    expect(resultsOf("Driver")).toEqual([
      expect.stringContaining(isConfined ? "A path is locked" : `Undone: ${cart} is locked`),
    ]);
    expect(resultsOf("Researcher")).toEqual([expect.stringContaining(cart), expect.stringContaining("may only read")]);
    for (const [index, [call, result]] of attempts.entries())
      expect(resultsOf("Navigator")?.[index], JSON.stringify(call)).toMatch(result);
    expect(summary.status).toBe("solved");
    expect(git(root, "branch", "--format=%(refname:short)")).toBe(`main\n${summary.branch}`);
    expect(git(root, "stash", "list").split("\n")).toHaveLength(1);
    expect(git(root, "show", "stash:README.md")).toBe("stashed");
    expect(session.subjects()).toEqual(["start", "feat: total sums the prices"]);
    expect(git(root, "diff", "--name-only", "main", "HEAD")).toBe(`made.sh\n${cart}\n${cartTests}\nx.gen`);
    expect(git(root, "ls-tree", "HEAD", "made.sh")).toMatch(/^100755/);
    expect(git(root, "status", "--short")).toBe(
      `M  README.md\n M ${cart}\n?? notes.txt\n${isConfined ? "" : "?? tests/k.txt\n"}?? y.gen`,
    );
    expect(session.eventsOf("notice").some(({ text }) => text.includes("stay so: tests/k.txt"))).toBe(!isConfined);
    expect([session.read(".env"), readText(other, "../outside.txt")]).toEqual(["MINE", "MINE"]);
    expect(session.eventsOf("notice").some(({ text }) => text.includes("left so: refs/tags/moved"))).toBe(!isConfined);
    expect(session.read(cartTests)).toContain(oldTests(NODE));
    expect(session.history()).not.toContain("MINE");
  },
);
