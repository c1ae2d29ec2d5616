export type Field = "what" | "files" | "details" | "acceptanceCriteria" | "dependencies";

export interface WrittenStep {
  /** The number as the author wrote it: "2", "2a" or "1.3". */
  label: string;
  title: string;
  /** Each field's items: the text after its label, and each bullet below it. */
  fields: Record<Field, string[]>;
  /** Lines after the criteria that belong to no field, and so may be more of them. */
  strays: string[];
  lines: PlanLine[];
}

export interface PlanLine {
  text: string;
  isCode: boolean;
}

export const UNTITLED_STEP = "Implement the plan";

const FIELD_LABELS: [Field, RegExp][] = [
  ["what", /^(what|goal)$/i],
  ["files", /^(files?|file\(s\))( (to \w+|touched|changed|affected))?$/i],
  ["details", /^(details?|how|notes?)$/i],
  ["acceptanceCriteria", /^(acceptance([ -]criteri(a|on))?|done when)$/i],
  ["dependencies", /^(dependenc(y|ies)|depends on|deps)$/i],
];
const NUMBER = String.raw`0*(\d{1,6}(?:\.\d{1,3}|[a-z])?)\b`;
const STEP_HEADING = new RegExp(String.raw`^ {0,3}(?:#{1,6} [^\p{L}\d]{0,8}|\*\*|__)step #?${NUMBER}(.*)$`, "iu");
const PLAIN_STEP = new RegExp(String.raw`^(?:[-*+] |\d+[.)] )?(?:\*\*)?step ${NUMBER}([* ]*[\p{Pd}:.)].*)$`, "iu");
const NUMBERED_HEADING = new RegExp(String.raw`^#{1,6} (?:\*\*)?${NUMBER}(.*)$`, "iu");
const BULLET = /^\s*(?:[-*+•◦▪–—]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const OTHER_LABEL = /^[*_]*[\p{L} ]{3,25}[*_]*(?::| [\p{Pd}] )/u;

/** The steps of a plan in the order written; one step that holds the whole text if it names none. */
export function readSteps(text: string): WrittenStep[] {
  const lines = linesOf(text);
  const steps = namedSteps(lines);
  if (!steps) {
    const { fields, strays } = fieldsOf(lines);
    return [{ label: "1", title: UNTITLED_STEP, fields: { ...fields, details: [text] }, strays, lines }];
  }
  const { acceptanceCriteria } = fieldsOf(linesOutside(steps, lines)).fields;
  if (acceptanceCriteria.length === 0) return steps;
  const label = String(Math.max(...steps.map((step) => Number.parseInt(step.label, 10))) + 1);
  const fields = { ...fieldsOf([]).fields, acceptanceCriteria };
  return [...steps, { label, title: "The criteria outside the steps", fields, strays: [], lines: [] }];
}

export function linesOutside(steps: WrittenStep[], lines: PlanLine[]): PlanLine[] {
  const inside = new Set(steps.flatMap((step) => step.lines));
  return lines.filter((line) => !inside.has(line));
}

export function isListItem(text: string): boolean {
  return BULLET.test(text);
}

/** A heading that is no field's label. */
export function isHeading(line: PlanLine): boolean {
  return depthOf(line) <= 6 && !fieldStart(line.text);
}

export function namesSteps(text: string): boolean {
  return namedSteps(linesOf(text)) !== undefined;
}

export function namedSteps(lines: PlanLine[]): WrittenStep[] | undefined {
  const section = lines.findIndex((line) => !line.isCode && /^#+ [\d. *]*(implementation )?steps\b/i.test(line.text));
  const inSection = section < 0 ? [] : lines.slice(section + 1, endOfSection(lines, section));
  const readings = [
    stepsUnder(STEP_HEADING, lines),
    stepsUnder(NUMBERED_HEADING, inSection),
    stepsUnder(PLAIN_STEP, lines),
  ];
  return readings.find((steps) => steps.length > 0);
}

export function linesOf(text: string): PlanLine[] {
  const all = text.replaceAll("\u00a0", " ").split(/\r?\n/);
  const lines = markCode(all);
  if (namedSteps(lines)) return lines;
  // Some models put the whole plan in a Markdown fence, with fences of the same length inside it.
  const first = all.findIndex((line) => /^(```+|~~~+) ?(markdown|md|text)? *$/i.test(line));
  const last = all.findLastIndex((line) => /^(```+|~~~+) *$/.test(line));
  if (first < 0 || lines[first - 1]?.isCode) return lines;
  const inner = markCode(all.map((line, index) => (index === first || (index === last && last > first) ? "" : line)));
  return namedSteps(inner) ? inner : lines;
}

function markCode(lines: string[]): PlanLine[] {
  let fence: string | undefined;
  return lines.map((text) => {
    const [, marker, rest] = /^\s*(`{3,}|~{3,})([^`]*)$/.exec(text) ?? [];
    const isCode = fence !== undefined || marker !== undefined;
    if (fence === undefined) fence = marker;
    else if (marker?.startsWith(fence) && !rest?.trim()) fence = undefined;
    return { text, isCode };
  });
}

export function depthOf(line: PlanLine | undefined): number {
  return (line && !line.isCode && /^ {0,3}(#{1,6}) /.exec(line.text)?.[1]?.length) || Number.POSITIVE_INFINITY;
}

function endOfSection(lines: PlanLine[], start: number): number {
  const depth = Math.min(depthOf(lines[start]), 6);
  const end = lines.findIndex((line, index) => index > start && depthOf(line) <= depth && !fieldStart(line.text));
  return end < 0 ? lines.length : end;
}

function stepsUnder(heading: RegExp, lines: PlanLine[]): WrittenStep[] {
  const starts = lines.flatMap((line, index) => (!line.isCode && heading.test(line.text) ? [index] : []));
  // Beside real headings, a bold "Step 1" is a mention of a step.
  const headings = starts.filter((start) => depthOf(lines[start]) <= 6);
  return (headings.length > 0 ? headings : starts).map((start, index, all) => {
    const own = lines.slice(start, all[index + 1]);
    const [, label = "", rest = ""] = heading.exec(own[0]?.text ?? "") ?? [];
    const title = rest.replaceAll("**", "").replace(/^[\s\p{Pd}:.)_]+|(?<=\S)\s#+$/gu, "");
    const section = own.slice(0, endOfSection(own, 0));
    const { fields, strays } = fieldsOf(section.slice(1));
    return { label: label.toLowerCase(), title: title.trim() || `Step ${label}`, fields, strays, lines: section };
  });
}

function fieldStart(line: string): { field: Field; rest: string } | undefined {
  const text = line.replace(BULLET, "").replace(/^#+ /, "").trim();
  const [, marks = "", name = "", separator, rest = ""] =
    /^([*_]{0,3})([a-z() ]{3,25}?(?:-criteria)?) ?(?:\1 ?([\p{Pd}:]+)|[\p{Pd}:]+ ?\1|\1$)(.*)$/iu.exec(text) ??
    /^(\*\*)([a-z() ]{3,25})\*\*()( .*)$/i.exec(text) ??
    [];
  // "file-based" and "what-if" are words, not labels.
  if (!marks && separator === "-" && text[name.length] === "-" && /^\S/.test(rest)) return undefined;
  const field = FIELD_LABELS.find(([, label]) => label.test(name.trim()))?.[0];
  return field && { field, rest: rest.trim() };
}

/** `unlabelled` are the lines that start an item under no label, and `strays` those of them that follow criteria. */
export function fieldsOf(lines: PlanLine[]): Pick<WrittenStep, "fields" | "strays"> & { unlabelled: string[] } {
  const fields: Record<Field, string[]> = {
    what: [],
    files: [],
    details: [],
    acceptanceCriteria: [],
    dependencies: [],
  };
  const [unlabelled, strays]: [string[], string[]] = [[], []];
  /** The open label, and the indent of its last item. */
  let label: { field: Field; indent: number; itemIndent?: number } | undefined;
  let continues = false;
  for (const line of lines) {
    const { text, isCode } = line;
    const start = isCode ? undefined : fieldStart(text);
    const indent = text.search(/\S/);
    const isBullet = isListItem(text);
    const items = fields[label?.field ?? "details"];
    if (start) {
      label = { field: start.field, indent: isBullet ? indent : -1 };
      continues = start.rest !== "";
      if (continues) fields[start.field].push(start.rest);
    } else if (isCode) {
      const holder = items === fields.files || items === fields.dependencies ? fields.details : items;
      holder.push(holder.length > 0 ? `${holder.pop()}\n${text}` : text);
    } else if (indent < 0 || /^\s*([-*_=])\1{2,}\s*$/.test(text)) {
      continues = false;
    } else if (continues && !isBullet && !isHeading(line)) {
      items.push(`${items.pop()} ${text.trim()}`);
    } else {
      const item = text.replace(BULLET, "").trim();
      // A bullet beside the labels, or a paragraph after them, belongs to no field; Details keeps it.
      const isOutside = (isBullet ? indent <= (label?.indent ?? -1) : indent === 0) && items.length > 0;
      // Criteria are often left unindented. Only after indented ones is "- Risks: none" a label of its own.
      const isCriterion =
        isBullet && label?.field === "acceptanceCriteria" && (label.itemIndent === indent || !OTHER_LABEL.test(item));
      if (isHeading(line) || (isOutside && !isCriterion)) label = undefined;
      fields[label?.field ?? "details"].push(item);
      if (label) label.itemIndent = indent;
      else unlabelled.push(text);
      if (!label && fields.acceptanceCriteria.length > 0) strays.push(text);
      continues = !isHeading(line);
    }
  }
  return { fields, unlabelled, strays };
}
