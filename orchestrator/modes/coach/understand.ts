// A line that is no command goes to the Coach, which says in typed fields what it was.
import type { Reply } from "../../../roles/replies/reply.ts";
import { render } from "../../../templates/render.ts";
import type { Turn } from "../../engine/turn.ts";
import { allowance, consult, levelReached } from "./consult.ts";
import { type CoachEventOf, type HintLevel, INTENTS, type Intent, type Verdict } from "./events.ts";
import { choiceIn, numberIn } from "./fields.ts";
import type { Coaching } from "./files.ts";
import { coachSays } from "./respond.ts";
import { whyWithheld } from "./screening.ts";

export interface Prompt {
  text: string;
  /** What would answer it. All but a test get a verdict. */
  expects?: "test" | "checkpoint" | "explanation" | "follow-up";
  /** After a miss the Coach teaches the answer, and does not ask again. */
  teaches?: boolean;
}

type Understood = CoachEventOf<"understood">;

const LABELS = { intent: "Intent", verdict: "Verdict", args: "Arguments", todo: "TODO" };
const VERDICTS = ["right", "partly", "wrong"] as const;
const NEED_WORDS: Intent[] = ["question", "syntax", "remark"];
/** A field that does not apply is often filled in all the same. */
const NO_VALUE = /^\(?(none|n\/a|[-—]|)\)?\.?$/i;
const WITHHELD = "The Coach's answer gave too much away, so it is withheld. Ask it another way, or type `hint`.";

function isJudged({ expects }: Prompt): boolean {
  return expects !== undefined && expects !== "test";
}

/** Where the Coach does not say, the line is taken as an answer that counts neither way. */
function read({ fields }: Reply, prompt: Prompt): Understood {
  const stated = choiceIn(INTENTS, fields.intent);
  const isAnswer = stated === undefined || stated === "answer" || stated === "assertion";
  if (!isAnswer) {
    const args = fields.args?.replace(/^`+|`+$/g, "");
    return {
      type: "understood",
      intent: stated,
      args: NO_VALUE.test(args ?? "") ? undefined : args,
      todo: numberIn(fields.todo),
    };
  }
  if (!isJudged(prompt)) return { type: "understood", intent: prompt.expects ? (stated ?? "answer") : "remark" };
  const verdict: Verdict = (stated && choiceIn(VERDICTS, fields.verdict)) ?? "unjudged";
  return { type: "understood", intent: "answer", verdict };
}

function levelFor(exercise: Coaching, { expects, teaches }: Prompt, { verdict }: Understood): HintLevel {
  // The code is finished by the time of the last two, so its pattern is no secret.
  const mayName = (teaches && verdict !== undefined) || expects === "explanation" || expects === "follow-up";
  return mayName ? 2 : levelReached(exercise);
}

/** Records what the line was, with those of the Coach's words that need no verdict beside them. */
export async function understand(exercise: Coaching, line: string, prompt: Prompt): Promise<Understood> {
  const { expects, teaches = false } = prompt;
  let words: string | undefined;

  async function faultIn(turn: Turn): Promise<string | undefined> {
    const understood = read(turn, prompt);
    const { intent, verdict } = understood;
    words = undefined;
    if (!choiceIn(INTENTS, turn.fields.intent)) return "End with the field `Intent`, as one of the listed words.";
    if (verdict === "unjudged") return "An answer needs the field `Verdict`: right, partly or wrong.";
    // A hint is asked for separately, at its level, so that it is counted.
    if (intent === "hint") return undefined;
    if (turn.prose === "") return NEED_WORDS.includes(intent) ? "Say something to the learner." : undefined;
    const allowed = allowance(exercise, levelFor(exercise, prompt, understood), intent === "syntax");
    const leak = await whyWithheld(exercise, turn.prose, allowed);
    if (!leak) words = turn.prose;
    return leak;
  }

  const values = {
    assertion: exercise.language.terms.anAssertion,
    prompt: prompt.text,
    line,
    isTest: expects === "test",
    judging: isJudged(prompt) && render(`coach/${expects}`, { teaches }).trim(),
    mayName: levelFor(exercise, prompt, { type: "understood", intent: "question" }) === 2,
  };
  const { turn } = await consult(exercise, { template: "understand", values, fields: LABELS, faultIn });
  const understood = read(turn, prompt);
  if (understood.verdict) {
    exercise.session.journal.record({ ...understood, words });
    return { ...understood, words };
  }
  const isUnread = !choiceIn(INTENTS, turn.fields.intent);
  const fallback = isUnread ? "The Coach gave no usable reply. Say it another way, or type `help`." : WITHHELD;
  exercise.session.journal.record(
    understood,
    ...coachSays(words, NEED_WORDS.includes(understood.intent) ? fallback : undefined),
  );
  return understood;
}
