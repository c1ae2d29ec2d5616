import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import type { Problem } from "./problem.ts";

export type Header = Omit<Problem, "examples" | "signature" | "slug"> & { slug?: string };
type Fields = Record<string, unknown>;

const MAX_TITLE_LENGTH = 120;
const FRONT_MATTER = /^\s*---[ \t]*\n((?:(?=[\w#])[^\n]*\n(?:[^\n]*\n)*?)??)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const MAX_LINE_LENGTH = 2000;
const LINK = /\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?|\[[^\]]*\]\((?:"[^"]*"|[^)"])*\)|<?https?:\/\/\S+/g;
/** Markdown's own way to write a comment. */
const LINK_COMMENT = /^\[[^\]\n]*\]: *(?:#|<>)(?: .*)?$/gm;
const FIELD_LINE = /^(?:[-*+] |#+ )?[*_]*(title|number|difficulty|topics|tags|link|url)[*_]*:[*_]* *(\S.*)$/i;
const BARE_DIFFICULTY = /^(?:#+ )?[*_`]*(easy|medium|hard)[*_`]*$/i;
const SECTION_NAME = /^(problem|(problem )?(description|statement)|task|examples?( \d+)?|constraints|input)(:|$)/i;
// A mark must follow the number: "132 Pattern" and "1-bit Characters" are whole titles.
const NUMBERED_TITLE =
  /^(?:(?:leetcode |problem |lc )#?|#)(\d{1,6})\b[ .:)–—-]*(.+)$|^(\d{1,6})(?:[.:)] | [–—-] |[.．](?=\p{L}))(.+)$/iu;

const topicList = z.string().transform((text) => text.split(",").map(withoutMarkup));
const fieldsSchema = z.object({
  title: z.string().optional(),
  slug: z.string().optional(),
  number: z
    .string()
    .regex(/^\d{1,6}$/, "expected a whole number of up to six digits")
    .transform(Number)
    .default(0),
  difficulty: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["easy", "medium", "hard"]))
    .default("medium"),
  topics: z.union([z.array(z.string()), topicList]).default([]),
  url: z.url({ protocol: /^https?$/ }).optional(),
});

/** Splits the title, number, difficulty, topics and link from the statement. Front matter wins over the text. */
export function readHeader(text: string, name: string, fallbackTitle = "Untitled Problem"): Header {
  const frontMatter = FRONT_MATTER.exec(text);
  const lines = text.slice(frontMatter?.[0].length).replace(LINK_COMMENT, "").split("\n");
  const declared = readFrontMatter(frontMatter?.[1] ?? "", name);
  const above = takeFieldLines(lines, true);
  const heading = takeHeading(lines, Boolean(declared.title ?? above.title));
  const written = { ...above, ...takeFieldLines(lines, false), ...declared };
  const title = typeof written.title === "string" ? written.title : (heading ?? titleFromFileName(fallbackTitle));
  const fromTitle = splitTitle(title);

  const parsed = fieldsSchema.safeParse({
    url: written.linked,
    ...splitTitle(heading ?? ""),
    ...fromTitle,
    ...written,
    title: fromTitle.title,
  });
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => `${issue.path.join(".")} (${issue.message})`).join(", ");
    throw new UserError(`${name} has an invalid ${faults}.`, "Correct that field or leave it out.");
  }
  return { ...parsed.data, title: parsed.data.title || "Untitled Problem", statement: lines.join("\n").trim() };
}

function readFrontMatter(yaml: string, name: string): Fields {
  try {
    // The failsafe schema keeps every value a string, so `number: 0011` and `title: 2048` stay as typed.
    const value = parseYaml(yaml, { schema: "failsafe", logLevel: "error" }) ?? {};
    const entries = Object.entries(z.record(z.string(), z.unknown()).parse(value));
    return Object.fromEntries(entries.filter(([, field]) => field).map(([key, field]) => [fieldName(key), field]));
  } catch (error) {
    const reason = error instanceof z.ZodError ? "it is not a list of fields" : messageOf(error).split("\n")[0];
    throw new UserError(
      `${name} has unreadable front matter (${reason}).`,
      "Write one `field: value` a line, and quote a value that contains a colon.",
    );
  }
}

function fieldName(written: string): string {
  const key = written.toLowerCase();
  if (key === "tags") return "topics";
  return key === "link" ? "url" : key;
}

function takeFieldLines(lines: string[], isAboveTitle: boolean): Fields {
  const fields: Fields = {};
  let taken = 0;
  for (; taken < lines.length; taken++) {
    const line = (lines[taken] ?? "").trim();
    const [, key, value] = FIELD_LINE.exec(line) ?? [];
    const difficulty = BARE_DIFFICULTY.exec(line)?.[1];
    if (key && value) fields[fieldName(key)] = fieldValue(fieldName(key), value);
    else if (difficulty) fields.difficulty = difficulty;
    else if (isNavigation(line, isAboveTitle)) Object.assign(fields, fieldsOfLinks(line));
    else if (!/^(-{3,}|\*{3,}|_{3,})?$/.test(line)) break;
  }
  lines.splice(0, taken);
  return fields;
}

