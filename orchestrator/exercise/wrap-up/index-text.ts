import { render } from "../../../templates/render.ts";
import type { Problem } from "../problem/problem.ts";
import { headingLevel, outsideFences, plainText, sectionEnd } from "./markdown-text.ts";

export interface IndexEntry extends Pick<Problem, "number" | "title" | "difficulty" | "topics"> {
  dir: string;
}

type Difficulty = Problem["difficulty"];

/** The lines of a part of the page: its heading is at `start`, and it stops before `end`. */
interface Span {
  start: number;
  end: number;
}

const LEVELS = { easy: ["Easy", "green"], medium: ["Medium", "orange"], hard: ["Hard", "red"] } as const;
export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
const ENTRY = /^([-*+]) +\[(\d+)\b/;
const FILLER_WORDS = new Set(["easy", "medium", "hard", "problem", "pattern", "and"]);
const SHORT_TOPICS: Record<string, string> = { "breadth-first search": "bfs", "depth-first search": "dfs" };

/** A text that only gains lines or has single lines rewritten, so that all others keep their bytes. */
class Page {
  readonly raw: string[];
  /** Without line endings and code fences. */
  lines: string[];
  private readonly ending: string;

  constructor(text: string) {
    this.raw = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    this.lines = outsideFences(this.raw);
    this.ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  }

  insert(at: number, added: string[]): void {
    if (/[^\r\n]$/.test(this.raw[at - 1] ?? "")) this.raw[at - 1] += this.ending;
    this.raw.splice(at, 0, ...added.map((line) => line + this.ending));
    this.lines = outsideFences(this.raw);
  }

  /** Adds a block at the end of a span, before any closing rule, with a blank line on each side. */
  append({ start, end }: Span, block: string[]): void {
    const at = this.raw.findLastIndex((line, index) => index >= start && index < end && /[^\s*_-]/.test(line)) + 1;
    this.insert(at, [...(at > 0 ? [""] : []), ...block, ...(this.raw[at]?.trim() ? [""] : [])]);
  }

  find({ start, end }: Span, matches: (line: string) => boolean): number[] {
    return this.lines.flatMap((line, at) => (at > start && at < end && matches(line) ? [at] : []));
  }
}

function headed({ lines }: Page, heading: RegExp): Span | undefined {
  const start = lines.findIndex((line) => headingLevel(line) > 0 && heading.test(line));
  return start < 0 ? undefined : { start, end: sectionEnd(lines, start) };
}

function sectionOf(page: Page, difficulty: Difficulty): Span | undefined {
  const summary = new RegExp(`<summary>(<\\w+>|\\W)*${difficulty} Problems`, "i");
  const start = page.lines.findIndex((line) => summary.test(line));
  if (start < 0) return headed(page, new RegExp(`^\\W+${difficulty} Problems\\b`, "i"));
  const end = page.lines.findIndex((line, at) => at > start && line.includes("</details>"));
  return { start, end: end < 0 ? page.lines.length : end };
}

function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return words.map((word) => word.replace(/s$/, "")).filter((word) => !FILLER_WORDS.has(word));
}

function namesTopic(heading: string, topic: string): boolean {
  const words = wordsOf(heading);
  const names = [topic, SHORT_TOPICS[topic.toLowerCase()] ?? topic].map(wordsOf);
  return names.some((name) => name.length > 0 && name.every((word) => words.includes(word)));
}

/** The subsections whose headings name any of the topics, those that name most first. */
function categoriesFor(page: Page, section: Span, topics: string[]): Span[] {
  const score = (at: number): number => topics.filter((topic) => namesTopic(page.lines[at] ?? "", topic)).length;
  return page
    .find(section, (line) => headingLevel(line) > 0)
    .filter((at) => score(at) > 0)
    .sort((one, other) => score(other) - score(one))
    .map((start) => ({ start, end: Math.min(section.end, sectionEnd(page.lines, start)) }));
}

/** After the last entry with a lower number, so that a sorted list stays sorted and a closing bullet stays last. */
function addEntry(page: Page, list: Span, number: number, entry: string): void {
  const entries = page.find(list, (line) => ENTRY.test(line));
  const lower = entries.findLast((at) => Number(ENTRY.exec(page.lines[at] ?? "")?.[2]) <= number);
  const [first] = page.find(list, (line) => /^[-*+] /.test(line));
  if (first === undefined) {
    page.append(list, [`- ${entry}`]);
    return;
  }
  let at = lower === undefined ? first : lower + 1;
  while (/^\s+\S/.test(page.lines[at] ?? "")) at++;
  page.insert(at, [`${page.lines[first]?.charAt(0)} ${entry}`]);
}

