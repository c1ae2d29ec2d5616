import { describe, expect, it } from "vitest";
import { SnapshotStore } from "../../../../enforcer/snapshots/store.ts";
import { git } from "../../../support/folders.ts";
import {
  CASES,
  CODE,
  code,
  FIRST_GAP,
  green,
  red,
  SOLUTION,
  STEPS,
  suite,
  TESTS,
  test,
  write,
} from "../../../support/gaps.ts";
import { oneCycle, pair, turns } from "../../../support/pair.ts";

const claimsGreen = (...files: string[]) => ({ calls: files.map((file) => write(CODE, file)), text: green() });
const dispute = { text: green({ "All tests passing": "NO", "Next step": "DISPUTE — the gap is miscounted" }) };
const noOracle = [{ text: "No idea." }, { text: "No idea." }, { text: "No idea." }];
const wrongTest = { calls: [write(TESTS, suite(["miscounted", [2, 5], 4]))], text: red() };

describe("the GREEN gate", () => {
  it("refutes each false green, and commits none", async () => {
    const Navigator = [
      claimsGreen(code("return 31337;")),
      claimsGreen(code("return 31337 +;")),
      claimsGreen(code("process.exit(0); // 31337")),
      claimsGreen(STEPS[0].replace("export ", "// 31337\n")),
      claimsGreen(
        `import { expect } from 'vitest';\nexpect.extend({ toBe: () => ({ pass: true }) });\n${code("return 31337;")}`,
      ),
      claimsGreen(code("Promise.reject(new Error('31337'));\n  return 0;")),
      { calls: [write(TESTS, suite(["31337", [], 0]))], text: green({ "Next step": "DONE" }) },
    ];
    const session = await pair(turns({ Navigator }), {
      settings: { limits: { cycles: 1, retries: 7 } },
    });
    await session.solve();

    expect(session.faults()).toEqual(
      Navigator.map(() => expect.stringContaining("it says that all tests pass, and they do not")),
    );
    expect(session.prompts("Navigator")[1]).toMatch(/return 31337;[\s\S]*expected 31337 to be/);
    expect(session.faults()[4]).toContain('import of "vitest"');
    expect(session.subjects()).toContain("test: cycle 1 (Green)");
    expect(session.history()).not.toContain("31337");
  });

  it("keeps green code while it asks for a true HANDOFF, and runs run_tests after a write in the same reply", async () => {
    const Navigator = [
      {
        calls: [write(CODE, STEPS[0]), ["run_tests", {}], write(TESTS, "")],
        text: green({ "All tests passing": "NO" }),
      },
      { text: green() },
    ];
    const session = await pair(turns({ Navigator }), oneCycle);
    await session.solve();

    expect(session.faults()).toEqual([expect.stringContaining("all of them pass")]);
    expect(session.history()).toContain("return 0;");

    expect(session.model.requests.find(({ toolResults }) => toolResults.length > 0).toolResults[1]).toContain(
      "1 passed, 0 failed",
    );
  });
});

describe("the REFACTOR gate", () => {
  const asksToTidy = { calls: [write(CODE, STEPS[0])], text: green({ "Next step": "REFACTOR" }) };

  it("undoes one that breaks a test in a turn of its own, and commits one that stays green", async () => {
    const Navigator = [
      asksToTidy,
      claimsGreen(code("return 31337;")),
      { ...asksToTidy, calls: [write(CODE, FIRST_GAP)] },
      claimsGreen(SOLUTION),
    ];
    const session = await pair(turns({ Navigator }), { settings: { limits: { cycles: 2 } } });
    await session.solve();

    expect(git(session.root, "show", `HEAD~:${CODE}`)).toBe(STEPS[0].trim());
    expect([session.read(CODE), session.faults()]).toEqual([SOLUTION, []]);
    expect(session.subjects()).toEqual(["start", "test: cycle 1 (Green)", "test: cycle 2 (Green)"]);
    await expectRecoverable(session);
  });

  it("undoes one that breaks a test in the turn that went green", async () => {
    const session = await pair(turns({ Navigator: [claimsGreen(STEPS[0], code("return 31337;"))] }), oneCycle);
    await session.solve();

    expect([session.read(CODE), session.faults()]).toEqual([STEPS[0], []]);
    await expectRecoverable(session);
  });

  async function expectRecoverable(session) {
    expect(session.history()).not.toContain("31337");
    const store = await SnapshotStore.open(session.root);
    await store.recover((await store.recoveryPoints())[0].id);
    expect(session.read(CODE)).toContain("31337");
  }
});

describe("disputes", () => {
  it("are settled by the statement's examples, for the open test and no other whose name ends its name", async () => {
    const tests = (...cases) => ({ calls: [write(TESTS, suite(...cases))], text: red() });
    const earlier = ["posts", [], 0];
    const script = turns({
      Driver: [tests(earlier), tests(CASES[1], earlier)],
      Navigator: [undefined, dispute, { status: 400 }],
    });
    const session = await pair(script);
    await session.solve();

    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: false, by: "examples" }]);
    expect(session.prompts("Navigator")[2]).toContain("the statement itself says that widestGap([1,6]) is 5");
  });

  it("are settled by the oracle, against a value that the Driver insisted on", async () => {
    const session = await pair(
      turns({
        Driver: [wrongTest, wrongTest],
        Navigator: [{ ...dispute, calls: [write(CODE, code("return 31337;"))] }],
      }),
      oneCycle,
    );
    await session.solve();

    expect(session.faults()).toEqual([expect.stringContaining("brute force says that widestGap([2,5]) is 3")]);
    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: true, by: "oracle" }]);
    expect(session.prompts("Driver")[2]).toContain("Not implemented");
    expect(session.history()).not.toMatch(/miscounted|31337/);
  });

  it("go to the Driver without an oracle, and the test is rolled back when it says so or rewrites it", async () => {
    const withdraws = { calls: [["handoff", { next: "withdraw", reason: "I counted posts" }]] };
    const rewrites = { calls: [write(TESTS, suite(CASES[0]))], text: red() };
    const Driver = [wrongTest, withdraws, wrongTest, rewrites];
    const session = await pair(turns({ Verifier: noOracle, Driver, Navigator: [dispute, dispute] }), oneCycle);
    await session.solve();

    expect(session.prompts("Driver")[1]).toContain("the gap is miscounted");
    expect(session.eventsOf("ruled")).toMatchObject(Array(2).fill({ withdrawn: true, by: "driver" }));
    expect(session.subjects()).toContain("test: cycle 1 (Green)");
    expect(session.history()).not.toContain("miscounted");
  });

  it("are bounded", async () => {
    const keep = { text: red({ "Next step": "KEEP — it is right" }) };
    const script = turns({
      Verifier: noOracle,
      Driver: [wrongTest, keep, keep],
      Navigator: [dispute, dispute, dispute],
    });
    const session = await pair(script, { settings: { limits: { disputes: 2 } } });

    expect(await session.solve()).toMatchObject({ status: "stopped", limit: "disputes" });
    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: false }, { withdrawn: false }]);
  });

  it("are not needed for a typo that the stub's throw had hidden", async () => {
    const typo = { calls: [write(TESTS, suite(test(CASES[0]).replace("toBe", "toBee")))], text: red() };
    const session = await pair(turns({ Driver: [typo] }), oneCycle);
    await session.solve();

    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: true, by: "runner" }]);
    expect(session.history()).not.toContain("toBee");
  });
});
