// A post-mortem has a line for LeetCode's latest verdict in each language, with a mark that the index can read.

import { VERDICTS, type VerdictName } from "../problem/leetcode/verdict.ts";
import { postMortemsIn } from "./depth-mark.ts";
import { Page } from "./page.ts";

export interface Submitted {
  language: string;
  status: VerdictName;
}

/** How the subject of a commit starts that holds nothing but a verdict. */
export const VERDICT_COMMIT = "docs: record LeetCode's verdict";

const HEADING = "## LeetCode Submissions";
/** What follows the mark on its line is the user's. */
const MARKED = new RegExp(`^.*<!-- tdd-pair leetcode: (\\w+) (${Object.keys(VERDICTS).join("|")}) -->`);
const INDEX_NOTE = new RegExp(` \\(LeetCode: (?:(?:${Object.values(VERDICTS).join("|")}) in \\w+(?:, )?)+\\)`);

function markedLines({ raw }: Page): (Submitted & { at: number })[] {
  return raw.flatMap((line, at) => {
    const [, language, status] = MARKED.exec(line) ?? [];
    return language ? { language, status: status as VerdictName, at } : [];
  });
}

export function submissionsIn(root: string, dir: string): Submitted[] {
  const marked = postMortemsIn(root, dir).flatMap((text) => markedLines(new Page(text)));
  return [...new Map(marked.map((one) => [one.language, one])).values()];
}

function withLine(postMortem: string, language: string, line: string): string {
  const page = new Page(postMortem);
  const marked = markedLines(page);
  const earlier = marked.find((one) => one.language === language);
  const last = marked.at(-1);
  if (earlier) page.raw[earlier.at] = page.raw[earlier.at]?.replace(MARKED, () => line) ?? "";
  else if (last) page.insert(last.at + 1, [line]);
  else page.insert(page.raw.length, [...(page.raw.at(-1)?.trim() ? [""] : []), HEADING, "", line]);
  return page.raw.join("");
}

/** The post-mortem with `words`, which are Markdown, in place of that language's earlier verdict. */
export function withSubmission(postMortem: string, { language, status }: Submitted, words: string): string {
  return withLine(
    postMortem,
    language,
    `- **${language}**: ${words} <!-- tdd-pair leetcode: ${language} ${status} -->`,
  );
}

/** A new post-mortem keeps the earlier one's verdicts, except that on the code which has been `rewritten`. */
export function withEarlierSubmissions(postMortem: string, earlier: string, rewritten: string): string {
  const page = new Page(earlier);
  // A model may have copied a verdict, or made one up.
  const unmarked = new Page(postMortem).raw.filter((line) => !MARKED.test(line) && line.trim() !== HEADING).join("");
  return markedLines(page)
    .filter(({ language }) => language !== rewritten)
    .reduce((text, { language, at }) => withLine(text, language, page.raw[at]?.trimEnd() ?? ""), unmarked);
}

/** An entry of the index, which says these verdicts and no others. */
export function withIndexNote(entry: string, submissions: Submitted[]): string {
  const verdicts = submissions.map(({ language, status }) => `${VERDICTS[status]} in ${language}`);
  const note = verdicts.length > 0 ? ` (LeetCode: ${verdicts.join(", ")})` : "";
  return entry.replace(INDEX_NOTE.test(entry) ? INDEX_NOTE : /(?=\s*$)/, note);
}
