import { uncommittedPaths } from "../../../enforcer/git/repository.ts";
import { LINK, onDisk } from "../../../enforcer/git/versions.ts";
import { isLockedBySpan } from "../../../enforcer/locks/spans.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { listed, shorten } from "../../../enforcer/text.ts";
import type { Role, WriteScope } from "../../../roles/card.ts";
import { diffOf } from "../../../roles/tools.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import { instructionsFor, projectInstructions } from "./instructions.ts";
import { generatedIn } from "./project.ts";
import type { ProjectTests } from "./project-tests.ts";
import { excerpt, keywordsOf, rankFiles } from "./relevant-files.ts";
import { scopeOf } from "./scopes.ts";
import { askedFor, currentCriterion, proofsOf } from "./state.ts";
import { textOf } from "./test-edits.ts";

// A repository can be of any size, so a brief shows a part of it, and the role reads the rest.
const PLAN_CHARACTERS = 8000;
const STEP_CHARACTERS = 3000;
const DIFF_CHARACTERS = 8000;
/** For all the files together. */
const FILE_CHARACTERS = 40_000;
const MOST_FILES = 6;
/** Of source, and of tests. */
const MOST_GUESSED = 2;
/** Of tests, of source, and of the rest. */
const MOST_PATHS = 30;
const MOST_TESTS = 20;

const WRITES: Partial<Record<Role, WriteScope>> = { driver: "tests", reviewer: "tests", navigator: "implementation" };

function isShown(path: string): boolean {
  return !/(^|\/)\.env[^/]*$/.test(path);
}

export function taskOf({ session, rules, state }: ProjectTests): string {
  const [request, plan] = [askedFor(state), state.plan.rawText];
  return render("task/task", {
    request: shorten(request, PLAN_CHARACTERS).trim(),
    plan: plan !== request && shorten(plan, PLAN_CHARACTERS).trim(),
    commands: rules.testCommands.join("; "),
    instructions: projectInstructions(session.root),
  }).trimEnd();
}

/** The files of the open work and of the step, then the likeliest source and tests. The Reviewer has the diff. */
async function filesThatMatter(tests: ProjectTests, role: Role, paths: string[], words: string[]): Promise<string[]> {
  const { session, rules, state } = tests;
  const last = proofsOf(state)
    .flatMap((proof) => proof.tests)
    .at(-1);
  const lastTestFile = tests.baseline()?.tests.find((test) => testId(test) === last)?.file ?? "";
  if (role === "reviewer") return [lastTestFile];
  const named = [...session.workspace.work().map(({ path }) => path), ...(currentCriterion(state)?.step.files ?? [])];
  const [isSource, isTest] = [phaseLock(rules, "red"), phaseLock(rules, "green")];
  const ranked = await rankFiles(
    session.root,
    paths.filter((path) => isSource(path) || isTest(path)),
    words,
  );
  const likeliest = (isOfKind: (path: string) => boolean): string[] =>
    named.some((path) => isOfKind(path) && paths.includes(path)) ? [] : ranked.filter(isOfKind).slice(0, MOST_GUESSED);
  if (role === "navigator") return [...named, ...likeliest(isSource)];
  const samples = [...named, ...likeliest(isTest), lastTestFile].filter((path) => isTest(path) && paths.includes(path));
  // With nothing better, any test shows the project's style.
  const sample =
    samples.length > 0
      ? samples
      : (tests
          .baseline()
          ?.tests.slice(0, 1)
          .map(({ file }) => file) ?? []);
  return [...named, ...sample, ...likeliest(isSource)];
}

export async function briefFor(tests: ProjectTests, role: Role): Promise<string> {
  const { session, rules, state } = tests;
  const { root, workspace } = session;
  const criterion = currentCriterion(state);
  const step = criterion?.step;
  const tree = await workspace.store.look();
  const { files } = tree;
  const isGenerated = await generatedIn(root, tree, rules);
  const work = workspace.work();
  const diff = work.map(({ path, from, to }) => diffOf(path, textOf(from), textOf(to))).join("");
  const words = keywordsOf(criterion?.text ?? state.cycle?.evidence ?? askedFor(state));
  const isTest = phaseLock(rules, "green");

  const paths = [...files.keys()].filter((path) => !path.startsWith(".") && !isGenerated(path)).sort();
  const shown = [...new Set(await filesThatMatter(tests, role, paths, words))]
    .filter((path) => files.get(path)?.kind === "file" && isShown(path))
    .slice(0, MOST_FILES);
  const isSource = phaseLock(rules, "red");
  const others = paths.filter((path) => !isTest(path) && !isSource(path));
  const some = [paths.filter(isTest), paths.filter((path) => isSource(path) && !isTest(path)), others].flatMap(
    (group) => group.slice(0, MOST_PATHS),
  );
  const textIn = (path: string): string => {
    const version = onDisk(root, path);
    return version?.mode === LINK ? "" : excerpt(textOf(version), words, FILE_CHARACTERS / Math.max(shown.length, 2));
  };
  const writes = WRITES[role] ?? "nothing";
  const isShared = (phase: "red" | "green"): boolean => paths.some((path) => isLockedBySpan(rules, phase, path));
  return render("task/brief", {
    scope: scopeOf(rules, writes).description,
    mayStub: writes === "tests" && isShared("red"),
    inlineTests: writes !== "nothing" && isShared("green") && { areOwn: writes === "tests" },
    paths: some.join("\n"),
    morePaths: paths.length - some.length,
    uncommitted: listed(
      (await uncommittedPaths(root)).filter((path) => !work.some((edit) => edit.path === path)),
      ", ",
      MOST_TESTS,
    ),
    instructions: instructionsFor(root, [...shown, ...(step?.files.filter((path) => /^\w/.test(path)) ?? [])]),
    proofs: proofsOf(state)
      .flatMap((proof) => proof.tests)
      .slice(-MOST_TESTS)
      .map((id) => shorten(id, 300)),
    step: step ? { number: step.number, title: shorten(step.title, 300) } : false,
    // A long plan is trimmed in the middle, which may drop this step.
    details:
      state.plan.rawText.length > PLAN_CHARACTERS &&
      shorten([step?.what, step?.details, step?.files.join(", ")].filter(Boolean).join("\n"), STEP_CHARACTERS),
    criterion: shorten(criterion?.text ?? "", STEP_CHARACTERS),
    files: shown.map((path) => ({ path, text: fence(textIn(path)) })),
    // A new file is shown whole already.
    diff: work.some(({ from }) => from) && fence(shorten(diff, DIFF_CHARACTERS), "diff"),
  }).trimEnd();
}