/** A line of badges or links, such as to a translation or the next problem. A figure is not one, nor a linked title. */
function isNavigation(line: string, isAboveTitle: boolean): boolean {
  if (line.length > MAX_LINE_LENGTH || !/^[\s|·•/-]*$/.test(line.replace(LINK, "")) || !/\]\(|http/.test(line))
    return false;
  if (line.startsWith("![")) return isAboveTitle || /shields\.io|badge|difficulty/i.test(line);
  return !isAboveTitle || !/^\[\d+\\?\. /.test(line);
}

function fieldsOfLinks(line: string): Fields {
  const difficulty = /(?:!\[|badge\/-?)(?:(?:difficulty|leetcode)\W+)?(easy|medium|hard)\b/i.exec(line)?.[1];
  const linked = /https?:\/\/[^\s<>()]+\/problems\/[\w-]+\/?/.exec(line)?.[0];
  return { ...(difficulty && { difficulty }), ...(linked && { linked }) };
}

/** Writes `[text][name]` and `[text]` as inline links, and takes the definitions that they use out of the lines. */
function withInlineLinks(heading: string, lines: string[]): string {
  return heading.replace(/\[([^[\]]+)\](?: ?\[([^[\]]*)\])?(?!\()/g, (whole, text: string, name?: string) => {
    const start = `[${name || text}]:`.toLowerCase();
    const index = lines.findIndex((line) => line.trimStart().toLowerCase().startsWith(start));
    if (index < 0) return whole;
    const [definition = ""] = lines.splice(index, 1, "");
    return `[${text}](${definition.trim().slice(start.length).trim()})`;
  });
}

function fieldValue(key: string, value: string): string {
  if (key === "url") return /https?:\/\/[^\s<>)\]]+/.exec(value)?.[0] ?? value;
  if (key === "difficulty") return /\b(easy|medium|hard)\b/i.exec(value.replaceAll("_", ""))?.[0] ?? value;
  return withoutMarkup(value);
}

function takeHeading(lines: string[], hasTitle: boolean): string | undefined {
  const line = (lines[0] ?? "").trim();
  if (line.length > 4 * MAX_TITLE_LENGTH) return undefined;
  const underlined = /^ *(=+|-{2,}) *$/.test(lines[1] ?? "");
  const marked = underlined || /^#|^<h\d|^(\*\*|__).*\1$/.test(line);
  const looksLikeTitle =
    !hasTitle &&
    line.replace(/\]\(.*\)/, "").length <= (/^\d+\\?\. /.test(line) ? MAX_TITLE_LENGTH : 80) &&
    !/[.:,;]$|^(```|~~~|function )/.test(line);
  const text = withoutMarkup(line.replace(/^#+(?!\d) *| #+$|<\/?h\d>/g, "")).replace(/^problem: +/i, "");
  if (!(marked || looksLikeTitle) || SECTION_NAME.test(text)) return undefined;
  lines.splice(0, underlined ? 2 : 1);
  return withInlineLinks(text, lines);
}

function withoutMarkup(text: string): string {
  return text
    .trim()
    .replace(/^(\*{1,2}|_{1,2}|`)(.+)\1$/, "$2")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1");
}

function splitTitle(written: string): Fields {
  const fields: Fields = {};
  let title = written
    .slice(0, 4 * MAX_TITLE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  for (const [badge] of title.matchAll(/\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?/g)) {
    Object.assign(fields, fieldsOfLinks(badge));
    title = title.replace(badge, "").trim();
  }
  const link = /\[(.+)\]\(<?([^\s)>]*)>?(?: "[^"]*"| '[^']*')?\)/.exec(title);
  if (link) title = withoutMarkup(title.replace(link[0], () => withoutMarkup(link[1] ?? "")));
  if (link?.[2]?.match(/^https?:/)) fields.url = link[2];
  // doocs/leetcode marks a Premium problem with a lock.
  title = title.replace(/ 🔒$/u, "");
  const difficulty = / (?:[([]|[–—-] )(easy|medium|hard)[)\]]?$/i.exec(title);
  if (difficulty) [title, fields.difficulty] = [title.slice(0, difficulty.index), difficulty[1]];
  const numbered = NUMBERED_TITLE.exec(title);
  if (numbered) [title, fields.number] = [numbered[2] ?? numbered[4] ?? title, numbered[1] ?? numbered[3]];
  return { ...fields, title: title.slice(0, MAX_TITLE_LENGTH).toWellFormed().trim() };
}

function titleFromFileName(fileName: string): string {
  return fileName
    .replace(/^(\d{4})[-_]/, "$1. ")
    .replace(/[-_]+/g, " ")
    .replace(/(?<=^| )[a-z]/g, (letter) => letter.toUpperCase());
}
