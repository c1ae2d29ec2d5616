import { render } from "../../../templates/render.ts";
import { headingLevel, plainText, sectionEnd } from "../../engine/markdown-text.ts";
import type { Problem } from "../problem/problem.ts";
import type { Verified } from "./depth-mark.ts";
import { isPattern, mostSpecific, namesTopic } from "./index-topics.ts";
import { Page, type Span } from "./page.ts";
import { type Submitted, withIndexNote } from "./submission-mark.ts";

export interface IndexEntry extends Pick<Problem, "number" | "title" | "difficulty" | "topics"> {
  dir: string;
  verified?: Verified;
  submissions?: Submitted[];
}

type Difficulty = Problem["difficulty"];

const LEVELS = { easy: ["Easy", "green"], medium: ["Medium", "orange"], hard: ["Hard", "red"] } as const;
export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
const ENTRY = /^([-*+]) +\[(\d+)\b/;
/** A problem folder's path, as far as it is plain. */
const FOLDER = /leetcode\/\w+\/\d+-[\w-]*/g;
const VERDICT = / \((?:verified, depth \w+|not verified)\)/;
/** A pattern section with this comment gains headings. One without it is the user's own choice of patterns. */
const GROWS = "<!-- tdd-pair adds a heading for each new pattern";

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

function headingsIn(page: Page, section: Span): number[] {
  return page.find(section, (line) => headingLevel(line) > 0);
}

/** The list under the section's nth heading, or with no `nth` the section itself. */
function listOf(page: Page, section: Span, nth: number | undefined): Span {
  const start = nth === undefined ? undefined : headingsIn(page, section)[nth];
  return start === undefined ? section : { start, end: Math.min(section.end, sectionEnd(page.lines, start)) };
}

/** The positions of the section's headings that name a topic. */
function categoriesFor(page: Page, section: Span, topic: string): number[] {
  return headingsIn(page, section).flatMap((at, nth) => (namesTopic(page.lines[at] ?? "", topic) ? [nth] : []));
}

/** Returns its position among the section's headings. */
function addCategory(page: Page, section: Span, topic: string): number {
  const nth = headingsIn(page, section).length;
  const level = Math.max(3, headingLevel(page.lines[section.start] ?? "") + 1);
  page.append(section, [`${"#".repeat(level)} ${plainText(topic)}`]);
  return nth;
}

/** Each goes after the last entry with a lower number, so that a sorted list stays sorted and a closing bullet stays last. */
function addEntries(page: Page, list: Span, added: IndexEntry[], textOf: (listing: IndexEntry) => string): void {
  const sorted = added.toSorted((one, other) => one.number - other.number);
  const [first] = page.find(list, (line) => /^[-*+] /.test(line));
  const lineOf = (listing: IndexEntry): string => `${page.lines[first ?? -1]?.charAt(0) ?? "-"} ${textOf(listing)}`;
  if (first === undefined) {
    page.append(list, sorted.map(lineOf));
    return;
  }
  const entries = page.find(list, (line) => ENTRY.test(line));
  const places = new Map<IndexEntry, number>();
  for (const listing of sorted.toReversed()) {
    while (Number(ENTRY.exec(page.lines[entries.at(-1) ?? -1] ?? "")?.[2]) > listing.number) entries.pop();
    let at = (entries.at(-1) ?? first - 1) + 1;
    while (/^\s+\S/.test(page.lines[at] ?? "")) at++;
    places.set(listing, at);
  }
  const byPlace = Map.groupBy(sorted, (listing) => places.get(listing) ?? first);
  page.insertAll(new Map([...byPlace].map(([at, listings]) => [at, listings.map(lineOf)])));
}

/** The listings whose folders a part of the page does not name. */
function unlinked(page: Page, span: Span, listings: IndexEntry[]): IndexEntry[] {
  const mentions = page.lines
    .slice(span.start + 1, span.end)
    .flatMap((line) => [...line.matchAll(FOLDER)].map((match) => ({ start: match[0], rest: line.slice(match.index) })));
  const byStart = Map.groupBy(mentions, ({ start }) => start);
  const isNamed = (name: string): boolean =>
    (byStart.get(name.match(FOLDER)?.[0] ?? "") ?? []).some(
      ({ rest }) => rest.startsWith(name) && !/[\w-]/.test(rest.charAt(name.length)),
    );
  return listings.filter(({ dir }) => !isNamed(dir) && !isNamed(linkTarget(dir)));
}

function linkTarget(dir: string): string {
  return encodeURI(dir).replaceAll("(", "%28").replaceAll(")", "%29");
}

function linkTo({ number, title, dir }: IndexEntry, prefix: string): string {
  return `[${String(number).padStart(4, "0")} - ${plainText(title)}](${prefix}${linkTarget(dir)})`;
}

/** Files the listings of one difficulty under their topics. The page is rewritten once a topic, and not once a listing. */
function addToSection(page: Page, difficulty: Difficulty, listings: IndexEntry[], prefix: string): void {
  const section = (): Span => sectionOf(page, difficulty) as Span;
  const [name, colour] = LEVELS[difficulty];
  const hasBadges = page.lines.some((line) => ENTRY.test(line) && line.includes("img.shields.io"));
  const badge = hasBadges ? ` ![${name}](https://img.shields.io/badge/${name}-${colour})` : "";
  const isFlat =
    headingsIn(page, section()).length === 0 && page.find(section(), (line) => ENTRY.test(line)).length > 0;
  const byTopic = Map.groupBy(listings, ({ topics }) => (isFlat ? "" : (mostSpecific(topics) ?? "Other")));
  for (const [topic, added] of byTopic) {
    const nth = isFlat ? undefined : (categoriesFor(page, section(), topic)[0] ?? addCategory(page, section(), topic));
    addEntries(page, listOf(page, section(), nth), added, (listing) => linkTo(listing, prefix) + badge);
  }
}

/** It ends before a comment that switches markdownlint's rules back on, since its headings repeat others. */
function patternSection(page: Page): Span | undefined {
  const section = headed(page, /Problems by Pattern/i);
  const [restore] = section ? page.find(section, (line) => line.startsWith("<!-- markdownlint-restore")) : [];
  return section && { start: section.start, end: restore ?? section.end };
}

function addToPatterns(page: Page, listings: IndexEntry[], prefix: string): void {
  const section = (): Span => patternSection(page) as Span;
  if (!section()) return;
  const topics = [...new Set(listings.flatMap((listing) => listing.topics))];
  const grows = page.find(section(), (line) => line.startsWith(GROWS)).length > 0;
  for (const topic of grows ? topics.filter(isPattern) : []) {
    if (categoriesFor(page, section(), topic).length === 0) addCategory(page, section(), topic);
  }
  const categories = new Map(topics.map((topic) => [topic, categoriesFor(page, section(), topic)]));
  const places = listings.flatMap((listing) =>
    [...new Set(listing.topics.flatMap((topic) => categories.get(topic) ?? []))].map((nth) => ({ nth, listing })),
  );
  // From the bottom up, so that a list is filled before the one that encloses it.
  for (const [nth, group] of [...Map.groupBy(places, (place) => place.nth)].sort(([a], [b]) => b - a)) {
    const list = listOf(page, section(), nth);
    const added = unlinked(
      page,
      list,
      group.map(({ listing }) => listing),
    );
    if (added.length > 0)
      addEntries(page, list, added, (listing) => `${linkTo(listing, prefix)} - ${LEVELS[listing.difficulty][0]}`);
  }
}

/** Says on each entry's line how deep its solution is verified, where that is known. */
function markVerdicts(page: Page, section: Span, listings: IndexEntry[]): void {
  const known = new Map(listings.map(({ dir, verified }) => [dir, verified]));
  for (const at of page.find(section, (line) => ENTRY.test(line))) {
    const verified = known.get(page.lines[at]?.match(FOLDER)?.[0] ?? "");
    if (!verified) continue;
    const verdict = verified === "none" ? " (not verified)" : ` (verified, depth ${verified})`;
    const line = page.raw[at] ?? "";
    page.raw[at] = VERDICT.test(line) ? line.replace(VERDICT, verdict) : line.replace(/(?=\s*$)/, verdict);
  }
}

/** Says on each entry's line what LeetCode made of its solutions. */
function markSubmissions(page: Page, section: Span, listings: IndexEntry[]): void {
  const known = new Map(listings.map(({ dir, submissions }) => [dir, submissions]));
  for (const at of page.find(section, (line) => ENTRY.test(line))) {
    const submissions = known.get(page.lines[at]?.match(FOLDER)?.[0] ?? "");
    if (submissions) page.raw[at] = withIndexNote(page.raw[at] ?? "", submissions);
  }
}

/** `text` with no other change than to this entry's submissions. Undefined if it lacks the entry. */
export function withSubmissionsOf(text: string, listing: IndexEntry): string | undefined {
  const page = new Page(text);
  const section = sectionOf(page, listing.difficulty);
  if (!section || unlinked(page, section, [listing]).length > 0) return undefined;
  markSubmissions(page, section, [listing]);
  return page.raw.join("");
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
    const start = render("index", { needsTitle: text.trim() === "", needsPatterns: !patternSection(page) }).trimEnd();
    page.insert(page.raw.length, [...(page.raw.at(-1)?.trim() ? [""] : []), ...start.split("\n")]);
  }
  for (const [difficulty, group] of Map.groupBy(listings, (listing) => listing.difficulty)) {
    if (!sectionOf(page, difficulty)) addSection(page, difficulty);
    const section = sectionOf(page, difficulty);
    if (!section) continue;
    const added = unlinked(page, section, group);
    addToSection(page, difficulty, added, prefix);
    addToPatterns(page, added, prefix);
    markVerdicts(page, sectionOf(page, difficulty) ?? section, group);
    markSubmissions(page, sectionOf(page, difficulty) ?? section, group);
  }
  for (const difficulty of DIFFICULTIES) {
    const at = sectionOf(page, difficulty)?.start;
    const count = listings.filter((listing) => listing.difficulty === difficulty).length;
    if (at !== undefined) page.raw[at] = page.raw[at]?.replace(/\(\d+ solved\)/i, `(${count} solved)`) ?? "";
  }
  recountOverview(page, listings.length);
  return page.raw.join("");
}
