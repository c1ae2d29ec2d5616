import { readFileSync } from "node:fs";
import { readIfThere } from "../../../enforcer/disk.ts";
import { whyUnfit } from "../../../roles/tool-less/style.ts";
import { fence, fencedBlocks } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Briefing } from "../../engine/briefing.ts";
import type { EventOf } from "../../engine/events.ts";
import { rejection, type TurnFinding, unusable } from "../../engine/rejection.ts";
import type { Exercise } from "../../exercise/session/exercise.ts";
import { lintMarkdown } from "../../exercise/wrap-up/lint-markdown.ts";
import { headingLevel, outsideFences, plainText, sectionEnd } from "../../exercise/wrap-up/markdown-text.ts";
import { attempt, optionalTurn } from "../../exercise/wrap-up/optional.ts";
import type { WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import { FACTS_HEADING, factsSection } from "./facts.ts";
import type { SolveState } from "./state.ts";

const ATTEMPTS = 2;
const TEMPLATES = ["POST_MORTEM_TEMPLATE.md", "docs/POST_MORTEM_TEMPLATE.md"];
const SKILL = "skills/review-solution/SKILL.md";
const SKILLS = [".pi", ".agents", ".claude"].map((folder) => `${folder}/${SKILL}`);

function workspaceText(root: string, paths: string[]): string | undefined {
  const text = paths.map((path) => readIfThere(root, path)?.trim()).find(Boolean);
  return text?.replaceAll("\r\n", "\n");
}

function instructionFor(exercise: Exercise<SolveState>, template: string): string {
  const { root, journal } = exercise.session;
  const skill = workspaceText(root, SKILLS) ?? readFileSync(new URL(`../../../${SKILL}`, import.meta.url), "utf8");
  return render("prompts/review", {
    path: exercise.layout.postMortem,
    skill: fence(skill.replace(/^---\n.*?\n---\n+/s, ""), "markdown"),
    facts: fence(factsSection(journal.state), "markdown"),
    template: fence(template, "markdown"),
  }).trimEnd();
}

/** Numbering, case and marks do not tell headings apart. */
function wordsIn(text: string): string {
  return (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => word !== "and").join(" ");
}

/** Each second-level section's heading, and the words under it. */
function sectionsOf(markdown: string): { heading: string; words: string }[] {
  const raw = markdown.split("\n");
  const lines = outsideFences(raw);
  return lines.flatMap((line, at) =>
    headingLevel(line) === 2
      ? [
          {
            heading: line.slice(3).trim(),
            words: raw
              .slice(at + 1, sectionEnd(lines, at))
              .join("")
              .replace(/\s/g, ""),
          },
        ]
      : [],
  );
}

/** The template's sections that a draft leaves out, leaves empty, or copies unchanged. */
function unfilled(template: string, draft: string): string[] {
  const written = sectionsOf(draft);
  const isFilled = ({ heading, words }: { heading: string; words: string }): boolean =>
    written.some((one) => wordsIn(one.heading).startsWith(wordsIn(heading)) && one.words !== "" && one.words !== words);
  return sectionsOf(template)
    .filter((section) => !isFilled(section))
    .map(({ heading }) => heading);
}

/** A turn's post-mortem: the file that it wrote, or else its reply. One that fills no section is none. */
function draftIn({ drafts, text }: EventOf<"turn-ended">, path: string, template: string): string | undefined {
  const sections = sectionsOf(template).length;
  if (sections === 0) return drafts[path]?.trim() || undefined;
  const candidates = [drafts[path] ?? "", text, ...fencedBlocks(text)];
  return candidates.find((candidate) => unfilled(template, candidate).length < sections);
}

/** The facts go above the Reviewer's first section, in place of any that it wrote itself. */
function withFacts(draft: string, facts: string): string {
  const raw = draft.trim().split(/\r?\n/);
  const lines = outsideFences(raw);
  const own = lines.findIndex((line) => headingLevel(line) > 1 && wordsIn(line) === wordsIn(FACTS_HEADING));
  if (own >= 0) return withFacts(raw.toSpliced(own, sectionEnd(lines, own) - own).join("\n"), facts);
  const first = lines.findIndex((line) => headingLevel(line) > 1);
  const at = first < 0 ? raw.length : first;
  const parts = [raw.slice(0, at).join("\n"), facts, raw.slice(at).join("\n")];
  return `${parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join("\n\n")}\n`;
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
export async function reviewStep(exercise: Exercise<SolveState>, briefing: Briefing): Promise<WriteUp | undefined> {
  const { session, problem } = exercise;
  const { journal, root } = session;
  const path = exercise.layout.postMortem;
  const title = plainText(problem.title);
  const template = workspaceText(root, TEMPLATES) ?? render("post-mortem", { title });
  const request = { role: "reviewer", instruction: instructionFor(exercise, template) } as const;
  const unfit = whyUnfit(await session.models(session.settings.roles.reviewer?.model), "post-mortem");
  const { turn, cause } = unfit ? { turn: undefined, cause: unfit } : await optionalTurn(session, briefing, request);

  const drafts = journal.state.reviews.map((review) => draftIn(review, path, template));
  const faults = turn && drafts.length < ATTEMPTS ? await faultsIn(exercise, template, drafts.at(-1)) : [];
  if (faults.length > 0) {
    journal.record(rejection("reviewer", faults));
    return undefined;
  }

  const usable = drafts.filter((draft) => draft !== undefined).reverse();
  const [best] = usable.sort((one, other) => unfilled(template, one).length - unfilled(template, other).length);
  const missing = unfilled(template, best ?? "");
  let gap: string | undefined;
  if (best === undefined) gap = `The Reviewer wrote no review: ${cause ?? `it gave none in ${ATTEMPTS} attempts.`}`;
  else if (missing.length > 0) gap = `The Reviewer did not fill in: ${missing.join("; ")}.`;
  const facts = `${gap ? `> **Gap:** ${plainText(gap)}\n\n` : ""}${factsSection(journal.state)}`;
  return { text: withFacts(best ?? `# Post-Mortem: ${title}`, facts), gap };
}
