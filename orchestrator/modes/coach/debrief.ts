import { basename } from "node:path";
import { isSameCode } from "../../../languages/language.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Turn } from "../../engine/turn.ts";
import { note } from "../../exercise/learner/events.ts";
import { remarkOnPrints } from "../../exercise/learner/examples.ts";
import { attempt } from "../../exercise/wrap-up/optional.ts";
import type { WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import { consult, learnersOwn } from "./consult.ts";
import { factsOf } from "./debrief-facts.ts";
import { CATEGORIES, DECISIONS } from "./events.ts";
import { describeScore, SCORE_LABELS, scoresIn } from "./feedback.ts";
import { choiceIn } from "./fields.ts";
import { type Coaching, withoutOurTodos } from "./files.ts";
import { inventedQuotations, withoutInventions } from "./leaks.ts";
import { oneLine } from "./todos.ts";
import { type Assessment, applyGuardrails, guardrailOf, RECOMMENDATIONS, triggersOf } from "./triggers.ts";

const NOT_GIVEN = "Not given.";
const MOST_LINES = 120;
const PARTS = ["strengths", "improvement", "evidence"];
const LABELS: Record<string, string> = {
  ...SCORE_LABELS,
  ...Object.fromEntries(
    CATEGORIES.flatMap((category) => PARTS.map((part) => [`${category} ${part}`, `${category} ${part}`])),
  ),
  overview: "Overview",
  pattern: "Pattern",
  insight: "Key insight",
  related: "Related problems",
  recommendation: "Recommendation",
  decision: "Hiring decision",
  moveForward: "Move forward",
  confidence: "Confidence",
  summary: "Summary",
  strengths: "Strengths to build on",
  growth: "Areas for growth",
  nextSteps: "Next steps",
};
/** These say what could be done, so what they put in quotes need not be the learner's. */
const ADVICE = [
  "related",
  "nextSteps",
  "pattern",
  "insight",
  "growth",
  ...CATEGORIES.map((name) => `${name} improvement`),
];
const VERSIONS_SHOWN = 5;
const LEARNERS_VOICE = /\bI (learned|learnt|struggled|solved|implemented|wrote|got stuck)\b/;

function assessmentIn(fields: Record<string, string>): Assessment {
  const forward = choiceIn(["Yes", "No"], fields.moveForward);
  return {
    decision: choiceIn(DECISIONS, fields.decision),
    recommendation: choiceIn(RECOMMENDATIONS, fields.recommendation),
    moveForward: forward && forward === "Yes",
  };
}

/** The finished file shows none of the mistakes on the way to it. */
function earlierVersions(exercise: Coaching): string[] {
  const { language, state } = exercise;
  const versions = [...state.code, exercise.read("implementation")].map((code) => withoutOurTodos(exercise, code));
  return versions
    .filter((code, index) => !versions.slice(index + 1).some((later) => isSameCode(language, code, later)))
    .slice(-VERSIONS_SHOWN - 1, -1)
    .map((code) => fence(code, language.fence));
}

/** The model's fields, or none if it cannot be reached: the debrief's facts do not depend on it. */
async function judgement(exercise: Coaching, own: string[], facts: object): Promise<Record<string, string>> {
  const triggers = triggersOf(exercise.state);
  function faultIn({ fields }: Turn): string | undefined {
    const missing = Object.keys(LABELS)
      .filter((name) => !fields[name])
      .map((name) => LABELS[name]);
    const observed = Object.entries(fields)
      .flatMap(([name, value]) => (ADVICE.includes(name) ? [] : [value]))
      .join("\n");
    const [invented] = inventedQuotations(observed, own);
    if (missing.length > 0) return `These fields are missing: ${missing.join(", ")}.`;
    if (Object.keys(scoresIn(fields)).length < CATEGORIES.length) return "Scores are whole numbers from 1 to 5.";
    const given = assessmentIn(fields);
    if (!given.decision) return `The hiring decision is one of: ${DECISIONS.join(", ")}.`;
    if (applyGuardrails(given, triggers).decision !== given.decision)
      return `${guardrailOf(triggers)?.reason} Write the decision, and all that explains it, to fit.`;
    if (invented) return `The learner never wrote "${invented}". Quote only their code and words.`;
    return LEARNERS_VOICE.test(observed) ? "Write as the interviewer, never as the learner." : undefined;
  }
  const values = {
    ...facts,
    guardrail: guardrailOf(triggers)?.reason ?? false,
    versions: earlierVersions(exercise),
    categories: CATEGORIES,
    decisions: DECISIONS.join(" / "),
    recommendations: RECOMMENDATIONS.join(" / "),
  };
  const { value } = await attempt(exercise.session, () =>
    consult(exercise, { template: "debrief", values, fields: LABELS, lines: MOST_LINES, faultIn }),
  );
  return value?.turn.fields ?? {};
}

/** The interview debrief. The model supplies wording and scores; counts, times and guardrails come from the journal. */
export async function writeDebrief(exercise: Coaching): Promise<WriteUp> {
  const own = learnersOwn(exercise);
  const { state, session, layout } = exercise;
  const facts = factsOf(state, session.settings.limits.interviewMinutes);
  const fields = await judgement(exercise, own, facts);
  const given = assessmentIn(fields);
  const triggers = triggersOf(state);
  const guardrail = guardrailOf(triggers)?.reason;
  const { decision, recommendation, moveForward } = applyGuardrails(given, triggers);
  // These two argue for the model's own decision, so they go when that is overruled.
  const overruled = decision !== given.decision ? ["overview", "summary"] : [];
  const say = (name: string): string | undefined => {
    const text = oneLine(ADVICE.includes(name) ? (fields[name] ?? "") : withoutInventions(fields[name] ?? "", own));
    if (text === "" || LEARNERS_VOICE.test(text) || overruled.includes(name)) return undefined;
    return text
      .split(/(`[^`]+`)/)
      .map((part, index) => (index % 2 === 1 ? part : part.replace(/[<#]/g, "\\$&")))
      .join("");
  };
  const scores = scoresIn(fields);
  // A learner who gave up was never asked about it.
  if (state.gaveUp) delete scores["Complexity Analysis"];
  const reason = say("summary") ?? guardrail;
  const nextSteps = say("nextSteps");
  const gap = given.decision
    ? undefined
    : Object.keys(fields).length > 0
      ? "The model gave no usable hiring decision."
      : "The model gave no usable assessment, so the debrief holds the session's facts only.";
  const text = render("debrief", {
    ...facts,
    said: Object.fromEntries(Object.keys(LABELS).map((name) => [name, say(name) ?? NOT_GIVEN])),
    overview: say("overview") ?? false,
    reason: reason ?? NOT_GIVEN,
    categories: CATEGORIES.map((name) => ({
      name,
      score: describeScore(scores[name]),
      isComplexity: name === "Complexity Analysis",
      ...Object.fromEntries(PARTS.map((part) => [part, say(`${name} ${part}`) ?? NOT_GIVEN])),
    })),
    decision: decision ?? "Not given",
    recommendation: recommendation ?? "Not given",
    moveForward: moveForward === undefined ? "Not given" : moveForward ? "Yes" : "No",
    confidence: (overruled.length === 0 && choiceIn(["High", "Medium", "Low"], fields.confidence)) || "Not given",
    guardrail: guardrail ?? "None applied.",
    gap: gap ?? false,
  });
  const pattern = oneLine(fields.pattern ?? "").slice(0, 200) || undefined;
  const announcement = [
    `**Hiring decision: ${decision ?? "not given"}.** ${reason ?? ""}`.trim(),
    nextSteps && `**Next:** ${nextSteps}`,
    `The whole debrief is in \`${basename(layout.postMortem)}\`, beside your code.`,
  ];
  const said = { ...note(announcement.filter(Boolean).join("\n\n")), isMarkdown: true };
  const debrief = { type: "debrief", scores, pattern, decision, reason, nextSteps } as const;
  const remarks = [gap, await remarkOnPrints(exercise)].filter(Boolean).join(" ");
  return { text, gap: remarks || undefined, record: (written) => session.journal.record(debrief, said, written) };
}
