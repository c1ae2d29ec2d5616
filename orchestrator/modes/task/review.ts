import { git } from "../../../enforcer/git/client.ts";
import { shorten } from "../../../enforcer/text.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import { Stop } from "../../engine/limits.ts";
import { PLAIN_DIFF } from "../../engine/pair/commit.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { checkCycleLimit, redEvent } from "../../engine/pair/red.ts";
import { undoEdit } from "../../engine/pair/undo.ts";
import { rejection } from "../../engine/rejection.ts";
import { takeTurn } from "../../engine/turn.ts";
import type { ProjectTests } from "./project-tests.ts";

const DIFF_CHARACTERS = 60_000;
const REMARK_CHARACTERS = 2000;

async function instructionFor({ session, state }: ProjectTests): Promise<string> {
  const range = `${state.firstCommit}^..HEAD`;
  const diff = await git(session.root, [
    "-c",
    "core.quotePath=false",
    "diff",
    "--relative",
    "--stat",
    "--patch",
    ...PLAIN_DIFF,
    range,
    "--",
  ]);
  return render("task/review", {
    range,
    diff: fence(shorten(diff, DIFF_CHARACTERS), "diff"),
    changedTests: state.changedTests,
    withdrawal: state.withdrawal ?? false,
  }).trimEnd();
}

/** The Reviewer reads the request and the diff. A failing test that it writes opens a cycle, and anything else it writes is undone. */
export async function reviewStep(tests: ProjectTests, pairing: Pairing): Promise<void> {
  const { session } = tests;
  const { journal, settings } = session;
  if (tests.state.reopenings > settings.limits.retries) {
    const cause = `the Reviewer has found a fault ${tests.state.reopenings} times in a row`;
    throw new Stop(`The limit "retries" is reached: ${cause}.`, "retries");
  }
  const turn = await takeTurn(session, pairing, {
    role: "reviewer",
    instruction: await instructionFor(tests),
    onDisk: true,
  });
  const base = tests.state.base as string;
  const remarks = shorten(turn.prose, REMARK_CHARACTERS);
  const verdict = await pairing.judgeRed(base);
  if (verdict.kind === "test" && !verdict.confirming) {
    checkCycleLimit(session);
    return verdict.lock?.(redEvent(verdict, "red", remarks && `The Reviewer says: ${remarks}`));
  }
  await undoEdit(session, "reviewer", pairing.scope("tests"), base, "it shows no fault");
  const isUnfinished = turn.reachedLimit !== undefined || (verdict.kind === "no-test" && !remarks);
  const findings =
    verdict.kind === "refused" ? verdict.findings : isUnfinished ? [{ code: "no-review", data: {} }] : [];
  if (findings.length > 0)
    return journal.record({ ...rejection("reviewer", findings, pairing.wording), rolledBack: true });
  journal.record({
    type: "review-passed",
    remarks:
      verdict.kind === "test" ? `${remarks} (The tests that it wrote passed, and were left out.)`.trim() : remarks,
  });
}
