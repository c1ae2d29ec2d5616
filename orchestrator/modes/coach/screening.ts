// The leak guard: code's checks, and then the Screener's reading. Either can only withhold.
import { z } from "zod";
import type { Language } from "../../../languages/language.ts";
import { loadCard } from "../../../roles/card.ts";
import { frame } from "../../../roles/framing.ts";
import type { RoleModel } from "../../../roles/models.ts";
import { decodeReply } from "../../../roles/replies/reply.ts";
import { runSubagent } from "../../../roles/subagent.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { RunOptions } from "../../engine/session.ts";
import { type Accounting, accounting } from "../../engine/turn.ts";
import type { Coaching } from "./files.ts";
import { type Allowance, leakIn } from "./leaks.ts";

const LABELS = { verdict: "Verdict", offence: "Offence" };
const SHOWN = { files: 3, fileCharacters: 3000, lines: 20, lineCharacters: 400, askedCharacters: 2000 };
const MAX_OFFENCE_CHARACTERS = 500;
const NO_VERDICT =
  "The Screener gave no verdict in two attempts, so the Coach's reply is withheld. If this goes on, set roles.screener.model to another model.";

const answerSchema = z.object({
  // The whole value must be the word, so that "show or withhold" approves nothing.
  verdict: z
    .string()
    .transform((value) => value.toLowerCase().replace(/^[\s*_`"']+|[\s*_`"'.]+$/g, ""))
    .pipe(z.enum(["show", "withhold"])),
  offence: z.string().default(""),
});

export interface Guard extends Pick<RunOptions, "root" | "settings" | "models" | "signal"> {
  language: Language;
  accounting(model: RoleModel): Accounting;
}

export interface Withheld {
  cause: "code" | "screener" | "no-verdict";
  /** For the Coach only: it may state what was given away. */
  reason: string;
}

function clipped(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters)}…` : text;
}

/** Lines and files are counted apart, so that many versions of the code do not push out what the learner said. */
function promptFor(
  words: string,
  { level, isSyntax = false, problem, own, asked }: Allowance,
  isRetry: boolean,
): string {
  const texts = own.map((text) => text.trim()).filter((text, index, all) => text && all.lastIndexOf(text) === index);
  const files = texts.filter((text) => text.includes("\n")).slice(-SHOWN.files);
  const lines = texts.filter((text) => !text.includes("\n")).slice(-SHOWN.lines);
  return render("coach/screening", {
    statement: fence(`${problem.title}\n\n${problem.statement}`),
    files: files.map((text) => fence(clipped(text, SHOWN.fileCharacters))),
    lines: lines.length > 0 && fence(lines.map((text) => clipped(text, SHOWN.lineCharacters)).join("\n")),
    asked: asked ? fence(clipped(asked, SHOWN.askedCharacters)) : false,
    words: fence(words),
    ...Object.fromEntries([0, 1, 2, 3].map((one) => [`level${one}`, one === level])),
    isSyntax,
    isRetry,
  });
}

/**
 * This is no turn of the session's, and only its cost is recorded. So the Coach's turn still awaits its verdict, and
 * after a crash its words are screened afresh. With no `access`, the Screener has no tools, whatever the settings say.
 */
async function askScreener(guard: Guard, prompt: string): Promise<z.infer<typeof answerSchema> | undefined> {
  const { root, settings, signal } = guard;
  const card = loadCard("screener", settings.roles.screener);
  const model = await guard.models(card.model);
  const framed = await frame({ card, model, prompt: async () => prompt });
  const reply = await runSubagent({ ...guard.accounting(model), ...framed, root, signal, limits: settings.limits });
  return answerSchema.safeParse(decodeReply(reply, undefined, LABELS).fields).data;
}

/** Undefined for words that may be shown. */
export async function screen(guard: Guard, words: string, allowance: Allowance): Promise<Withheld | undefined> {
  if (words.trim() === "") return undefined;
  const certain = leakIn(words, allowance, guard.language);
  if (certain) return { cause: "code", reason: certain };
  const answer =
    (await askScreener(guard, promptFor(words, allowance, false))) ??
    (await askScreener(guard, promptFor(words, allowance, true)));
  if (!answer) return { cause: "no-verdict", reason: "It could not be checked. Say it again, briefly and plainly." };
  if (answer.verdict === "show") return undefined;
  const offence = clipped(answer.offence, MAX_OFFENCE_CHARACTERS);
  return {
    cause: "screener",
    reason: `It gives away more than hint level ${allowance.level} allows. ${offence}`.trim(),
  };
}

/** Why the Coach's words must not be shown to the learner. The reason goes to the Coach only. */
export async function whyWithheld(
  { session, language }: Coaching,
  words: string,
  allowance: Allowance,
): Promise<string | undefined> {
  const guard: Guard = { ...session, language, accounting: (model) => accounting(session, "screener", model) };
  const withheld = await screen(guard, words, allowance);
  if (withheld?.cause === "no-verdict") session.journal.record({ type: "notice", text: NO_VERDICT });
  return withheld?.reason;
}
