import { readFileSync } from "node:fs";
import { fence, fencedBlocks } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Scope, Setting } from "../../engine/session.ts";
import type { Turn } from "../../engine/turn.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { sinceLast } from "../../exercise/session/wrap-up-state.ts";
import { readIfThere } from "../../exercise/wrap-up/files.ts";
import { lintMarkdown } from "../../exercise/wrap-up/linters.ts";
import { headingLevel, outsideFences, plainText, sectionEnd } from "../../exercise/wrap-up/markdown-text.ts";
import { attempt, optionalTurn } from "../../exercise/wrap-up/optional.ts";
import { postMortemPath, type WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import { FACTS_HEADING, factsSection } from "./facts.ts";

const ATTEMPTS = 2;
const TEMPLATES = ["POST_MORTEM_TEMPLATE.md", "docs/POST_MORTEM_TEMPLATE.md"];
const SKILL = "skills/review-solution/SKILL.md";
const SKILLS = [".pi", ".agents", ".claude"].map((folder) => `${folder}/${SKILL}`);

function workspaceText(root: string, paths: string[]): string | undefined {
  const text = paths.map((path) => readIfThere(root, path)?.trim()).find(Boolean);
  return text?.replaceAll("\r\n", "\n");
}

function instructionFor(bench: Workbench, template: string): string {
  const { root, journal } = bench.session;
  const skill = workspaceText(root, SKILLS) ?? readFileSync(new URL(`../../../${SKILL}`, import.meta.url), "utf8");
  return render("prompts/review", {
    path: postMortemPath(bench),
    skill: fence(skill.replace(/^---\n.*?\n---\n+/s, ""), "markdown"),
    facts: fence(factsSection(journal), "markdown"),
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
function draftIn({ drafts, text }: Turn, path: string, template: string): string | undefined {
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

async function faultIn(bench: Workbench, template: string, draft: string | undefined): Promise<string | undefined> {
  if (draft === undefined) return `No post-mortem was written. Fill in the template as ${postMortemPath(bench)}.`;
  const missing = unfilled(template, draft);
  const { value } = await attempt(bench.session, () => lintMarkdown(bench.session.root, draft));
  const faults = [
    ...(missing.length > 0 ? [`These sections are not filled in: ${missing.join("; ")}.`] : []),
    ...(value?.findings ?? []).slice(0, 20).map((finding) => `markdownlint, ${finding}`),
  ];
  return faults.length > 0
    ? `${faults.join("\n")}\n\nYou sent:\n${fence(value?.text ?? draft, "markdown")}`
    : undefined;
}

/** The Reviewer's next attempt. After its last, the best draft is kept, and whatever it lacks is stated in it. */
export async function reviewStep(bench: Workbench, setting: Setting): Promise<WriteUp | undefined> {
  const { session, problem } = bench;
  const { journal, root } = session;
  const path = postMortemPath(bench);
  const title = plainText(problem.title);
  const template = workspaceText(root, TEMPLATES) ?? render("post-mortem", { title });
  const scope: Scope = {
    description: `only ${path}`,
    allows: (other) => other === path,
    // A post-mortem holds fences of its own, so `draftIn` reads the reply as a whole.
    fenced: { path, toFile: () => undefined },
  };
  const request = { role: "reviewer", instruction: instructionFor(bench, template) } as const;
  // Its replies are cut off well short of a post-mortem, after minutes of CPU time.
  const tooSmall = !(await session.models(session.settings.roles.reviewer?.model)).callsTools;
  const { turn, cause } = tooSmall
    ? {
        turn: undefined,
        cause: "a local model without tools is not asked for one. Set roles.reviewer.model to another.",
      }
    : await optionalTurn(session, { ...setting, scope: () => scope }, request);

  const drafts = sinceLast(journal.entries, "done").flatMap((entry) =>
    entry.type === "turn-ended" && entry.role === "reviewer" ? [draftIn(entry, path, template)] : [],
  );
  const fault = turn && drafts.length < ATTEMPTS && (await faultIn(bench, template, drafts.at(-1)));
  if (fault) {
    journal.record({ type: "rejected", role: "reviewer", fault });
    return undefined;
  }

  const usable = drafts.filter((draft) => draft !== undefined).reverse();
  const [best] = usable.sort((one, other) => unfilled(template, one).length - unfilled(template, other).length);
  const missing = unfilled(template, best ?? "");
  let gap: string | undefined;
  if (best === undefined) gap = `The Reviewer wrote no review: ${cause ?? `it gave none in ${ATTEMPTS} attempts.`}`;
  else if (missing.length > 0) gap = `The Reviewer did not fill in: ${missing.join("; ")}.`;
  const facts = `${gap ? `> **Gap:** ${plainText(gap)}\n\n` : ""}${factsSection(journal)}`;
  return { text: withFacts(best ?? `# Post-Mortem: ${title}`, facts), gap };
}
