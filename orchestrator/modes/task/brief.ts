import { LINK, onDisk } from "../../../enforcer/git/versions.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { shorten } from "../../../enforcer/text.ts";
import type { Role } from "../../../roles/card.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import { scopeOf } from "./project.ts";
import type { ProjectTests } from "./project-tests.ts";
import { currentCriterion } from "./state.ts";

// A repository can be of any size, so a brief shows a part of it, and the role reads the rest.
const PLAN_CHARACTERS = 8000;
const STEP_CHARACTERS = 3000;
const FILE_CHARACTERS = 6000;
const MOST_FILES = 6;
const MOST_PATHS = 80;
const MOST_TESTS = 20;

function isShown(path: string): boolean {
  return !/(^|\/)\.env[^/]*$/.test(path);
}

export function taskOf({ rules, state }: ProjectTests): string {
  const plan = shorten(state.plan.rawText, PLAN_CHARACTERS).trim();
  return render("task/task", { plan, commands: rules.testCommands.join("; ") }).trimEnd();
}

export async function briefFor({ session, rules, state, baseline }: ProjectTests, role: Role): Promise<string> {
  const { plan } = state;
  const criterion = currentCriterion(state);
  const step = criterion?.step;
  const { files } = await session.workspace.store.look();
  const tests = scopeOf(rules, "tests");
  const proofs = state.criteria.flatMap(({ proof }) => proof?.tests ?? []);
  const lastTestFile = baseline?.tests.find((test) => testId(test) === proofs.at(-1))?.file;

  const wanted = [...session.workspace.work().map(({ path }) => path), ...(step?.files ?? []), lastTestFile ?? ""];
  const shown = [...new Set(wanted)].filter((path) => files.get(path)?.kind === "file" && isShown(path));
  const paths = [...files.keys()].filter((path) => !path.startsWith(".")).sort();
  const listed = [paths.filter(tests.allows), paths.filter((path) => !tests.allows(path))].flatMap((group) =>
    group.slice(0, MOST_PATHS / 2),
  );
  const textOf = (path: string): string => {
    const version = onDisk(session.root, path);
    return version && version.mode !== LINK ? version.content.toString() : "";
  };
  return render("task/brief", {
    scope: scopeOf(rules, role === "driver" ? "tests" : role === "navigator" ? "implementation" : "nothing")
      .description,
    paths: listed.join("\n"),
    morePaths: paths.length - listed.length,
    proofs: proofs.slice(-MOST_TESTS).map((id) => shorten(id, 300)),
    step: step ? { number: step.number, title: shorten(step.title, 300) } : false,
    // A long plan is trimmed in the middle, which may drop this step.
    details:
      plan.rawText.length > PLAN_CHARACTERS &&
      shorten([step?.what, step?.details, step?.files.join(", ")].filter(Boolean).join("\n"), STEP_CHARACTERS),
    criterion: shorten(criterion?.text ?? "", STEP_CHARACTERS),
    files: shown.slice(0, MOST_FILES).map((path) => ({ path, text: fence(shorten(textOf(path), FILE_CHARACTERS)) })),
  }).trimEnd();
}
