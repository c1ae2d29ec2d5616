export type Field = "what" | "files" | "details" | "acceptanceCriteria" | "dependencies";

export interface WrittenStep {
  /** The number as the author wrote it: "2", "2a" or "1.3". */
  label: string;
  title: string;
  /** Each field's items: the text after its label, and each bullet below it. */
  fields: Record<Field, string[]>;
}

interface PlanLine {
  text: string;
  isCode: boolean;
}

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
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;

/** The steps of a plan in the order written; one step that holds the whole text if it names none. */
export function readSteps(text: string): WrittenStep[] {
  const lines = linesOf(text);
  const whole = { label: "1", title: "Implement the plan", fields: { ...fieldsOf(lines), details: [text] } };
  return namedSteps(lines) ?? [whole];
}

export function namesSteps(text: string): boolean {
  return namedSteps(linesOf(text)) !== undefined;
}

function namedSteps(lines: PlanLine[]): WrittenStep[] | undefined {
  const section = lines.findIndex((line) => !line.isCode && /^#+ [\d. *]*(implementation )?steps\b/i.test(line.text));
  const inSection = section < 0 ? [] : lines.slice(section + 1, endOfSection(lines, section));
  const readings = [
    stepsUnder(STEP_HEADING, lines),
    stepsUnder(NUMBERED_HEADING, inSection),
    stepsUnder(PLAIN_STEP, lines),
  ];
  return readings.find((steps) => steps.length > 0);
}

function linesOf(text: string): PlanLine[] {
  const all = text.replaceAll("\u00a0", " ").split(/\r?\n/);
  const lines = markCode(all);
  if (namedSteps(lines)) return lines;
  // Some models put the whole plan in a Markdown fence, with fences of the same length inside it.
  const first = all.findIndex((line) => /^(```+|~~~+) ?(markdown|md|text)? *$/i.test(line));
  const last = all.findLastIndex((line) => /^(```+|~~~+) *$/.test(line));
  if (first < 0 || lines[first - 1]?.isCode) return lines;
  const inner = markCode(all.slice(first + 1, last > first ? last : undefined));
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

function depthOf(line: PlanLine | undefined): number {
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
    return {
      label: label.toLowerCase(),
      title: title.trim() || `Step ${label}`,
      fields: fieldsOf(own.slice(1, endOfSection(own, 0))),
    };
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

function fieldsOf(lines: PlanLine[]): Record<Field, string[]> {
  const fields: Record<Field, string[]> = {
    what: [],
    files: [],
    details: [],
    acceptanceCriteria: [],
    dependencies: [],
  };
  let items = fields.details;
  let labelIndent = -1;
  let continues = false;
  for (const { text, isCode } of lines) {
    const start = isCode ? undefined : fieldStart(text);
    const indent = text.search(/\S/);
    const isBullet = BULLET.test(text);
    if (start) {
      items = fields[start.field];
      labelIndent = isBullet ? indent : -1;
      continues = start.rest !== "";
      if (continues) items.push(start.rest);
    } else if (isCode) {
      const holder = items === fields.files || items === fields.dependencies ? fields.details : items;
      holder.push(holder.length > 0 ? `${holder.pop()}\n${text}` : text);
    } else if (indent < 0 || /^\s*([-*_])\1{2,}\s*$/.test(text)) {
      continues = false;
    } else if (continues && !isBullet) {
      items.push(`${items.pop()} ${text.trim()}`);
    } else {
      // A bullet beside the labels, or a paragraph after them, belongs to no field; Details keeps it.
      const isOutside = isBullet ? indent <= labelIndent : indent === 0;
      if (isOutside && items.length > 0) items = fields.details;
      items.push(text.replace(BULLET, "").trim());
      continues = true;
    }
  }
  return fields;
}
