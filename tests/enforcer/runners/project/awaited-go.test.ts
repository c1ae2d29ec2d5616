import { join } from "node:path";
import { expect, it } from "vitest";
import { awaitedByGo } from "../../../../enforcer/runners/project/awaited/go.ts";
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
