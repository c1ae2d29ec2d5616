// The promise itself: whatever the user does beside a session, all of it is there afterwards. SEEDS=1,2,3 tries others.
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { advance, CallGuard, jumpTo, Project, rollBack } from "../api/enforcer.ts";
import { task } from "../api/sessions.ts";
import { addsSumTest, bash, NODE, navigator, oldTests, planOf, shop, sums } from "./orchestrator/modes/task/shop.ts";
import { busyUser, USERS_FILES } from "./support/busy-user.ts";
import { withoutBubblewrap } from "./support/confinement.ts";
import { git, readText, repository, writeFiles } from "./support/folders.ts";
import { CASES, CODE, honestReply, SOLUTION, suite, TESTS } from "./support/gaps.ts";
import { pair } from "./support/pair.ts";

const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const { cart, cartTests } = NODE.paths;

function shopWithUsersFiles() {
  const root = shop(NODE, "node --test");
  writeFiles(root, USERS_FILES);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "my files");
  return root;
}

async function whileBusy(user, everyMs, work) {
  const timer = setInterval(user.act, everyMs);
  const result = await work().finally(() => clearInterval(timer));
  expect(user.faults()).toEqual([]);
  expect(user.done.length).toBeGreaterThan(3);
  return result;
}

/** A switch of branch stops a session, and the user then resumes it. */
async function toTheEnd(session, start) {
  let summary = await start();
  while (summary.reason?.includes("has left the branch")) summary = await session.resume();
  return summary;
}

describe.each(SEEDS)("with the user's saves and git commands of seed %i", (seed) => {
  const choose = () => seed % 2 === 0 && withoutBubblewrap();

  it("solve loses nothing, and commits its own work whole", async () => {
    choose();
    const root = repository(USERS_FILES);
    const user = await busyUser(root, seed, 30);
    const session = await pair(
      ({ role, prompt }) => {
        user.act();
        return honestReply(role, prompt.match(/^\s*it\('/gm)?.length ?? 0);
      },
      { root },
    );
    const summary = await whileBusy(user, 350, () => toTheEnd(session, session.solve));

    expect([summary.reason, summary.verified]).toEqual([undefined, true]);
    const committed = (path) => git(root, "show", `${summary.branch}:${path}`).replace(/\s/g, "");
    expect([committed(CODE), committed(TESTS)]).toEqual(
      [SOLUTION, suite(...CASES)].map((text) => text.replace(/\s/g, "")),
    );
  });

  it("a task loses nothing, and commits its own work alone", async () => {
    choose();
    const root = shopWithUsersFiles();
    const user = await busyUser(root, seed, 24);
    const slow = bash("sleep 0.5; node --test > /dev/null; true");
    const session = await pair(
      ({ role }) =>
        ({ Driver: addsSumTest(NODE, slow), Navigator: navigator([slow, sums(NODE), slow]) })[role] ?? {
          text: "No findings.",
        },
      { root },
    );
    const start = async () => task(planOf("total sums the prices"), await session.sessionOptions());
    const summary = await whileBusy(user, 200, () => toTheEnd(session, start));

    expect([summary.reason, summary.status]).toEqual([undefined, "solved"]);
    expect(git(root, "log", "--name-only", "--format=", "--grep=^Criterion: ", summary.branch)).toBe(
      `${cart}\n${cartTests}`,
    );
  });

  it("the enforcer loses nothing, through a lock, a gate and a rollback", async () => {
    const root = shopWithUsersFiles();
    const user = await busyUser(root, seed, 24);
    const project = new Project(root);
    const guard = new CallGuard(project);
    async function shell(command) {
      await guard.before({ id: command, tool: "bash", command }, undefined);
      await execa("bash", ["-c", command], { cwd: root, reject: false });
      await guard.after(command, false);
    }
    await jumpTo(project, "red");
    await whileBusy(user, 120, async () => {
      await shell(`echo broken > ${cart}; sleep 0.4`);
      expect(readText(root, cart)).toBe(NODE.cart);
      const test = oldTests(NODE) + NODE.test("sums", "total([1, 2])", 3);
      // The user's stash may take the agent's test away, and the agent then writes it again.
      while (project.state.phase === "red") {
        await guard.before({ id: "write", tool: "write", path: join(root, cartTests) }, undefined);
        writeFiles(root, { [cartTests]: test });
        await guard.after("write", false);
        await advance(project, undefined, () => {}).catch((error) => expect(String(error)).toContain("Still in RED"));
      }
      await shell(`echo '// more' >> ${cart}; echo > src/new.js; sleep 0.4; node --test`);
      await rollBack(project);
    });
    expect([readText(root, cart), readText(root, "src/new.js")]).toEqual([NODE.cart, undefined]);
  });
});
