// Order, tolerance and "any answer will do" have no field in a problem, so they are read from its statement.
import type { NodeKind } from "../../../languages/value-type.ts";

export interface Freedom {
  outerOrder: boolean;
  innerOrder: boolean;
}

const ANY_ORDER = /\b(any|arbitrary|no particular) order\b|\border\b.{0,70}(not|n't) (matter|important)/;
const ABOUT_ANSWER =
  /\b(return\w*|answers?|output|results?|solution)\b|^\W*(list|give|report) (each|every|them|the|all)\b/;
const ENUMERATES =
  /\b(return|generate|find)\b.{0,30}\ball (the )?(possible|unique|valid|distinct|structurally|combinations|root-to-leaf)/;
const COLLECTS = /\breturn (an? (\w+ )?(array|list) (\w+ )?(of|containing|with) )?(all\b|(grid )?coordinates\b)/;
const BY_POSITION = /\b(ans|answer|res|result)\[\w\]|\bcorresponding\b/;
const FIXES_ORDER = /\b(sorted|ascending|descending|lexicographic\w*)\b|\bin (\S+ ){1,2}order\b/;
const SETS = /\b(subsets|combinations|triplets|triples|quadruplets|groups?|critical connections)\b/;
const SEQUENCES = /\b(permutations?|coordinates?|subsequences|partition\w*|sorted order|queens?)\b/;
const ANY_ANSWER = new RegExp(
  [
    /\b(return|output|print) (the \w+ (to|of) )?any\b(?! order)/,
    /\bany (\w+ ){0,3}(answer|solution|of them|one)s? (\w+ ){0,3}(accepted|acceptable|do)\b/,
    /\b(multiple|several) (valid |correct )?(answers|solutions) are (allowed|accepted|possible)/,
    /\b(returns?|picks?|generates?) (an? )?(uniform )?random\b(?! pointer)|\brandomly (picks?|shuffles?|returns?)\b/,
    /\bequally likely\b/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);
const ANOTHER_ANSWER =
  /\balso (be )?(an? |considered )?(accepted|acceptable|(valid|correct) (answer|output|solution)|correct\b)|\b(another|other) (valid|accepted|correct|possible) (answer|output)/;

function plain(statement: string): string {
  return statement.toLowerCase().replace(/[*`\\]|(?<!\w)_|_(?!\w)/g, "");
}

function sentences(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|\n\s*\n|\n(?=\s*- )/).map((sentence) => sentence.replace(/\s+/g, " "));
}

function task(statement: string): string {
  return plain(statement).split(/^[#\s]*example\b/m)[0] ?? "";
}

/** "Find all" can be a step on the way, so it counts only where nothing else is to be returned. */
function asksForAll(description: string): boolean {
  if (ENUMERATES.test(description)) return true;
  const collects = /\breturn/.test(description) ? COLLECTS.test(description) : /\bfind all\b/.test(description);
  return collects && !BY_POSITION.test(description);
}

export function orderFreedom(statement: string): Freedom {
  const description = task(statement);
  const stated = sentences(plain(statement)).filter(
    (sentence) => ANY_ORDER.test(sentence) && (ABOUT_ANSWER.test(sentence) || /not matter/.test(sentence)),
  );
  const implied = asksForAll(description) && !FIXES_ORDER.test(description);
  if (
    stated.some((sentence) => /\b(integers|values|elements) (in|of) (the lists|each \w+) (may|can)\b/.test(sentence))
  ) {
    return { outerOrder: stated.length > 1, innerOrder: true };
  }
  const outerOrder = stated.length > 0 || implied;
  return { outerOrder, innerOrder: outerOrder && SETS.test(description) && !SEQUENCES.test(description) };
}

/** Where order is free, "also accepted" under an example only shows another order. */
export function allowsSeveralAnswers(statement: string, orderIsFree: boolean, answerIsNumber: boolean): boolean {
  const text = plain(statement).replace(/\s+/g, " ");
  return ANY_ANSWER.test(text) || (!orderIsFree && !answerIsNumber && ANOTHER_ANSWER.test(text));
}

export function toleranceOf(statement: string): number {
  const text = plain(statement);
  const exponent = /(?:within|error|differs|at most)[^.]{0,60}?(?:10\^?[({]?|1e)[-−](\d+)/.exec(text)?.[1];
  // Examples print five decimals, so nothing finer can be checked against them.
  if (exponent) return 10 ** -Math.min(Number(exponent), 5);
  return /output:?[^a-z]*\d\.\d/.test(text) ? 1e-5 : 0;
}

export function nodeKindOf(statement: string): NodeKind | undefined {
  const text = plain(statement);
  if (/quad-?tree|doubly|circular|parent (pointer|node\.)/.test(task(statement))) return undefined;
  if (/random pointer/.test(text)) return "random-list";
  if (/\bn-ary\b/.test(text)) return "n-ary";
  if (/next pointer|next right/.test(text)) return "linked-tree";
  return /\bgraph\b/.test(text) ? "graph" : undefined;
}

export function asksForPrefix(statement: string): boolean {
  const text = task(statement);
  return /in[- ]place|input (character )?array/.test(text) && /first k\b|new length/.test(text);
}

export function freesPrefixOrder(statement: string): boolean {
  return /order of (the )?elements (may|can) (be )?change|any order/.test(plain(statement));
}

/** The greatest answer that a real input has. */
export function answerLimit(statement: string): number {
  const promise =
    /\b(answer|result|output|product)s?\b[^.]{0,80}\bfits? (in|on|within)(to)? (an? )?(signed )?32[- ]bit/;
  return promise.test(plain(statement)) ? 2 ** 31 : Number.MAX_SAFE_INTEGER;
}
