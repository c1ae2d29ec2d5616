// How a session ends when the learner gives up: their attempt is committed as it is, beside a worked solution.

import { wholeFile } from "../../../enforcer/git/commit.ts";
import { languageTitle } from "../../../languages/names.ts";
import { fence } from "../../../templates/fence.ts";
import { describePassed } from "../judge/verification.ts";
import { TRACK_LANGUAGE } from "../problem/track.ts";
import { oracleToSave } from "../session/files.ts";
import { exampleResults, timeLimit } from "../session/oracle.ts";
import { GAVE_UP_MARK } from "../wrap-up/depth-mark.ts";
import { addSharedOracle, type WriteUp, writeOwnFile } from "../wrap-up/wrap-up.ts";
import type { Learning } from "./state.ts";

/** A solution as Markdown, with the checks that it has passed, or else the one that it fails. */
export async function checkWorked(exercise: Learning, code: string): Promise<{ text?: string; fault?: string }> {
  const { judge, state, language } = exercise;
  const oracle = state.oracle.source;
  const examples = await exampleResults(exercise, code);
  const wrong = examples.find(({ verdict }) => verdict === "wrong");
  if (wrong) return { fault: wrong.detail };
  const result = oracle ? await judge.verify(code, oracle, timeLimit(exercise)) : undefined;
  if (result?.status === "slow") return { fault: result.detail };
  if (result?.status === "wrong") return { fault: "It differs from an independent brute force." };
  const checks =
    result?.status === "passed"
      ? `It is verified: ${describePassed(result)}.`
      : "It is not verified beyond the statement's examples.";
  return { text: `${fence(code.trim(), language.fence)}\n\n${checks}` };
}

export interface GivingUp {
  /** Markdown, for a problem that comes with no solution in the session's language: one, or why there is none. */
  workOut(): Promise<{ text: string } | { whyNone: string }>;
  writeUp(): Promise<WriteUp>;
}

async function workedSolution(exercise: Learning, workOut: GivingUp["workOut"]): Promise<string> {
  const { material, language } = exercise.state;
  const { solution, hints = [] } = material ?? {};
  // The second hint is the one that names the pattern and outlines it.
  const outlined = (text: string): string => [hints[1], text].filter(Boolean).join("\n\n");
  const isOwn = language === TRACK_LANGUAGE;
  const prepared = solution && isOwn && (await checkWorked(exercise, solution)).text;
  if (prepared) return outlined(prepared);
  const worked = await workOut();
  if ("text" in worked) return worked.text;
  if (!solution || isOwn) return worked.whyNone;
  const label = `The prepared solution is in ${languageTitle(TRACK_LANGUAGE)}, and there is none in ${languageTitle(language)}. Its steps carry over.`;
  return outlined(`${label}\n\n${fence(solution.trim(), TRACK_LANGUAGE)}`);
}

/** Takes the next step after `gave-up`; the last records `closed`. */
export async function givenUpStep(exercise: Learning, { workOut, writeUp }: GivingUp): Promise<void> {
  const { session, layout, state, problem } = exercise;
  const { journal, root, workspace } = session;
  if (state.workedSolution === undefined)
    return journal.record({ type: "worked-solution", text: await workedSolution(exercise, workOut) });
  if (!state.wrapUp.writeUp) {
    const { text, gap, record = (event) => journal.record(event) } = await writeUp();
    const whole = `${text.trimEnd()}\n\n## Worked Solution\n\n${state.workedSolution}\n\n${GAVE_UP_MARK}\n`;
    return record({ type: "written-up", text: whole, notes: gap ? [gap] : [] });
  }
  const own = { [layout.postMortem]: state.wrapUp.writeUp.text, [layout.oracle]: oracleToSave(state) };
  const paths = Object.entries(own).flatMap(([path, text]) => {
    if (text) writeOwnFile(exercise, path, text);
    return text ? path : [];
  });
  const files = [...paths, ...(await addSharedOracle(exercise)), layout.implementation, layout.test].map((path) =>
    wholeFile(root, path),
  );
  await workspace.commit(`learn: unfinished attempt at ${problem.title}`, files);
  journal.record({
    type: "closed",
    reason: `You gave up. Your attempt is committed in ${layout.dir}, and the problem is due for review tomorrow.`,
  });
}
