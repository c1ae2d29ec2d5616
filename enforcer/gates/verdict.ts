import type { ProjectError, ProjectTest } from "../runners/project/schema.ts";
import { testId } from "../runners/summary.ts";
import { shorten } from "../text.ts";

const SHOWN = 5;
const FAULT_LENGTH = 800;

export interface Pass {
  passed: true;
  note: string;
}

export interface Refusal {
  passed: false;
  reason: string;
}

export type Verdict = Pass | Refusal;

export function pass(...notes: (string | false | undefined)[]): Pass {
  return { passed: true, note: notes.filter(Boolean).join(" ") };
}

export function refuse(cause: string, nextStep: string, evidence = ""): Refusal {
  return { passed: false, reason: `${cause} ${nextStep}\n\n${evidence}`.trim() };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(items: string[], separator = ", "): string {
  const rest = items.length > SHOWN ? [`and ${items.length - SHOWN} more`] : [];
  return [...items.slice(0, SHOWN), ...rest].join(separator);
}

export function describeFaults(tests: ProjectTest[], errors: ProjectError[] = []): string {
  const faults = [
    ...errors.map((error) => `ERROR ${error.file}\n${error.message}`),
    ...tests.map((test) => `FAIL ${testId(test)}\n${test.failure?.message ?? ""}`),
  ];
  return listed(
    faults.map((fault) => shorten(fault.trim(), FAULT_LENGTH)),
    "\n\n",
  );
}