function links(page: Page, span: Span, dir: string): boolean {
  const goesOn = (rest: string): boolean => /^[\w-]/.test(rest);
  const linksDir = (line: string): boolean =>
    [dir, linkTarget(dir)].some((name) =>
      line
        .split(name)
        .slice(1)
        .some((rest) => !goesOn(rest)),
    );
  return page.find(span, linksDir).length > 0;
}

function linkTarget(dir: string): string {
  return encodeURI(dir).replaceAll("(", "%28").replaceAll(")", "%29");
}

function addListing(page: Page, section: Span, listing: IndexEntry, prefix: string): void {
  const { number, title, difficulty, topics, dir } = listing;
  const [name, colour] = LEVELS[difficulty];
  const link = `[${String(number).padStart(4, "0")} - ${plainText(title)}](${prefix}${linkTarget(dir)})`;
  const hasBadges = page.lines.some((line) => ENTRY.test(line) && line.includes("img.shields.io"));
  const entry = hasBadges ? `${link} ![${name}](https://img.shields.io/badge/${name}-${colour})` : link;

  const wanted = topics.length > 0 ? topics : ["Other"];
  const [firstHeading] = page.find(section, (line) => headingLevel(line) > 0);
  const isFlat = firstHeading === undefined && page.find(section, (line) => ENTRY.test(line)).length > 0;
  const list = isFlat ? section : categoriesFor(page, section, wanted)[0];
  const level = Math.max(3, headingLevel(page.lines[section.start] ?? "") + 1);
  if (list) addEntry(page, list, number, entry);
  else page.append(section, [`${"#".repeat(level)} ${plainText(wanted[0] ?? "")}`, "", `- ${entry}`]);

  const patterns = headed(page, /Problems by Pattern/i);
  // From the bottom up, so that one entry does not move the next list.
  for (const pattern of patterns ? categoriesFor(page, patterns, topics).sort((a, b) => b.start - a.start) : []) {
    if (!links(page, pattern, dir)) addEntry(page, pattern, number, `${link} - ${name}`);
  }
}

/** The LeetCode row of a table with the column "Problems Solved". A padded cell keeps its width. */
function recountOverview(page: Page, total: number): void {
  let column = -1;
  for (const [at, line] of page.lines.entries()) {
    const cells = page.raw[at]?.split("|") ?? [];
    if (!line.includes("|")) column = -1;
    else if (/Problems Solved/i.test(line)) column = cells.findIndex((cell) => /Problems Solved/i.test(cell));
    else if (column >= 0 && /^\W*LeetCode/i.test(line)) {
      const recounted = cells[column]?.replace(/(\d+)( *)/, (whole, count: string, padding: string) =>
        Number(count) === total ? whole : `${total}${padding.slice(0, 1)}`.padEnd(padding ? whole.length : 0),
      );
      if (recounted) page.raw[at] = cells.with(column, recounted).join("|");
    }
  }
}

export function hasIndex(text: string): boolean {
  const page = new Page(text);
  return DIFFICULTIES.some((difficulty) => sectionOf(page, difficulty));
}

function addSection(page: Page, difficulty: Difficulty): void {
  const last = DIFFICULTIES.flatMap((other) => sectionOf(page, other) ?? []).sort((a, b) => b.end - a.end)[0];
  const level = headingLevel(page.lines[last?.start ?? 0] ?? "");
  const title = `${LEVELS[difficulty][0]} Problems`;
  if (last && level > 0) page.append(last, [`${"#".repeat(level)} ${title}`]);
  else {
    const block = ["<details>", `<summary>${title} (0 solved)</summary>`, "", "</details>"];
    page.append({ start: 0, end: last ? last.end + 1 : page.raw.length }, block);
  }
}

/** `text` with every listing in it and its counts right. `prefix` leads from the page to the workspace's root. */
export function withListings(text: string, listings: IndexEntry[], prefix: string): string {
  const page = new Page(text);
  if (!hasIndex(text)) {
    const start = render("index", { needsTitle: text.trim() === "" }).trimEnd();
    page.insert(page.raw.length, [...(page.raw.at(-1)?.trim() ? [""] : []), ...start.split("\n")]);
  }
  for (const listing of listings) {
    if (!sectionOf(page, listing.difficulty)) addSection(page, listing.difficulty);
    const section = sectionOf(page, listing.difficulty);
    if (section && !links(page, section, listing.dir)) addListing(page, section, listing, prefix);
  }
  for (const difficulty of DIFFICULTIES) {
    const at = sectionOf(page, difficulty)?.start;
    const count = listings.filter((listing) => listing.difficulty === difficulty).length;
    if (at !== undefined) page.raw[at] = page.raw[at]?.replace(/\(\d+ solved\)/i, `(${count} solved)`) ?? "";
  }
  recountOverview(page, listings.length);
  return page.raw.join("");
}
