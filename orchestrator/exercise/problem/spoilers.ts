// A README often goes on with hints and worked solutions. A learner and the Verifier must see neither.
import { FENCED, MARKDOWN_CODE, tagsIn } from "./tags.ts";

export interface CodeBlock {
  language: string;
  code: string;
}

export interface Separated {
  statement: string;
  /** The code that was left out. Only its signature may be used. */
  code: CodeBlock[];
  /** Whether anything was left out. */
  isCut: boolean;
}

/** A line, or a whole code block. A label such as `**Hint:**` is a heading of the lowest level. */
interface Piece {
  text: string;
  block?: CodeBlock;
  heading?: Heading;
}

interface Heading {
  level: number;
  name: string;
  /** Whether its text follows on the same line. */
  hasText: boolean;
}

const LABEL_LEVEL = 7;
const QUALIFIER =
  /(?:(?:my|the|an?|our|official|reference|sample|model|worked|possible|optimal|optimi[sz]ed|naive|brute[- ]force|alternative|show|view|python\d?|java|c\+\+|(?:java|type)script) ){0,3}/;
const SPOILER = new RegExp(
  `^${QUALIFIER.source}(?:solutions?|hints?|approach(?:es)?|editorial|intuition|spoilers?|题解|解法|思路|解题思路)(?: ?#?\\d+\\b.*| [ivx]+| ?[-–—(&/].*| (?:and|in|using|with) .*)?$`,
);
const LATE_LABEL =
  /^(?:(?:related )?topics|tags|similar (?:questions|problems)|related problems|companies|(?:key )?(?:ideas?|insights?)|algorithm|analysis|complexity(?: analysis)?|walkthrough|discuss(?:ion)?|my notes|thinking|thought process|strategy|tutorial|how (?:to solve|it works).*|method \d.*)$/;
const LATE_HEADING =
  /\b(?:solutions?|hints?|approach(?:es)?|editorial|intuition|walkthrough|dry run)\b|^(?:time |space |time and space )complexity|^(?:answer|tips?)$/;
