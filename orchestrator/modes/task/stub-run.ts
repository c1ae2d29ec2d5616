import { basename, extname } from "node:path";
import { readIfThere } from "../../../enforcer/disk.ts";
import { newErrors, newFailures } from "../../../enforcer/gates/compare.ts";
import type { StubEvidence } from "../../../enforcer/gates/red.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestCase } from "../../../enforcer/runners/result.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import { stubOfSource } from "../../../enforcer/source/stub.ts";
import { descendants } from "../../../enforcer/source/syntax-tree.ts";
import type { WrittenTest } from "../../../enforcer/source/tests.ts";
import type { ProjectTests } from "./project-tests.ts";

/** The names that a test uses in its code, as opposed to its title and its strings. */
function namesUsedBy({ node, title }: WrittenTest): Set<string> {
  return new Set(
    descendants(node).flatMap((part) => (part === title || part.type.includes("string") ? [] : part.value)),
  );
}

/** Runs the tests in a copy of the project whose functions all throw, unless the test's text settles the matter. */
export async function stubEvidence(
  tests: ProjectTests,
  test: WrittenTest,
  added: TestCase[],
  select?: string[],
): Promise<StubEvidence> {
  const { session, rules } = tests;
  const baseline = tests.baseline();
  const [isSource, isTest] = [phaseLock(rules, "red"), phaseLock(rules, "green")];
  const used = namesUsedBy(test);
  const overlay: Record<string, string> = {};
  let names: StubEvidence["names"] = "nothing";
  for (const [path, { kind }] of (await session.workspace.store.look()).files) {
    const isRead = kind === "file" && dialectOf(path) && (isSource(path) || isTest(path));
    const stub = isRead ? await stubOfSource(path, readIfThere(session.root, path) ?? "") : undefined;
    const uses = (declared: string[] = []): boolean => declared.some((name) => used.has(name));
    const readsFile = extname(path) !== "" && test.node.text.includes(basename(path));
    if (!isTest(path) && (readsFile || uses(stub?.values))) names = "values";
    // A helper among the tests may call the source.
    else if (names === "nothing" && (uses(stub?.functions) || uses(stub?.values))) names = "functions";
    if (stub && !isTest(path)) overlay[path] = stub.source;
  }
  // With no per-test results, a failure could not be traced to this test.
  if (names === "values" || added.length === 0) return { added, names, stubWasUsed: false };
  const onStub = await tests.runner.run({ select, overlay, signal: session.signal });
  const stubWasUsed = newFailures(baseline, onStub).length + newErrors(baseline, onStub).length > 0;
  return { added, onStub, stubWasUsed, names };
}
