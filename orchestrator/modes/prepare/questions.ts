import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";

const MOST_QUESTIONS = 20;
export const OTHER = "Type my own answer";

const shown = z.string().transform((text) => stripVTControlCharacters(text).replace(/(?!\n)\p{Cc}/gu, " "));
const questionSchema = z.object({
  id: z.string(),
  label: shown.optional(),
  prompt: shown,
  options: z.array(z.object({ value: z.string(), label: shown, description: shown.optional() })),
  allowOther: z.boolean().default(true),
});

export type Question = z.infer<typeof questionSchema> & { label: string };

export interface Answer {
  id: string;
  value: string;
  label: string;
  wasCustom: boolean;
  /** The chosen option, counted from 1. */
  index?: number;
}

export function readQuestions(args: unknown): Question[] {
  const { questions } = z.object({ questions: z.array(questionSchema) }).parse(args);
  if (questions.length > MOST_QUESTIONS || new Set(questions.map(({ id }) => id)).size < questions.length) {
    throw new UserError("These questions cannot be asked.", `Ask at most ${MOST_QUESTIONS}, each with its own id.`);
  }
  return questions.map((question, index) => ({
    ...question,
    label: question.label?.replaceAll("\n", " ") || `Q${index + 1}`,
    allowOther: question.allowOther || question.options.length === 0,
  }));
}

export function chosenAnswer({ id, options }: Question, position: number): Answer | undefined {
  const option = options[position];
  return option && { id, value: option.value, label: option.label, wasCustom: false, index: position + 1 };
}

export function typedAnswer({ id }: Question, typed: string): Answer | undefined {
  const value = typed.trim();
  return value ? { id, value, label: value, wasCustom: true } : undefined;
}
