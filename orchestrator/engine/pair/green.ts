import { type Finding, word } from "../../../enforcer/gates/finding.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { countTests, describeCounts, testId } from "../../../enforcer/runners/summary.ts";
import { firstLine } from "../../../enforcer/text.ts";
import { NAVIGATOR_BLOCK, renderBlock } from "../../../roles/replies/blocks.ts";
import { type Handoff, nextStepOf } from "../../../roles/replies/reply.ts";
import { rejection, unlessWorkKept } from "../rejection.ts";
import type { Session } from "../session.ts";
import type { Cycle, State } from "../state.ts";
import { type Turn, takeTurn } from "../turn.ts";
import { checkHandoff, stopIfBlocked, workKept } from "./claims.ts";
import { withdrawTest } from "./dispute.ts";
import type { Pairing } from "./pairing.ts";
import { undoEdit } from "./undo.ts";

const EARLIER_VERSIONS_TRIED = 3;
const NO_REASON = "no reason given";
const BROKE_A_TEST = "a refactoring that broke a test";

/** A stub throws before a test reaches its own typo, so some typos show only once there is code. */
function typoIn(run: TestRun, { test }: Cycle): string | undefined {
  const failure = run.tests.find((result) => testId(result) === testId(test))?.failure;
  return failure?.typo ? firstLine(failure.message) : undefined;
}

/** When a turn was green and then broke a test by tidying, goes back to the green code. */
async function findGreenVersion(
  { workspace }: Session,
  pairing: Pairing,
  { versions }: Turn,
): Promise<TestRun | undefined> {
  const { allows } = pairing.scope("implementation");
  const earlier = versions.slice(0, -1).reverse().slice(0, EARLIER_VERSIONS_TRIED);
  for (const version of earlier) {
    await workspace.restore(version, allows, BROKE_A_TEST);
    const { run, findings } = await pairing.judgeGreen();
    if (findings.length === 0) return run;
  }
  const last = versions.at(-1);
  if (last && earlier.length > 0) await workspace.restore(last, allows, "an earlier attempt at GREEN");
  return undefined;
}

async function acceptGreen(
  { journal, workspace }: Session,
  handoff: Handoff,
  run: TestRun,
  files: string[],
): Promise<void> {
  const { next, summary, approach = "", refactored = "NO" } = handoff;
  const block = renderBlock(NAVIGATOR_BLOCK, {
    phase: "GREEN",
    cycle: journal.state.cycle?.number,
    file: files.join(", "),
    summary,
    approach: approach || undefined,
    testOutput: `PASS: ${describeCounts(run)}`,
    allPassing: true,
    refactored,
    nextStep: nextStepOf(handoff, "ready for next test"),
  });
  const snapshot = await workspace.checkpoint("green");
  journal.record({
    type: "green",
    snapshot,
    handoff: block,
    approach,
    next: next === "done" || next === "refactor" ? next : "red",
  });
}

function askForCode({ cycle, rejections }: State, pairing: Pairing): string {
  const task = pairing.askForCode();
  // A rejection shows a later run.
  return rejections.navigator?.at(-1)?.evidence || cycle?.kind ? task : `${task}\n\n${cycle?.evidence}\n`;
}

/** The Navigator makes the locked test pass, or disputes it. */
export async function greenStep(session: Session, pairing: Pairing): Promise<void> {
  const { journal, workspace } = session;
  const cycle = journal.state.cycle as Cycle;
  const instruction = `This is cycle ${cycle.number}. ${unlessWorkKept(journal.state, "navigator", askForCode(journal.state, pairing))}`;
  const turn = await takeTurn(session, pairing, { role: "navigator", instruction, onDisk: true });
  const { handoff } = turn;
  const reject = (...findings: Finding[]): void => journal.record(rejection("navigator", findings, pairing.wording));

  stopIfBlocked(session, "navigator", handoff);
  if (handoff?.next === "dispute") return journal.record({ type: "disputed", reason: handoff.reason ?? NO_REASON });

  const { run, findings } = await pairing.judgeGreen();
  const typo = typoIn(run, cycle);
  if (typo) return withdrawTest(session, pairing, { by: "runner", reason: `it has a fault of its own (${typo}).` });

  const earlierRun =
    findings.length > 0 && pairing.hasWholeVersions ? await findGreenVersion(session, pairing, turn) : undefined;
  const isGreen = findings.length === 0 || earlierRun !== undefined;
  const changes = await workspace.store.changes(journal.state.base as string, turn.versions.at(-1) as string);
  const files = changes.map(({ path }) => path).filter(pairing.scope("implementation").allows);
  const untrue = isGreen ? (countTests(run).failed === 0 ? "fail" : undefined) : "pass";
  const refuted = checkHandoff(turn, { cycle: cycle.number, files, untrue });
  if (!isGreen) return handoff || turn.reachedLimit ? reject(...refuted, ...findings) : reject(...findings, ...refuted);
  if (!handoff || refuted.length > 0) return reject(...refuted, workKept(pairing, handoff));

  if (!earlierRun) return acceptGreen(session, handoff, run, files);
  journal.record({ type: "notice", text: "A refactoring broke a test and was undone. The green code stays." });
  return acceptGreen(session, { ...handoff, refactored: "NO — undone, since it broke a test" }, earlierRun, files);
}

/** A turn for tidying, or for speed when verification asks for it. Whatever is not green is undone. */
export async function refactorStep(session: Session, pairing: Pairing): Promise<void> {
  const { journal } = session;
  const task =
    journal.state.unmet.length > 0 ? "Deal with what the orchestrator has found." : "Tidy the implementation.";
  const instruction = `${task} Every test must still pass.`;
  const { handoff } = await takeTurn(session, pairing, { role: "navigator", instruction, onDisk: true });
  const { green, base } = journal.state;
  const { findings } = await pairing.judgeGreen();
  const kept = findings.length === 0;
  if (!kept)
    await undoEdit(session, "navigator", pairing.scope("implementation"), green ?? (base as string), BROKE_A_TEST);
  stopIfBlocked(session, "navigator", handoff);
  const objection =
    handoff?.next === "dispute" ? [{ type: "objected", reason: handoff.reason ?? NO_REASON } as const] : [];
  journal.record(...objection, { type: "refactored", kept, reason: word(findings, "log", pairing.wording) });
}
