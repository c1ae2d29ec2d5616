import type { TestRun } from "../../../enforcer/runners/result.ts";
import { countTests } from "../../../enforcer/runners/summary.ts";
import type { DriverHandoff, NavigatorHandoff } from "../../../roles/replies/blocks.ts";

/** What the orchestrator saw for itself in a turn. */
export interface Evidence {
  cycle: number;
  /** The files in which the role's work may lie. */
  files: string[];
  run: TestRun;
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Whether quoted test output says that the run failed or passed. Prose about what is expected says neither. */
function outcomeClaimed(output = ""): "fail" | "pass" | undefined {
  if (/^\W*fail(ed|s|ing)?\b|(?<!\d)[1-9]\d* (tests? )?fail/i.test(output)) return "fail";
  return /^\W*(pass(ed|es|ing)?\b|all\b.{0,20}\bpass)/i.test(output) ? "pass" : undefined;
}

function commonContradiction(cycle: number | undefined, file: string | undefined, seen: Evidence): string | undefined {
  if (cycle !== undefined && cycle !== seen.cycle) return `it gives cycle ${cycle}, and this is cycle ${seen.cycle}`;
  const named = (path: string): boolean => file?.includes(path.slice(path.lastIndexOf("/") + 1)) ?? true;
  if (seen.files.length > 0 && !seen.files.some(named)) {
    return `it names the file ${file}, and the work is in ${seen.files.join(", ")}`;
  }
  return undefined;
}

function refuted(contradiction: string | undefined): string | undefined {
  return contradiction && `The HANDOFF is refuted: ${contradiction}.`;
}

/**
 * A Driver that expects a failure and gets a confirming test is corrected and not rejected:
 * it wrote the block before the test ran, and such cycles must not stall the loop.
 */
export function refuteDriver(handoff: DriverHandoff, seen: Evidence & { newTest: string }): string | undefined {
  const claimed = comparable(handoff.newTest ?? "");
  const ownName = comparable(seen.newTest.split(" > ").at(-1) ?? "");
  if (!comparable(seen.newTest).includes(claimed) && !claimed.includes(ownName)) {
    return refuted(`it names the test "${handoff.newTest}", and the new test is "${seen.newTest}"`);
  }
  if (outcomeClaimed(handoff.testOutput) === "pass" && countTests(seen.run).failed > 0) {
    return refuted("it says that the tests pass, and the new one fails");
  }
  return refuted(commonContradiction(handoff.cycle, handoff.testFile, seen));
}

/** `green` is the gate's verdict on the run. */
export function refuteNavigator(handoff: NavigatorHandoff, seen: Evidence & { green: boolean }): string | undefined {
  const output = outcomeClaimed(handoff.testOutput);
  if (!seen.green && (handoff.allPassing === true || output === "pass")) {
    return refuted("it says that all tests pass, and they do not");
  }
  if (seen.green && countTests(seen.run).failed === 0 && (handoff.allPassing === false || output === "fail")) {
    return refuted("it says that a test fails, and all of them pass");
  }
  return refuted(commonContradiction(handoff.cycle, handoff.implementationFile, seen));
}
