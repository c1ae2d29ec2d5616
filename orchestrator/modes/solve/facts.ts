import { ownName } from "../../../enforcer/runners/summary.ts";
import { duration } from "../../../enforcer/text.ts";
import { type Role, titleOf } from "../../../roles/card.ts";
import { render } from "../../../templates/render.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { countCycles } from "../../engine/summary.ts";
import { describeGrowth, describeMutation } from "../../exercise/judge/verification.ts";
import type { Suspicion } from "../../exercise/session/events.ts";
import { describeClaim } from "../../exercise/session/examples.ts";
import { describeVerification } from "../../exercise/session/state.ts";
import type { Facts, SolveState } from "./state.ts";

export const FACTS_HEADING = "Session Facts";

function describeTimes({ milliseconds }: Facts): string {
  const spent = Object.entries(milliseconds);
  const total = spent.reduce((sum, [, time]) => sum + time, 0);
  const parts = spent.map(
    ([name, time]) => `${name === "between turns" ? name : titleOf(name as Role)} ${duration(time)}`,
  );
  return `${duration(total)} (${parts.join(", ")})`;
}

const OUTCOMES: Record<NonNullable<Suspicion["outcome"]> | "open", string> = {
  open: "open",
  invalid: "not run, since it does not fit the statement",
  passes: "the code gives that answer",
  fixed: "it held, and the code was fixed",
  overruled: "the oracle gives another answer",
  declined: "nothing could check it, and the Driver disagreed",
};

/** The post-mortem's section that no model writes. */
export function factsSection(state: SolveState): string {
  const { facts, problem, fix, faults, wrapUp } = state;
  const score = wrapUp.mutation?.score;
  return render("post-mortem-facts", {
    heading: FACTS_HEADING,
    date: state.start.at.slice(0, 10),
    verification: plainText(describeVerification(state)),
    fix: fix ? plainText(describeClaim(problem, fix.claim)) : false,
    growth: wrapUp.growth ? plainText(describeGrowth(wrapUp.growth)) : false,
    mutation: score ? plainText(describeMutation(score)) : false,
    suspicions: faults.suspicions.map(({ claim, outcome }) =>
      plainText(`${describeClaim(problem, claim)}: ${OUTCOMES[outcome ?? "open"]}`),
    ),
    reworks: facts.reworks,
    rewrittenOracles: facts.rewrittenOracles,
    counterexamples: facts.counterexamples,
    counts: countCycles(state),
    time: describeTimes(facts),
    models: plainText(facts.models.join(", ")),
    disputes: facts.disputes,
    blocked: state.blocked,
    rejections: facts.rejections.map(({ role, cause }) => plainText(`${titleOf(role)}: ${cause.slice(0, 200)}`)),
    cycles: state.cycles.map(({ number, confirming, test }) => ({
      number,
      kind: confirming ? "confirming" : "red-green",
      test: plainText(ownName(test.name)),
    })),
  });
}
