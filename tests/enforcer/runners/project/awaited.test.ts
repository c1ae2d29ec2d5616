import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { awaitedByGo } from "../../../../enforcer/runners/project/awaited/go.ts";
import { awaitedByJavaScript } from "../../../../enforcer/runners/project/awaited/javascript.ts";
import { folder } from "../../../support/folders.ts";

it("awaits a method of the source's type, and not of a test helper's", () => {
  const root = folder({
    "cart.go": "package shop\ntype Cart struct{}\n",
    "common_test.go": "package shop\ntype cases []int\n",
  });
  const missingOn = (type) =>
    awaitedByGo({
      root,
      cwd: root,
      file: join(root, "cart_test.go"),
      text: `./cart_test.go:3:4: x.chek undefined (type ${type} has no field or method chek)`,
    });

  expect(missingOn("*Cart")).toEqual([join(root, "cart.go")]);
  expect(missingOn("cases")).toBeUndefined();
});

it("awaits a module of a package in the workspace, and not of an installed one", () => {
  const root = folder({ "packages/core/src/index.ts": "", "node_modules/other/index.js": "" });
  symlinkSync("../packages/core", join(root, "node_modules/core"));
  const missing = (specifier) =>
    awaitedByJavaScript({
      root,
      cwd: root,
      file: join(root, "packages/api/a.test.ts"),
      text: `Cannot find package '${specifier}'`,
    });

  expect(missing("core/tax")).toContain(join(root, "packages/core/src/tax.ts"));
  expect(missing("other/tax")).toEqual([]);
});
