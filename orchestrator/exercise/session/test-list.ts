// The Driver writes its tests at once. They wait in the journal, and enter the file one a cycle, each through the gates.
import { isDeepStrictEqual } from "node:util";
import { type Finding, judge, word } from "../../../enforcer/gates/finding.ts";
import { WRITTEN } from "../../../enforcer/gates/written.ts";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import { whyUnfit } from "../../../roles/tool-less/style.ts";
import { render } from "../../../templates/render.ts";
import type { NewTest, RedVerdict } from "../../engine/pair/pairing.ts";
import { checkCycleLimit, redEvent } from "../../engine/pair/red.ts";
import { rejection } from "../../engine/rejection.ts";
import { testGuide } from "../judge/guide.ts";
import { countedLimits } from "../problem/constraints.ts";
import { suiteBeforeCycle } from "./case-test.ts";
import { MINIMUM_CYCLES, unmetCriteria } from "./criteria.ts";
import type { ExerciseEventOf } from "./events.ts";
import type { Exercise } from "./exercise.ts";
import { judgeNewTest, sent } from "./gates.ts";
import { questionedIn } from "./list-state.ts";
import { observedSuite } from "./observe.ts";
import { EXERCISE_WORDING } from "./wording.ts";

type Dropped = ExerciseEventOf<"test-dropped">;

/** Before the first test, the scaffold's helpers may go too. */
function finished(exercise: Exercise, earlier: string, source: string, leftOut: ExerciseTest[] = []): string {
  const kept = exercise.suite(earlier).tests.length > 0 ? earlier : "";
  return exercise.language.finishSuite({ source, leftOut, scaffold: exercise.scaffold.test, kept });
}

/** The draft with no new test but this one. */
function withOnly(exercise: Exercise, earlier: string, draft: string, test: ExerciseTest): string {
  const listed = testsOnlyIn(exercise.suite(draft), exercise.suite(earlier));
  const others = listed.filter(({ node }) => node.start !== test.node.start);
  return finished(exercise, earlier, draft, others);
}

function findingsOf(verdict: Exclude<RedVerdict, NewTest>): Finding[] {
  return verdict.kind === "refused" ? verdict.findings : [{ code: "no-test", data: {} }];
}

function dropped(exercise: Exercise, test: ExerciseTest, findings: Finding[]): Dropped {
  const { fault, cause } = rejection("driver", [...findings, sent(exercise, test)], EXERCISE_WORDING);
  return { type: "test-dropped", name: ownName(test.name), findings, fault, cause };
}

/** Judges the Driver's turn: the first of its new tests that passes the gates opens the cycle. */
export async function judgeList(exercise: Exercise, earlier: string): Promise<RedVerdict> {
  const { journal, workspace } = exercise.session;
  const draft = exercise.read("test");
  const suite = exercise.suite(draft);
  const listed = testsOnlyIn(suite, exercise.suite(earlier));
  if (suite.syntaxError || listed.length === 0) return judgeNewTest(exercise, earlier, draft);

  const drops: Dropped[] = [];
  for (const test of listed) {
    const text = withOnly(exercise, earlier, draft, test);
    const verdict = await judgeNewTest(exercise, earlier, text);
    if (verdict.kind !== "test") {
      drops.push(dropped(exercise, test, findingsOf(verdict)));
      continue;
    }
    const isOneOfSeveral = listed.length > 1;
    const list = { type: "tests-listed", draft, waiting: listed.map((one) => suite.tests.indexOf(one)) } as const;
    return {
      ...verdict,
      isOneOfSeveral,
      async lock(red) {
        if (text !== draft) await workspace.write(exercise.layout.test, text);
        journal.record(...(isOneOfSeveral ? [list, ...drops, { type: "test-entered" } as const] : []), red);
      },
    };
  }
  // A fault of the whole file is found with each test.
  const findings = drops.flatMap((drop) => drop.findings);
  const isFirst = ({ code, data }: Finding, at: number): boolean =>
    findings.findIndex((other) => other.code === code && isDeepStrictEqual(other.data, data)) === at;
  return { kind: "refused", findings: findings.filter(isFirst) };
}

/** The user may have changed the file since the list was written, and then only the test itself is added. */
function entering(exercise: Exercise, earlier: string, test: ExerciseTest): string {
  const { language, state } = exercise;
  const text = withOnly(exercise, earlier, state.list.draft, test);
  const files = [{ before: exercise.suite(earlier), after: exercise.suite(text) }];
  const keepsComments = language.readCode(earlier).comments.every((comment) => text.includes(comment.text.trim()));
  if (keepsComments && judge(WRITTEN, { files, mayExtend: false }).length === 0) return text;
  return finished(exercise, earlier, language.addTest(earlier, test.source));
}

/** RED for the list's next test, with no request. */
export async function listedTestStep(exercise: Exercise): Promise<void> {
  const { session, state, layout } = exercise;
  checkCycleLimit(session);
  const test = exercise.suite(state.list.draft).tests[state.list.waiting[0] as number] as ExerciseTest;
  const earlier = await suiteBeforeCycle(exercise);
  const text = entering(exercise, earlier, test);
  const verdict = await judgeNewTest(exercise, earlier, text);
  if (verdict.kind !== "test") return session.journal.record(dropped(exercise, test, findingsOf(verdict)));
  await session.workspace.write(layout.test, text);
  session.journal.record({ type: "test-entered" }, redEvent(verdict, "red"));
}

function hasQuestioned({ state }: Exercise): boolean {
  return state.list.dropped.some(({ findings }) => questionedIn(findings).length > 0);
}

/** With no oracle the tests are the only check, and a Driver that sends one at a time may have more to come. */
async function mayHaveMore({ state, session }: Exercise): Promise<boolean> {
  if (state.oracle.source || state.list.draft) return false;
  return !whyUnfit(await session.models(session.settings.roles.driver?.model), "further-tests");
}

/**
 * Whether the Driver is needed, once the list is empty. A test that was dropped is no reason, unless its value was
 * questioned: the Driver may be right, and the oracle wrong.
 */
export async function needsDriver(exercise: Exercise): Promise<boolean> {
  const { base, unmet, rejections } = exercise.state;
  const isUnderWay = base !== undefined || unmet.length > 0 || (rejections.driver ?? []).length > 0;
  if (isUnderWay || hasQuestioned(exercise) || (await mayHaveMore(exercise))) return true;
  return unmetCriteria(exercise.state, await observedSuite(exercise)).length > 0;
}

export function askForTests(exercise: Exercise): string {
  const { state, problem, layout, language, scaffold } = exercise;
  const text = render("prompts/tests", {
    path: layout.test,
    isFirst: state.cycles.length === 0 && !state.fix,
    least: MINIMUM_CYCLES,
    limits: countedLimits(problem).join("; "),
    hasMessage: state.unmet.length > 0,
    open: unmetCriteria(state, exercise.suite()).map((finding) => word([finding], "role", EXERCISE_WORDING)),
    hasQuestioned: hasQuestioned(exercise),
    dropped: state.list.dropped,
    guide: testGuide(problem),
    helpers: language.helpersIn(scaffold.test).join("; "),
  });
  return `${text.trim()}\n`;
}
