// How a session ends when the learner gives up: their attempt is committed as it is, beside a worked solution.
import { wholeFile } from "../../../enforcer/git/commit.ts";
import { fence } from "../../../templates/fence.ts";
import { describePassed } from "../judge/verification.ts";
import { exampleResults, timeLimit } from "../session/oracle.ts";
import { GAVE_UP_MARK } from "../wrap-up/depth-mark.ts";
import { type WriteUp, writeOwnFile } from "../wrap-up/wrap-up.ts";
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
  /** Markdown, for a problem that comes with no solution. */
  workOut(): Promise<string>;
  writeUp(): Promise<WriteUp>;
}

/** Takes the next step after `gave-up`; the last records `closed`. */
export async function givenUpStep(exercise: Learning, { workOut, writeUp }: GivingUp): Promise<void> {
  const { session, layout, state, problem } = exercise;
  const { journal, root, workspace } = session;
  if (state.workedSolution === undefined) {
    const { solution, hints = [] } = state.material ?? {};
    const prepared = solution && (await checkWorked(exercise, solution)).text;
    // The second hint is the one that names the pattern and outlines it.
    const text = prepared ? [hints[1], prepared].filter(Boolean).join("\n\n") : await workOut();
    return journal.record({ type: "worked-solution", text });
  }
  if (!state.wrapUp.writeUp) {
    const { text, gap, record = (event) => journal.record(event) } = await writeUp();
    const whole = `${text.trimEnd()}\n\n## Worked Solution\n\n${state.workedSolution}\n\n${GAVE_UP_MARK}\n`;
    return record({ type: "written-up", text: whole, notes: gap ? [gap] : [] });
  }
  const own = { [layout.postMortem]: state.wrapUp.writeUp.text, [layout.oracle]: state.oracle.source };
  const paths = Object.entries(own).flatMap(([path, text]) => {
    if (text) writeOwnFile(exercise, path, text);
    return text ? path : [];
  });
  const files = [...paths, layout.implementation, layout.test].map((path) => wholeFile(root, path));
  await workspace.commit(`learn: unfinished attempt at ${problem.title}`, files);
  journal.record({
    type: "closed",
    reason: `You gave up. Your attempt is committed in ${layout.dir}, and the problem is due for review tomorrow.`,
  });
}
