import type { CoachEventOf, HintLevel, Ownership } from "./events.ts";
import type { Lesson } from "./lesson.ts";

const REPEATED_FAILURES = 3;
const MISSES_BEFORE_MINI_LESSON = 2;

/** What a cycle asks for: L1 for two cycles, L2 for two, then L3. Easing lowers one cycle by one level. */
export function ownershipOf({ number, eased }: Pick<Lesson, "number" | "eased">): Ownership {
  const level = Math.min(3, Math.ceil(number / 2));
  return Math.max(1, eased ? level - 1 : level) as Ownership;
}

/** The highest level given in a cycle, or for one of its TODOs. */
export function hintLevelOf({ hints }: Pick<Lesson, "hints">, todo?: number): HintLevel {
  const levels = hints.filter((hint) => todo === undefined || hint.todo === todo).map(({ level }) => level);
  return Math.max(0, ...levels) as HintLevel;
}

/** The TODO that the last hint was about, or else the first. */
export function currentTodo({ hints }: Pick<Lesson, "hints">): number {
  return hints.findLast(({ todo }) => todo !== undefined)?.todo ?? 1;
}

/** Whether this failure is the third, sixth or ninth in a row of the same test. */
export function isRepeatedFailure({ failures }: Pick<Lesson, "failures">, failing: string): boolean {
  const streak = failures.length - failures.findLastIndex((earlier) => earlier !== failing);
  return streak % REPEATED_FAILURES === 0;
}

/** Level 3 takes a `reveal`, or three failed attempts. */
export function nextHintLevel(
  lesson: Pick<Lesson, "hints" | "failures">,
  todo: number | undefined,
  cause: Exclude<CoachEventOf<"hint">["cause"], "mini-lesson">,
): HintLevel {
  const reached = hintLevelOf(lesson, todo);
  switch (cause) {
    case "failure":
      return 1;
    case "stuck":
      return 2;
    case "reveal":
      return 3;
    case "repeated-failure":
      return reached >= 2 ? 3 : 2;
    case "hint":
      return Math.min(reached + 1, lesson.failures.length >= REPEATED_FAILURES ? 3 : 2) as HintLevel;
  }
}

function misses({ checkpoints }: Pick<Lesson, "checkpoints">): number {
  return checkpoints.filter((verdict) => verdict === "wrong" || verdict === "partly").length;
}

/** Whether one more miss calls for the mini-lesson. */
export function miniLessonIsNext(lesson: Pick<Lesson, "checkpoints">): boolean {
  return misses(lesson) === MISSES_BEFORE_MINI_LESSON - 1;
}

/** After the mini-lesson there is one more try, and then the learner may code whatever its verdict. */
export function checkpointIsOver(lesson: Pick<Lesson, "checkpoints">): boolean {
  return lesson.checkpoints.length > misses(lesson) || misses(lesson) > MISSES_BEFORE_MINI_LESSON;
}

/** In the method's words. A checkpoint that ended right has passed, whatever came before. */
export function checkpointResult({ checkpoints }: Pick<Lesson, "checkpoints">): "PASS" | "FAIL" | "SKIP" {
  if (checkpoints.includes("right")) return "PASS";
  return misses({ checkpoints }) > 0 ? "FAIL" : "SKIP";
}
