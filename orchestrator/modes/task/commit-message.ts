import { ownName } from "../../../enforcer/runners/summary.ts";
import { listed } from "../../../enforcer/text.ts";
import { UNTITLED_STEP } from "../../../roles/plan/plan-text.ts";
import type { CycleCommit } from "../../engine/pair/commit.ts";
import type { Cycle } from "../../engine/state.ts";
import { commitSubject } from "./commit-subject.ts";
import type { ProjectTests } from "./project-tests.ts";
import { type Criterion, currentCriterion, type TaskState } from "./state.ts";

const SUBJECT_CHARACTERS = 62;
const MOST_LISTED = 100;
/** commitlint refuses longer lines. */
const BODY_LINE = /.{1,100}(?=\s|$)|\S{1,100}/gu;

/** `TestRoundsUp` and `test_rounds_up` are "rounds up". A name with spaces is in words already. */
function inWords(name: string): string {
  if (name.includes(" ")) return name;
  const words = name.replace(/\[.*/, "").replace(/(?<=[a-z\d])(?=[A-Z])|[_/]+/g, " ");
  return words.toLowerCase().replace(/^test /, "");
}

/** The step's title says it in fewer words, where the step is about nothing else. */
function summaryOf({ text, step }: Criterion): string {
  return text.length > SUBJECT_CHARACTERS && step.acceptanceCriteria.length === 1 && step.title !== UNTITLED_STEP
    ? step.title
    : text;
}

function linesFor(label: string, ids: string[]): string[] {
  return listed(
    ids.map((id) => `${label}: ${id}`),
    "\n",
    MOST_LISTED,
  ).split("\n");
}

function bodyOf(state: TaskState, tests: string[], changed: string[]): string {
  const { confirming, number } = state.cycle as Cycle;
  const criterion = currentCriterion(state);
  const place = `${criterion ? `Step ${criterion.step.number}` : "Review"}, cycle ${number} (${confirming ? "Confirming" : "Green"})`;
  return [
    place,
    `Criterion: ${criterion?.text ?? "a fault that the review found is fixed"}`,
    ...linesFor(
      "Test",
      tests.filter((id) => !changed.includes(id)),
    ),
    ...linesFor("Changed test", changed),
  ]
    .flatMap((line) => line.match(BODY_LINE) ?? [])
    .map((line) => line.trim())
    .join("\n");
}

export async function commitMessage(
  { session, state }: ProjectTests,
  tests: string[],
  changedTests: string[],
): Promise<CycleCommit> {
  const { confirming, test } = state.cycle as Cycle;
  const criterion = currentCriterion(state);
  const paths = session.workspace.work().map(({ path }) => path);
  // A criterion's later commits are told apart by their tests.
  const text = criterion && criterion.proofs.length === 0 ? summaryOf(criterion) : inWords(ownName(test.name));
  const subject = await commitSubject(session.root, { kind: criterion?.kind ?? "fix", text, confirming, paths });
  return { subject, body: bodyOf(state, tests, changedTests), shown: paths };
}