const OF_STATEMENT = /^(?:examples?|sample|input|constraints?|description|problem|task)\b/;
const CLOSING_PART = /^(?:examples?(?: \d+)?|input|output|explanation|constraints?|notes?|follow[ -]?up)$/;
const OUTPUT = /^\W{0,24}(?:sample |expected )?output\b|\boutput\W{0,2}:/im;
const OUTPUT_VALUE = /\boutput(?: \d+)?[\s:：*_`\\>]*(?:(?:text|json)\n)?(?:[-\d"'“[{]|true|false|null)/i;
const NOT_CODE = /^(?:text|txt|plain(?:text)?|json|output|console)$/i;
const FUNCTION_HEAD =
  /^[ \t]*(?:(?:export |default |async |pub )*(?:function|def|func|fn|fun)\b.*\(.*|(?:export )?(?:const|let|var) \w+.*= *(?:function\b|\(.*=>|\w+ *=>).*|(?!(?:if|for|while|switch|else|catch)\b)\w[\w<>[\],*&: ]*\(.*\)[^;\n]*\s*\{.*)/gm;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*|"""[\s\S]*?"""|(?<=^|\s)# .*/gm;
const WORK =
  /\b(?:for|while|if)\b|\breturn +(?!(?:-?[01]|null|nullptr|None|true|false|\[\]|\{\}|""|''|new \w+[^;\n]{0,12}|function\b.*);?\s*(?:\}|$))\S|(?<=\) *(?::[^=\n]+)?)=> *[^\s{].*[(+*]|\w\.\w+\(/m;

/** Splits what a solver may read from what gives the solution away. */
export function withoutSpoilers(written: string): Separated {
  const { text, folded } = unfolded(written);
  const pieces = piecesOf(text);
  const firstOutput = firstOutputAmong(pieces);
  const inputs = /\binput\W{0,4}:(.{0,999})/i.exec(text)?.[1] ?? "";
  const names = [...inputs.matchAll(/(\w+) *=/g)].map(([, name = ""]) => name);
  // Above the examples, a function on other values is more likely a part of the task.
  const isWorked = ({ block }: Piece, index: number): boolean =>
    block !== undefined && solves(block, index > firstOutput ? [] : names);
  const dropped = new Set(spoilerSections(pieces, firstOutput));
  const firstCode = pieces.findIndex(
    (piece, index) => index > firstOutput && !dropped.has(piece) && isWorked(piece, index),
  );
  // Code under no known heading has its explanation above it, and below it.
  if (firstCode >= 0) {
    const end = Math.min(firstCode, endOfStatement(pieces.slice(0, firstCode), firstOutput));
    for (const piece of pieces.slice(end, nextPart(pieces, firstCode))) dropped.add(piece);
  }
  for (const piece of pieces.filter(isWorked)) dropped.add(piece);
  if (dropped.size + folded.length === 0) return { statement: text, code: [], isCut: false };

  const kept = pieces.filter((piece) => !dropped.has(piece)).map((piece) => piece.text);
  return {
    statement: kept
      .join("\n")
      .trim()
      .replace(/\n[-*_]{3,}$/, "")
      .trim(),
    code: [...pieces.flatMap((piece) => (dropped.has(piece) && piece.block) || []), ...folded.flatMap(codeBlocksIn)],
    isCut: true,
  };
}

function* spoilerSections(pieces: Piece[], firstOutput: number): Generator<Piece> {
  let [hasConstraints, end] = [false, 0];
  for (const [index, piece] of pieces.entries()) {
    const { heading } = piece;
    const isLate = index > firstOutput;
    if (index >= end && heading && isSpoiler(heading, isLate, hasConstraints)) {
      const isRemark = heading.hasText && (!isLate || heading.name.startsWith("hint"));
      if (isRemark) end = after(pieces, index, (next) => next.text.trim() === "" || isOfStatement(next));
      else if (isLate) end = nextPart(pieces, index);
      else end = after(pieces, index, (next) => isOfStatement(next) || isSibling(next, heading));
    }
    if (index < end) yield piece;
    else hasConstraints ||= heading?.name === "constraints";
  }
}

/** The position of the first piece after `start` that passes the test, or else the end. */
function after(pieces: Piece[], start: number, test: (piece: Piece) => boolean): number {
  let index = start + 1;
  while (index < pieces.length && !test(pieces[index] as Piece)) index++;
  return index;
}

function isOfStatement({ heading, block }: Piece): boolean {
  return OF_STATEMENT.test(heading?.name ?? "") || /^\W{0,24}input:/im.test(block?.code ?? "");
}

function isSibling({ heading }: Piece, { level }: Heading): boolean {
  return heading !== undefined && heading.level <= level && heading.level < LABEL_LEVEL;
}

/** A solution may walk through an example again, so only a part that the statement still lacks ends it. */
function nextPart(pieces: Piece[], start: number): number {
  const seen = new Set(pieces.slice(0, start).map(({ heading }) => heading?.name));
  const level = pieces[start]?.heading?.level ?? LABEL_LEVEL;
  return after(pieces, start, ({ heading }) => {
    if (!heading || seen.has(heading.name)) return false;
    const number = Number(/^example (\d+)$/.exec(heading.name)?.[1]);
    return heading.name === "constraints" || (heading.level <= level && seen.has(`example ${number - 1}`));
  });
}

/** After the constraints, or else the last example, and the notes that follow directly. */
function endOfStatement(pieces: Piece[], firstOutput: number): number {
  const constraints = pieces.findIndex(({ heading }) => heading?.name === "constraints");
  const example = pieces.findLastIndex(({ heading }) => /^example \d+$/.test(heading?.name ?? ""));
  const output = after(pieces, Math.max(example, firstOutput) - 1, ({ text }) => OUTPUT.test(text));
  const start = constraints > firstOutput ? constraints : Math.min(output, pieces.length - 1);
  let [awaitsText, isInParagraph] = [false, true];
  for (let index = start; index < pieces.length; index++) {
    const { text, heading, block } = pieces[index] as Piece;
    const isPart = heading !== undefined && CLOSING_PART.test(heading.name);
    const goesOn = isPart || block || (!heading && (awaitsText || /^(?:[-*+] |\s|!\[)/.test(text)));
    if (text.trim() !== "" && !goesOn && (!isInParagraph || (heading?.level ?? LABEL_LEVEL) < LABEL_LEVEL))
      return index;
    isInParagraph = text.trim() !== "";
    if (isInParagraph) awaitsText = isPart && !heading.hasText;
  }
  return pieces.length;
}

/** What an author folds away is a spoiler, unless its summary names a part of the statement. */
function unfolded(written: string): { text: string; folded: string[] } {
  const folded: string[] = [];
  let [text, position] = ["", 0];
  for (const { name, start, end, inner } of tagsIn(written, MARKDOWN_CODE)) {
    if (name !== "details" || start < position) continue;
    const whole = written.slice(start, inner ? end : undefined);
    const summary = /<summary\b.*?<\/summary>/is.exec(whole)?.[0].replace(/<[^<>]*>|[*_]/g, "") ?? "";
    if (
      /^\W{0,24}(?:more )?(?:examples?|constraints|description|problem|notes?|follow)\b/i.test(summary) &&
      !/solution|hint|walk/i.test(summary)
    )
      continue;
    folded.push(whole);
    text += written.slice(position, start);
    position = start + whole.length;
  }
  return { text: text + written.slice(position), folded };
}

export function codeBlocksIn(text: string): CodeBlock[] {
  return [...text.matchAll(FENCED)].map(({ groups }) => ({
    language: groups?.language ?? "",
    code: groups?.code ?? "",
  }));
}

/** Above the first example, "Output" describes the format. */
function firstOutputAmong(pieces: Piece[]): number {
  const outputs = pieces.flatMap(({ text }, index) => (OUTPUT.test(text) ? index : []));
  const isValue = (index: number): boolean =>
    OUTPUT_VALUE.test(
      pieces
        .slice(index, index + 3)
        .map(({ text }) => text)
        .join("\n"),
    );
  return outputs.find(isValue) ?? outputs[0] ?? pieces.length;
}

function isSpoiler({ name, level }: Heading, isLate: boolean, hasConstraints: boolean): boolean {
  if (SPOILER.test(name)) return true;
  if (!isLate) return false;
  if (LATE_LABEL.test(name)) return true;
  // An example has an explanation too, but the examples come before the constraints.
  return level < LABEL_LEVEL && (LATE_HEADING.test(name) || (hasConstraints && name === "explanation"));
}

/** Whether the code has a function that takes these names and does more than a stub. */
function solves({ language, code }: CodeBlock, names: string[]): boolean {
  const bare = code.replace(COMMENT, "");
  const isSolutionClass = /\b(?:class|impl|object) Solution\b/.test(bare);
  if (NOT_CODE.test(language) && !isSolutionClass && /^\W{0,24}(?:input|output)\b/im.test(code)) return false;
  const heads = bare.split("\n").some((line) => line.length > 999) ? [] : (bare.match(FUNCTION_HEAD) ?? []);
  const takesInput = heads.some((head) => names.every((name) => head.split(/\W+/).includes(name)));
  return (isSolutionClass || takesInput) && WORK.test(bare);
}

function piecesOf(text: string): Piece[] {
  const pieces = [...text.matchAll(new RegExp(`${FENCED.source}.*|^.*$`, "gm"))].map(({ 0: whole, groups }): Piece => {
    const block = groups?.fence ? { language: groups.language ?? "", code: groups.code ?? "" } : undefined;
    return { text: whole, block };
  });
  return pieces.map((piece, index) =>
    piece.block ? piece : { ...piece, heading: headingOf(piece.text, pieces[index + 1]?.text ?? "") },
  );
}

function headingOf(line: string, next: string): Heading | undefined {
  const underline = /^(?:(=){3,}|-{3,}) *$/.exec(next);
  const level = /^ {0,3}(#{1,6}) /.exec(line)?.[1]?.length ?? (underline ? (underline[1] ? 1 : 2) : LABEL_LEVEL);
  const plain = line
    .replace(/[*_`\\]|\]\(.*/g, "")
    .replace(/^[^\p{L}]+/u, "")
    .toLowerCase();
  const [label = "", ...rest] = plain.split(/[:：]/);
  const name = label.replace(/[^\p{L}\d)+]+$/u, "");
  if (level < LABEL_LEVEL) return name ? { level, name, hasText: false } : undefined;
  const isLabel = rest.length > 0 || /^[> ]*(\*\*|__).*\1 *$/.test(line) || /^[A-Z]\w+(?: \w+)? *$/.test(line);
  const isItem = /^\s*(?:[-*+]|\d+\.) /.test(line) && !name.startsWith("hint");
  return isLabel && !isItem && name.length <= 60 ? { level, name, hasText: rest.join("").trim() !== "" } : undefined;
}
