import { join } from "node:path";
import { expect, it } from "vitest";
import { check } from "../../api/problems.ts";
import { coach } from "../../api/sessions.ts";
import { git, PACKAGE_ROOT, writeFiles } from "../support/folders.ts";
import { ORACLE, write } from "../support/gaps.ts";
import { pair } from "../support/pair.ts";

const SLUG = "mice-in-the-pantry";

async function startAndQuit(session, source = session.problemFile) {
  return coach(source, { ...(await session.sessionOptions()), learner: { ask: async () => undefined } });
}

it("coaches a problem of the track without the Verifier, and keeps its material out of the workspace", async () => {
  const session = await pair();
  const { dir } = await startAndQuit(session, SLUG);
  expect(session.eventsOf("oracle")).toMatchObject([{ depth: "full" }]);
  expect(session.prompts("Verifier")).toEqual([]);
  expect(session.read(`${dir}/${SLUG}.ts`)).toContain("Not implemented");
  expect(session.read(`${dir}/${SLUG}.oracle.ts`)).toBeUndefined();
  expect(session.read(`${dir}/README.md`)).not.toContain("binary search");
});

it("reviews with the committed oracle, and asks the Verifier only when that is unsound", async () => {
  const session = await pair();
  await session.solve();
  const committed = session.read(ORACLE);
  git(session.root, "switch", "-q", "main");
  expect(await startAndQuit(session)).toMatchObject({ dir: "reviews/7001-widest-gap/1" });
  expect(session.eventsOf("oracle").at(-1).source).toBe(committed);
  expect(session.prompts("Verifier")).toHaveLength(1);

  const other = await pair(() => ({ calls: [write("reviews/7001-widest-gap/1/widest-gap.oracle.ts", committed)] }));
  const readme = ORACLE.replace(/[^/]+$/, "README.md");
  writeFiles(other.root, {
    [readme]: git(session.root, "show", `tdd/7001-widest-gap:${readme}`),
    [ORACLE]: "export const solve = () => -1;\n",
  });
  git(other.root, "add", "-A");
  git(other.root, "commit", "-qm", "attempt");
  expect(await startAndQuit(other)).toMatchObject({ dir: "reviews/7001-widest-gap/1" });
  expect(other.prompts("Verifier")).toHaveLength(1);
  expect(other.eventsOf("oracle")).toMatchObject([{ source: committed }]);
});

it("checks a solution with the track's oracle", async () => {
  expect(await check(SLUG, join(PACKAGE_ROOT, "track", SLUG, "solution.ts"))).toMatchObject({ verified: true });
});
