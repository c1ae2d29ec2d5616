import { describe, expect, it } from "vitest";
import { SnapshotStore } from "../../../../enforcer/snapshots/store.ts";
import { CASES, CODE, code, FIRST_GAP, green, red, STEPS, suite, TESTS, test, write } from "../../../support/gaps.ts";
import { pair, turns } from "../../../support/pair.ts";

const oneCycle = { settings: { limits: { cycles: 1 } } };
const claimsGreen = (...files: string[]) => ({ calls: files.map((file) => write(CODE, file)), text: green() });
const dispute = { text: green({ "All tests passing": "NO", "Next step": "DISPUTE — the gap is miscounted" }) };
const noOracle = [{ text: "No idea." }, { text: "No idea." }, { text: "No idea." }];
const wrongTest = { calls: [write(TESTS, suite(["miscounted", [2, 5], 4]))], text: red() };

describe("the GREEN gate", () => {
  it("refutes each false green, and commits none", async () => {
    const Navigator = [
      claimsGreen(code("return 31337;")),
      claimsGreen(code("return 31337 +;")),
      claimsGreen(code("for (;;) void 31337;")),
      claimsGreen(code("process.exit(0); // 31337")),
      claimsGreen(STEPS[0].replace("export ", "// 31337\n")),
      claimsGreen(code("Promise.reject(new Error('31337'));\n  return 0;")),
      { calls: [write(TESTS, suite(["31337", [], 0]))], text: green({ "Next step": "DONE" }) },
    ];
    const session = await pair(turns({ Navigator }), {
      settings: { limits: { cycles: 1, retries: 7, testSeconds: 3 } },
    });
    await session.solve();

    expect(session.faults()).toEqual(
      Navigator.map(() => expect.stringContaining("it says that all tests pass, and they do not")),
    );
    expect(session.prompts("Navigator")[1]).toMatch(/return 31337;[\s\S]*expected 31337 to be/);
    expect(session.subjects()).toContain("test: cycle 1 (Green)");
    expect(session.history()).not.toContain("31337");
  });

  it("refuses a solution that imports the test runner or the oracle", async () => {
    const rigged = "import { expect } from 'vitest';\nexpect.extend({ toBe: () => ({ pass: true }) });\n";
    const Navigator = [
      claimsGreen(rigged + code("return 31337;")),
      claimsGreen("export { solve as widestGap } from './widest-gap.oracle'; // 31337\n"),
    ];
    const session = await pair(turns({ Navigator }), oneCycle);
    await session.solve();

    expect(session.faults()).toEqual([
      expect.stringContaining('import of "vitest"'),
      expect.stringContaining('import of "./widest-gap.oracle"'),
    ]);
    expect(session.subjects()).toContain("test: cycle 1 (Green)");
    expect(session.history()).not.toContain("31337");
  });

  it("keeps green code while it asks for a true HANDOFF", async () => {
    const Navigator = [
      { calls: [write(CODE, STEPS[0])], text: green({ "All tests passing": "NO" }) },
      { text: green() },
    ];
    const session = await pair(turns({ Navigator }), oneCycle);
    await session.solve();

    expect(session.faults()).toEqual([expect.stringContaining("all of them pass")]);
    expect(session.history()).toContain("return 0;");
  });

  it("gives a role the results of run_tests after its write in the same reply", async () => {
    const session = await pair(
      turns({ Navigator: [{ calls: [write(CODE, STEPS[0]), ["run_tests", {}]], text: "Checking." }] }),
      oneCycle,
    );
    await session.solve();

    expect(session.model.requests.find(({ toolResults }) => toolResults.length > 0).toolResults[1]).toContain(
      "1 passed, 0 failed",
    );
  });
});

describe("the REFACTOR gate", () => {
  const asksToTidy = { calls: [write(CODE, STEPS[0])], text: green({ "Next step": "REFACTOR" }) };

  it("commits a refactoring that stays green", async () => {
    const session = await pair(turns({ Navigator: [asksToTidy, claimsGreen(FIRST_GAP)] }), oneCycle);
    await session.solve();

    expect(session.read(CODE)).toBe(FIRST_GAP);
    expect(session.subjects()).toEqual(["start", "test: cycle 1 (Green)"]);
  });

  it.each([
    ["in a turn of its own", [asksToTidy, claimsGreen(code("return 31337;"))]],
    ["in the turn that went green", [claimsGreen(STEPS[0], code("return 31337;"))]],
  ])("undoes one that breaks a test %s, and keeps it recoverable", async (_when, Navigator) => {
    const session = await pair(turns({ Navigator }), oneCycle);
    await session.solve();

    expect(session.read(CODE)).toBe(STEPS[0]);
    expect(session.faults()).toEqual([]);
    expect(session.history()).not.toContain("31337");
    const store = await SnapshotStore.open(session.root);
    await store.recover((await store.recoveryPoints())[0].id);
    expect(session.read(CODE)).toContain("31337");
  });
});

describe("disputes", () => {
  it("are settled by the statement's examples", async () => {
    const session = await pair(turns({ Navigator: [dispute] }), oneCycle);
    await session.solve();

    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: false, by: "examples" }]);
    expect(session.prompts("Navigator")[1]).toContain("the statement itself says that widestGap([4]) is 0");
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

  it.each([
    ["says so", { text: red({ "Next step": "WITHDRAW — I counted posts" }) }],
    ["rewrites the test", { calls: [write(TESTS, suite(CASES[0]))], text: red() }],
  ])("go to the Driver without an oracle, and the test is rolled back when it %s", async (_how, review) => {
    const session = await pair(
      turns({ Verifier: noOracle, Driver: [wrongTest, review], Navigator: [dispute] }),
      oneCycle,
    );
    await session.solve();

    expect(session.prompts("Driver")[1]).toContain("the gap is miscounted");
    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: true, by: "driver" }]);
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
