// The one place that knows every mode.

import type { Entry } from "../engine/events.ts";
import { Journal } from "../engine/journal.ts";
import type { Mode } from "../engine/mode.ts";
import { damagedLine, type StoredSession } from "../engine/stored-sessions.ts";
import type { Summary } from "../engine/summary.ts";
import type { CoachEvent } from "./coach/events.ts";
import { coachMode } from "./coach/mode.ts";
import type { CoachState } from "./coach/state.ts";
import { practiceMode } from "./practice/mode.ts";
import type { PracticeState } from "./practice/state.ts";
import { solveMode } from "./solve/mode.ts";
import type { SolveState } from "./solve/state.ts";
import type { TaskEvent } from "./task/events.ts";
import { taskMode } from "./task/mode.ts";
import type { TaskState } from "./task/state.ts";
import type { TaskSummary } from "./task/summary.ts";

export type AnyState = SolveState | CoachState | PracticeState | TaskState;
export type ModeEvent = CoachEvent | TaskEvent;
export type AnyEntry = Entry<ModeEvent>;
export type AnyJournal = Journal<AnyState, ModeEvent>;
export type SessionSummary = Summary & Partial<TaskSummary>;

const MODES = [solveMode, coachMode, practiceMode, taskMode];

export function modeOf({ path, start }: StoredSession): Mode<AnyState, ModeEvent> {
  const mode = MODES.find(({ name }) => name === start.subject.kind);
  if (!mode) throw damagedLine(path, 1);
  // A journal hands its mode only that mode's own events and states.
  return mode as Mode<AnyState, ModeEvent>;
}

export function openJournal(stored: StoredSession): AnyJournal {
  return Journal.open(stored, modeOf(stored));
}
