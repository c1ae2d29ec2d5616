import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeRun } from "../../../enforcer/runners/summary.ts";
import {
  NAVIGATOR_BLOCK,
  type NavigatorHandoff,
  parseHandoff,
  renderHandoff,
  requestOf,
} from "../../../roles/replies/blocks.ts";
import type { Session, Task } from "../session.ts";
import type { Cycle } from "../state.ts";
import { pinSnapshot, restore, rollBack } from "../tree.ts";
import { type Turn, takeTurn } from "../turn.ts";
import { refuteNavigator } from "./claims.ts";
import { withdrawTest } from "./dispute.ts";

const EARLIER_VERSIONS_TRIED = 3;

/** A stub throws before a test reaches its own typo, so some typos show only once there is code. */
function typoIn(run: TestRun, { test }: Cycle): string | undefined {
  const failure = run.tests.find(({ file, name }) => file === test.file && name === test.name)?.failure;
  const isTypo =
    failure?.kind === "broken" &&
    /Invalid Chai property|is not defined|expect.* is not a function/.test(failure.message);
  return isTypo ? failure.message.split("\n")[0] : undefined;
}

/** When a turn was green and then broke a test by tidying, goes back to the green code. */
async function findGreenVersion(session: Session, task: Task, turn: Turn, cycle: Cycle): Promise<TestRun | undefined> {
  const { allows } = task.scope("implementation");
  const earlier = turn.versions.slice(0, -1).reverse().slice(0, EARLIER_VERSIONS_TRIED);
  for (const version of earlier) {
    await restore(session, version, "a refactoring that broke a test", allows);
    const run = await task.runTests();
    if (!task.greenFault(run, cycle.required)) return run;
  }
  const last = turn.versions.at(-1);
  if (last && earlier.length > 0) await restore(session, last, "an earlier attempt at GREEN", allows);
  return undefined;
}

async function acceptGreen(session: Session, handoff: NavigatorHandoff, run: TestRun, files: string[]): Promise<void> {
  const { kind } = requestOf(handoff);
  const completed: NavigatorHandoff = {
    ...handoff,
    phase: handoff.phase === "REFACTOR" ? "REFACTOR" : "GREEN",
    cycle: session.journal.state.cycle?.number,
    implementationFile: files.join(", "),
    testOutput: `PASS: ${describeRun(run).split("\n")[0]}`,
    allPassing: true,
    refactored: handoff.refactored ?? "NO",
  };
  session.journal.record({
    type: "green",
    snapshot: await pinSnapshot(session, "green"),
    handoff: renderHandoff(NAVIGATOR_BLOCK, completed),
    approach: handoff.approach ?? "",
    next: kind === "done" || kind === "refactor" ? kind : "red",
  });
}

/** The Navigator makes the locked test pass, or disputes it. */
export async function greenStep(session: Session, task: Task): Promise<void> {
  const { journal } = session;
  const cycle = journal.state.cycle as Cycle;
  const scope = task.scope("implementation");
  const instruction = `This is cycle ${cycle.number}. Make the new test pass, and keep the others passing. At RED:\n${cycle.evidence}\n`;
  const turn = await takeTurn(session, task, { role: "navigator", instruction, onDisk: true });
  const { handoff, fault } = parseHandoff(NAVIGATOR_BLOCK, turn.text);
  const reject = (...faults: (string | undefined)[]): void =>
    journal.record({ type: "rejected", role: "navigator", fault: faults.filter(Boolean).join("\n") });

  const request = handoff && requestOf(handoff);
  if (request?.kind === "dispute") return journal.record({ type: "disputed", reason: request.reason });

  const run = await task.runTests();
  const typo = typoIn(run, cycle);
  if (typo) return withdrawTest(session, task, { by: "runner", reason: `it has a fault of its own (${typo}).` });

  const notGreen = task.greenFault(run, cycle.required);
  const earlierRun = notGreen ? await findGreenVersion(session, task, turn, cycle) : undefined;
  const changes = await session.store.changes(journal.state.base as string, turn.versions.at(-1) as string);
  const files = changes.map(({ path }) => path).filter(scope.allows);
  const green = !notGreen || earlierRun !== undefined;
  const refutation = handoff && refuteNavigator(handoff, { cycle: cycle.number, files, run, green });
  if (!green) return reject(refutation, notGreen, fault);
  if (!handoff || refutation)
    return reject(fault ?? refutation, "The code is green and is kept: send only a correct HANDOFF block.");

  if (!earlierRun) return acceptGreen(session, handoff, run, files);
  journal.record({ type: "notice", text: "A refactoring broke a test and was undone. The green code stays." });
  return acceptGreen(session, { ...handoff, refactored: "NO — undone, since it broke a test" }, earlierRun, files);
}

/** A turn for tidying, or for speed when verification asks for it. Whatever is not green is undone. */
export async function refactorStep(session: Session, task: Task): Promise<void> {
  const { journal } = session;
  const instruction = "Refactor the implementation. Every test must still pass.";
  await takeTurn(session, task, { role: "navigator", instruction, onDisk: true });
  const { cycle, cycles, green, base } = journal.state;
  const notGreen = task.greenFault(await task.runTests(), (cycle ?? cycles.at(-1))?.required ?? []);
  if (notGreen) {
    await rollBack(
      session,
      green ?? (base as string),
      task.scope("implementation").allows,
      "a refactoring that broke a test",
    );
  }
  journal.record({ type: "refactored", kept: !notGreen, reason: notGreen ?? "" });
}
