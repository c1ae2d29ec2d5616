import { readFileSync } from "node:fs";
import { z } from "zod";
import { readIfThere } from "../../../enforcer/disk.ts";
import { whyUnfit } from "../../../roles/tool-less/style.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Briefing } from "../../engine/briefing.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { rejection, type TurnFinding, unusable } from "../../engine/rejection.ts";
import { answerForm } from "../../exercise/judge/guide.ts";
import { whyUnjudgeable } from "../../exercise/judge/shape.ts";
import type { Suspicion } from "../../exercise/session/events.ts";
import type { Exercise } from "../../exercise/session/exercise.ts";
import { suspect } from "../../exercise/session/suspicions.ts";
import { lintMarkdown } from "../../exercise/wrap-up/lint-markdown.ts";
import { attempt, optionalTurn } from "../../exercise/wrap-up/optional.ts";
import { factsSection } from "./facts.ts";
import { draftIn, unfilled } from "./post-mortem.ts";
import type { SolveState } from "./state.ts";

const ATTEMPTS = 2;
const MOST_FINDINGS = 5;
const findingsSchema = z.array(
  z.object({ args: z.array(z.unknown()), expected: z.unknown(), why: z.string().default("") }),
);
const TEMPLATES = ["POST_MORTEM_TEMPLATE.md", "docs/POST_MORTEM_TEMPLATE.md"];
const SKILL = "skills/review-solution/SKILL.md";
const SKILLS = [".pi", ".agents", ".claude"].map((folder) => `${folder}/${SKILL}`);

function workspaceText(root: string, paths: string[]): string | undefined {
  const text = paths.map((path) => readIfThere(root, path)?.trim()).find(Boolean);
  return text?.replaceAll("\r\n", "\n");
}

function instructionFor(exercise: Exercise<SolveState>, template: string): string {
  const { root, journal } = exercise.session;
  const { source } = journal.state.oracle;
  const skill = workspaceText(root, SKILLS) ?? readFileSync(new URL(`../../../${SKILL}`, import.meta.url), "utf8");
  return render("prompts/review", {
    path: exercise.layout.postMortem,
    findings: !whyUnjudgeable(exercise.problem) && {
      path: exercise.layout.findings,
      isOtherLanguage: exercise.language.name !== exercise.oracleLanguage.name,
      most: MOST_FINDINGS,
      form: answerForm(exercise.problem),
    },
    oracle: source ? fence(source, exercise.oracleLanguage.fence) : false,
    skill: fence(skill.replace(/^---\n.*?\n---\n+/s, ""), "markdown"),
    facts: fence(factsSection(journal.state), "markdown"),
    template: fence(template, "markdown"),
  }).trimEnd();
}

/** The faults that the Reviewer suspects, by the latest attempt that reports any. */
async function findingsOf({
  state,
  layout,
  judge,
  session,
}: Exercise<SolveState>): Promise<{ found: Suspicion[]; fault?: TurnFinding }> {
  const source = state.reviews.map(({ drafts }) => drafts[layout.findings]).findLast(Boolean);
  if (!source) return { found: [] };
  const { value, fault } = await judge.evaluate(source, "findings", { signal: session.signal });
  const { data, error } = findingsSchema.safeParse(value);
  if (!data) {
    const cause = fault ? `it ${fault}` : z.prettifyError(error);
    return {
      found: [],
      fault: unusable(`${layout.findings} does not export findings in the form asked for: ${cause}`),
    };
  }
  const found = data
    .slice(0, MOST_FINDINGS)
    .map(({ args, expected, why }) => ({ claim: { args, answer: expected }, why: why.slice(0, 600) }));
  return { found };
}

async function faultsIn(exercise: Exercise, template: string, draft: string | undefined): Promise<TurnFinding[]> {
  if (draft === undefined)
    return [unusable(`No post-mortem was written. Fill in the template as ${exercise.layout.postMortem}.`)];
  const missing = unfilled(template, draft);
  const { value } = await attempt(exercise.session, () => lintMarkdown(exercise.session.root, draft));
  const faults = [
    ...(missing.length > 0 ? [`These sections are not filled in: ${missing.join("; ")}.`] : []),
    ...(value?.findings ?? []).slice(0, 20).map((finding) => `markdownlint, ${finding}`),
  ];
  if (faults.length === 0) return [];
  return [unusable(faults.join("\n")), { code: "sent", data: { text: value?.text ?? draft, language: "markdown" } }];
}

/** The Reviewer's next attempt. After its last, the best draft is kept, and whatever it lacks is stated in it. */
export async function reviewStep(exercise: Exercise<SolveState>, briefing: Briefing): Promise<void> {
  const { session, problem } = exercise;
  const { journal, root } = session;
  const path = exercise.layout.postMortem;
  const title = plainText(problem.title);
  const template = workspaceText(root, TEMPLATES) ?? render("post-mortem", { title });
  const request = { role: "reviewer", instruction: instructionFor(exercise, template), endsWith: path } as const;
  const unfit = whyUnfit(await session.models(session.settings.roles.reviewer?.model), "post-mortem");
  const { turn, cause } = unfit ? { turn: undefined, cause: unfit } : await optionalTurn(session, briefing, request);

  const drafts = journal.state.reviews.map((review) => draftIn(review, path, template));
  const { found, fault } = await findingsOf(exercise);
  const mayRetry = turn && drafts.length < ATTEMPTS;
  const faults = mayRetry
    ? [...(fault ? [fault] : []), ...(await faultsIn(exercise, template, drafts.findLast(Boolean)))]
    : [];
  if (faults.length > 0) return journal.record(rejection("reviewer", faults));

  const usable = drafts.filter((draft) => draft !== undefined).reverse();
  const [best] = usable.sort((one, other) => unfilled(template, one).length - unfilled(template, other).length);
  const missing = unfilled(template, best ?? "");
  let gap: string | undefined;
  if (best === undefined) gap = `The Reviewer wrote no review: ${cause ?? `it gave none in ${ATTEMPTS} attempts.`}`;
  else if (missing.length > 0) gap = `The Reviewer did not fill in: ${missing.join("; ")}.`;
  else if (fault) gap = "The Reviewer reported faults in a form that could not be run.";
  const solution = exercise.read("implementation");
  journal.record({ type: "reviewed", text: best, gap, solution }, ...(await suspect(exercise, found)));
}
