// Tries a suite on many mutants in one program.
import type { TestCase, TestRun } from "../../enforcer/runners/result.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import { survivorsBy } from "../common/survivors.ts";
import type { Language, TestTarget } from "../language.ts";
import { proxied, versionPath } from "./proxy.ts";

/** A mutant that does not compile, or fails as it loads, spoils the program. It counts as failed, and the rest run again. */
async function runWithoutBroken({ run, test }: TestTarget, given: Record<string, string>): Promise<TestRun> {
  const overlay = { ...given };
  const versions = Object.keys(overlay).map((_, version) => versionPath(test.path, version));
  const failed: TestCase[] = [];
  for (;;) {
    const result = await run(overlay);
    const broken = result.errors.map(({ file }) => versions.indexOf(file)).filter((version) => version > 0);
    const isNew = (version: number): boolean => !failed.some(({ name }) => name === String(version));
    if (!broken.some(isNew)) return { ...result, tests: [...result.tests, ...failed] };
    for (const version of broken) {
      overlay[versionPath(test.path, version)] = `namespace version${version} = version0;\n`;
      failed.push({ file: test.path, name: String(version), status: "failed" });
    }
  }
}

export function survivorsWith(parse: Parse): Language["survivors"] {
  const beforeVersion = (version: number): string => `static int tddPairVersion${version} = tdd_pair::addVersion();`;
  const survivors = survivorsBy((sources, target) => proxied(parse, target, { sources, beforeVersion }));
  return (mutants, target) => survivors(mutants, { ...target, run: (overlay) => runWithoutBroken(target, overlay) });
}
