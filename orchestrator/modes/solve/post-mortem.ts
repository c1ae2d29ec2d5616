// Reads the Reviewer's draft against its template, and adds what code knows.
import { fencedBlocks } from "../../../templates/fence.ts";
import type { EventOf } from "../../engine/events.ts";
import { headingLevel, outsideFences, plainText, sectionEnd } from "../../engine/markdown-text.ts";
import { describeGrowth } from "../../exercise/judge/verification.ts";
import type { WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import { FACTS_HEADING, factsSection } from "./facts.ts";
import type { SolveState } from "./state.ts";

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
export function unfilled(template: string, draft: string): string[] {
  const written = sectionsOf(draft);
  const isFilled = ({ heading, words }: { heading: string; words: string }): boolean =>
    written.some((one) => wordsIn(one.heading).startsWith(wordsIn(heading)) && one.words !== "" && one.words !== words);
  return sectionsOf(template)
    .filter((section) => !isFilled(section))
    .map(({ heading }) => heading);
}

/** A turn's post-mortem: the file that it wrote, or else its reply. One that fills no section is none. */
export function draftIn({ drafts, text }: EventOf<"turn-ended">, path: string, template: string): string | undefined {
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

/** The measurement goes under the claim, where that is an item of a list. */
function withGrowth(draft: string, growth: string): string {
  const raw = draft.split(/\r?\n/);
  const claim = outsideFences(raw).findIndex(
    (line) => /^[-*+] /.test(line) && wordsIn(line).startsWith("time complexity"),
  );
  if (claim < 0) return draft;
  const next = raw.findIndex((line, at) => at > claim && !/^\s+\S/.test(line));
  return raw
    .toSpliced(next < 0 ? raw.length : next, 0, `${raw[claim]?.charAt(0)} **Measured growth**: ${growth}`)
    .join("\n");
}

export function postMortemOf(state: SolveState): WriteUp {
  const { text = `# Post-Mortem: ${plainText(state.problem.title)}`, gap } = state.review ?? {};
  const { growth } = state.wrapUp;
  const facts = `${gap ? `> **Gap:** ${plainText(gap)}\n\n` : ""}${factsSection(state)}`;
  return { text: withFacts(growth ? withGrowth(text, plainText(describeGrowth(growth))) : text, facts), gap };
}
