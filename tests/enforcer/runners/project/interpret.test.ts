import { expect, it } from "vitest";
import { testsOf } from "../../../../enforcer/runners/project/interpret.ts";

it("keeps the line of a bare JUnit assertion", () => {
  const text =
    "java.lang.AssertionError\n\tat org.junit.Assert.fail(Assert.java:86)\n\tat CartTest.adds(CartTest.java:12)\n";
  const tests = [{ file: "CartTest.java", name: "adds", status: "failed", text }];

  expect(testsOf({ cwd: "/shop", tests }, "/shop")[0].failure.message).toBe(
    "java.lang.AssertionError\n\tat CartTest.adds(CartTest.java:12)",
  );
});
