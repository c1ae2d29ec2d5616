import { applyFixes, type LintError } from "markdownlint";
import { lint } from "markdownlint/sync";
import { render } from "../../../templates/render.ts";
import type { Problem } from "./problem.ts";

/** The method's Markdown standards. */
export const MARKDOWN_RULES = {
  MD013: false,
  MD024: false,
  MD033: { allowed_elements: ["details", "summary", "sup", "sub", "br", "img"] },
  MD041: false,
};

// Only these fixes are safe: others would rewrite `a * b * c` or `(x)[i]`.
const SPACING_RULES = new Set(["MD009", "MD012", "MD022", "MD031", "MD032", "MD047", "MD058"]);

/** The statement keeps its words. Spacing is fixed, and any other rule that it breaks is turned off by name. */
export function readmeOf({ number, title, difficulty, topics, url, statement, warnings = [] }: Problem): string {
  const draft = render("problem-readme", {
    heading: escaped(number > 0 ? `${number}. ${title}` : title),
    difficulty: difficulty.charAt(0).toUpperCase() + difficulty.slice(1),
    topics: escaped(topics.join(", ")),
    url: url?.replace(/[\s<>]/g, encodeURIComponent) ?? "",
    statement,
    warnings: warnings.map(escaped),
  });
  const spacing = faultsIn(draft).filter((fault) => SPACING_RULES.has(ruleOf(fault)));
  const readme = applyFixes(draft, spacing);
  const broken = [...new Set(faultsIn(readme).map(ruleOf))].sort();
  return broken.length === 0 ? readme : `${readme}\n<!-- markdownlint-disable-file ${broken.join(" ")} -->\n`;
}

function faultsIn(markdown: string): LintError[] {
  return lint({ strings: { markdown }, config: MARKDOWN_RULES }).markdown ?? [];
}

function ruleOf(fault: LintError): string {
  return fault.ruleNames[0] ?? "";
}

function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#]/g, "\\$&");
}
