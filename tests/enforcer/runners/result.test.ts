import { expect, it } from "vitest";
import { deserializeRun, serializeRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { folder } from "../../support/folders.ts";

it("opens a stored run that names classes with their files, and leaves other names alone", () => {
  const [java, kotlin] = ["a/src/test/java/shop/build/CartTest.java", "b/src/test/kotlin/all.kt"];
  const root = folder({
    [java]: 'package shop.build;\nclass CartTest { @Test @DisplayName("Is empty") void empty() {} class Full {} }',
    [kotlin]: "package shop\nclass TaxTest",
    "a/target/CartTest.java": "package shop.build;\nclass CartTest {}",
  });
  const tests = [
    ["shop.build.CartTest", "Is empty"],
    ["shop.build.CartTest$Full", "adds(int)[2]"],
    ["shop.TaxTest", "rounds up()"],
    ["spec.cart", "adds(1)"],
  ].map(([file, name]) => ({ file, name, status: "passed" }));
  const commands = [{ command: "mvn test", runner: "JUnit XML", invocations: [{ id: "", files: ["shop.TaxTest"] }] }];
  const run = deserializeRun(serializeRun({ outcome: "completed", tests, errors: [], output: "", commands }), root);
  expect(run.tests.map(testId)).toEqual([
    `${java} > CartTest > empty`,
    `${java} > CartTest > Full > adds > [2]`,
    `${kotlin} > TaxTest > rounds up`,
    "spec.cart > adds(1)",
  ]);
  expect(run.commands[0].invocations[0].files).toEqual([kotlin]);
  expect(deserializeRun(serializeRun(run), root)).toEqual(run);
});
