import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { UserError } from "../../enforcer/errors.ts";
import { type Field, readSteps, type WrittenStep } from "./plan-text.ts";

export const MAX_PLAN_CHARACTERS = 100_000;
export const MAX_PLAN_STEPS = 200;

export const planStepSchema = z.object({
  id: z.string(),
  number: z.number().int(),
  title: z.string(),
  what: z.string().optional(),
  files: z.array(z.string()),
  details: z.string().optional(),
  acceptanceCriteria: z.array(z.string()),
  /** Step ids. */
  dependencies: z.array(z.string()),
});
export const planSchema = z.object({ rawText: z.string(), steps: z.array(planStepSchema).min(1) });

export type PlanStep = z.infer<typeof planStepSchema>;
export type Plan = z.infer<typeof planSchema>;

/** Reads the steps of a Markdown plan. A plan with no step headings becomes one step that holds all of it. */
export function parsePlan(text: string): Plan {
  if (text.length > MAX_PLAN_CHARACTERS) {
    throw new UserError(`The plan is longer than ${MAX_PLAN_CHARACTERS} characters.`, "Shorten it or split it.");
  }
  const rawText = stripVTControlCharacters(text).replaceAll("\0", "").replace(/\r\n?/g, "\n").trim();
  if (!rawText) throw new UserError("The plan is empty.", "Write at least one step.");
  const written = readSteps(rawText);
  if (written.length > MAX_PLAN_STEPS) {
    throw new UserError(`The plan has more than ${MAX_PLAN_STEPS} steps.`, "Split it into smaller plans.");
  }
  const hasDuplicates = new Set(written.map((step) => step.label)).size < written.length;
  const keepsNumbers = !hasDuplicates && written.every((step) => /^\d+$/.test(step.label));
  const numbers = written.map((step, index) => (keepsNumbers ? Number(step.label) : index + 1));
  const steps = written.map((step, index) => ({
    id: `step-${numbers[index]}`,
    number: numbers[index] as number,
    title: step.title,
    ...prose("what", step),
    files: step.fields.files.flatMap(pathsIn),
    ...prose("details", step),
    acceptanceCriteria: criteriaIn(step),
    dependencies: dependenciesOf(index, written, numbers),
  }));
  return { rawText, steps };
}

/** The steps as written, except that each comes after those that it depends on. */
export function inDependencyOrder(plan: Plan): PlanStep[] {
  const ordered = new Set<PlanStep>();
  function place(step: PlanStep, waiting: PlanStep[]): void {
    if (ordered.has(step)) return;
    if (waiting.includes(step)) {
      const cycle = [...waiting.slice(waiting.indexOf(step)), step].map(({ id }) => id).join(" needs ");
      throw new UserError(`The plan's dependencies form a cycle: ${cycle}.`, "Remove one of these dependencies.");
    }
    for (const id of step.dependencies) {
      const needed = plan.steps.find((other) => other.id === id);
      if (!needed) {
        throw new UserError(`${step.id} depends on ${id}, which is not in the plan.`, "Correct its Dependencies.");
      }
      place(needed, [...waiting, step]);
    }
    ordered.add(step);
  }
  for (const step of plan.steps) place(step, []);
  return [...ordered];
}

const NOTHING = /^[\s*_(]*(?:(?:none|n\/a|nothing)[*_).]*\s*(?:$|[(,;—–-])|[—–-]*$)/i;

/** "None" can also start a criterion, so it means "no criteria" only as the one item. */
function criteriaIn({ fields: { acceptanceCriteria: items } }: WrittenStep): string[] {
  return items.length === 1 && NOTHING.test(items[0] ?? "") ? [] : items.filter((item) => /[\p{L}\p{N}]/u.test(item));
}

function prose(field: Field, step: WrittenStep): Record<string, string> {
  const text = step.fields[field].join("\n");
  return text ? { [field]: text } : {};
}

function pathsIn(item: string): string[] {
  if (NOTHING.test(item)) return [];
  const withoutRemarks = item.replace(/(?<=\s)\([^()]*\)(?=[\s,;.]|$)/g, "").split(/\s[—–-]\s|:\s(?!`)/)[0] ?? "";
  const quoted = [...withoutRemarks.matchAll(/`([^`]+)`/g)].map((match) => match[1] as string);
  if (quoted.length > 0) return quoted;
  return withoutRemarks
    .split(/[,;]|\sand\s/)
    .map((path) => path.trim().replace(/\.$/, ""))
    .filter(Boolean);
}

const LABEL = String.raw`#?\d{1,6}(?:\.\d{1,3}|[a-z])?\b`;
const LABELS = String.raw`${LABEL}(?:\s?(?:,? and|,|&|\+|[—–-]|to|through)\s?${LABEL})*`;
/** A bare number counts only at the start, so that "Step 1 (needs Node 22)" names one step. */
const REFERENCE = new RegExp(String.raw`(?:\bsteps?[ -]?|^)(${LABELS})`, "g");

function dependenciesOf(index: number, written: WrittenStep[], numbers: number[]): string[] {
  const items = (written[index]?.fields.dependencies ?? []).filter((item) => !NOTHING.test(item));
  const ids = items.flatMap((item) => {
    const text = item.toLowerCase().replace(/[*_`]/g, "");
    const labels = labelsIn(text);
    if (labels.length > 0) return labels.map((label) => numbers[positionOf(label, index, written)] ?? label);
    if (/\ball (the )?(previous|prior|earlier|above|preceding)/.test(text)) return numbers.slice(0, index);
    if (/\b(previous|prior|preceding) step/.test(text)) return numbers.slice(0, index).slice(-1);
    return numbers.filter((_, other) => other !== index && written[other]?.title.toLowerCase() === text);
  });
  return [...new Set(ids)].map((number) => `step-${number}`);
}

function labelsIn(text: string): string[] {
  const ranges = text.replace(/(?<=\d)\s?(?:[—–-]|to|through)\s?step (?=\d)/g, "-");
  return [...ranges.matchAll(REFERENCE)].flatMap((match) => {
    const listed = (match[1] as string).replace(/(\d+)\s?(?:[—–-]|to|through)\s?(\d+)/g, (_, from, to) => {
      const length = Math.min(Math.abs(Number(to) - Number(from)) + 1, MAX_PLAN_STEPS);
      return Array.from({ length }, (_, offset) => Math.min(Number(from), Number(to)) + offset).join(",");
    });
    return (listed.match(new RegExp(LABEL, "g")) ?? []).map((label) => label.replace(/^#?0*(?=\d)/, ""));
  });
}

/** Where a number was used twice, it means the nearest earlier step that has it. */
function positionOf(label: string, from: number, written: WrittenStep[]): number {
  const labels = written.map((step) => step.label);
  const earlier = labels.slice(0, from).lastIndexOf(label);
  return earlier >= 0 ? earlier : labels.indexOf(label);
}
