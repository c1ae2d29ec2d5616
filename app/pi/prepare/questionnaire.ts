import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Answer, chosenAnswer, OTHER, type Question, readQuestions, typedAnswer } from "../../../api/prepare.ts";
import { toolResult } from "../output.ts";
import { QuestionnaireWidget } from "./questionnaire-widget.ts";

export async function questionnaire(
  args: unknown,
  signal: AbortSignal | undefined,
  ctx: ExtensionContext,
): Promise<AgentToolResult<unknown>> {
  const questions = readQuestions(args);
  if (questions.length === 0 || !ctx.hasUI) {
    const text = ctx.hasUI ? "No questions were given." : "No user can answer here. Go on, and state what you assume.";
    return toolResult(text, { questions, answers: [], cancelled: true });
  }
  const answers = await (ctx.mode === "tui" ? askInWidget : askInDialogs)(questions, signal, ctx);
  const cancelled = answers.length < questions.length;
  const lines = answers.map(({ id, value, label, wasCustom }) =>
    wasCustom ? `${id}: the user wrote: ${value}` : `${id}: the user chose ${label} (value: ${value})`,
  );
  if (cancelled) lines.push("The user cancelled the questionnaire.");
  return toolResult(lines.join("\n"), { questions, answers, cancelled });
}

function askInWidget(questions: Question[], signal: AbortSignal | undefined, ctx: ExtensionContext): Promise<Answer[]> {
  return ctx.ui.custom<Answer[]>((_tui, theme, _keys, done) => {
    const cancel = (): void => done([]);
    signal?.addEventListener("abort", cancel, { once: true });
    return new QuestionnaireWidget(questions, theme, (answers) => {
      signal?.removeEventListener("abort", cancel);
      done(answers);
    });
  });
}

async function askInDialogs(
  questions: Question[],
  signal: AbortSignal | undefined,
  ctx: ExtensionContext,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const question of questions) {
    const rows = question.options.map(({ label, description }, index) =>
      [`${index + 1}. ${label}`, description].filter(Boolean).join(" — "),
    );
    const offered = question.allowOther ? [...rows, OTHER] : rows;
    const row = rows.length === 0 ? OTHER : await ctx.ui.select(question.prompt, offered, { signal });
    const answer =
      row === OTHER && question.allowOther
        ? typedAnswer(question, (await ctx.ui.input(question.prompt, undefined, { signal })) ?? "")
        : chosenAnswer(question, rows.indexOf(row ?? ""));
    if (!answer) break;
    answers.push(answer);
  }
  return answers;
}
