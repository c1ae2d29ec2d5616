import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { resume } from "../../../../api/sessions.ts";
import { RULES_FILE } from "../../../../enforcer/rules/location.ts";
import { repository, writeFiles } from "../../../support/folders.ts";
import { latestJournal } from "../../../support/journals.ts";
import { addsSumTest, bash, NODE, navigator, oldTests, sums, taskPair, write } from "./shop.ts";

const SLOW = { timeout: 120_000 };
const FILES = { ...NODE.files, [NODE.paths.cart]: NODE.cart, [NODE.paths.cartTests]: oldTests(NODE) };
const noticesIn = (root) =>
  latestJournal(root)?.entries.flatMap((entry) =>
    entry.type === "notice" && /rules/.test(entry.text) ? entry.text : [],
  );

it("keeps the detected rules for the whole task, whatever a role writes, and saves no file", SLOW, async () => {
  const root = repository(FILES);
  const session = await taskPair(root, {
    Driver: [addsSumTest(NODE, write(RULES_FILE, "{}"), bash(`mkdir -p .pi/tdd; echo {} > ${RULES_FILE}`))],
    Navigator: [{ status: 401 }, navigator([sums(NODE)])],
  });
  expect(await session.build("total sums the prices")).toMatchObject({ status: "stopped", modelFault: "refused-key" });
  writeFiles(root, {
    "package.json": JSON.stringify({
      type: "module",
      scripts: { test: "node --test" },
      ava: { files: ["src/cart.js"] },
    }),
  });

  expect(await resume(await session.sessionOptions())).toMatchObject({ status: "solved" });
  expect(existsSync(join(root, RULES_FILE))).toBe(false);
  expect(noticesIn(root)).toEqual([expect.stringMatching(/detected from package.json.*`npm test`.*tdd-pair init/)]);
});

it("says at its start that a glob matches nothing", SLOW, async () => {
  const rules = { blockedInRed: ["src"], blockedInGreen: ["tests/**"], testCommands: "node --test" };
  const root = repository({ ...FILES, [RULES_FILE]: JSON.stringify(rules) });
  await (await taskPair(root, {})).build("total sums the prices");
  expect(noticesIn(root)).toEqual([expect.stringContaining('Did you mean "src/**"?')]);
});
