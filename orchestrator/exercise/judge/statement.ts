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
/** These would also match prose about the steps to a count, so they apply to other answers only. */
const ANY_OBJECT = new RegExp(
  [
    /\b(return|output|print) (an?|the) ([\w-]+ ){1,5}(representing|describing|denoting|containing|holding|giving|forming) any\b(?! order| number of)/,
    /\b(return|output|print) (an?|the) ([\w-]+ ){1,3}(of|to|for|with) any (such|one|valid|possible)\b/,
    /(^|(?<!\d)[.,;:] |\b(task|goal|job) is to |\byou (must|should|need to) )(find|construct|build|produce|generate|give|provide|report) any\b(?! order| number of)/,
    /\b(return|output|print|find|construct) (an arbitrary|one such|one (possible|valid)|some valid)\b(?! order)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);
const ANY_CHOICE = new RegExp(
  [
    /(?<!ing )\bany\b(?! (\w+ )?order| number of)((?!within|error|differ|10\^|1e-| not )[^.]){0,90} (is|are|(will|would) be) (also )?(accepted|acceptable|fine|ok|okay|(considered|judged|counted as|accepted as) (correct|right))\b/,
    /\bany (\w+ ){0,3}(answer|solution|output|of them|of these|one)s? ((is|are) (allowed|valid|correct|right)|works|counts|suffices|(may|can) be returned)\b/,
    /\bany (valid|such|correct) [\w ]{1,30} (will do|works|suffices|(may|can) be returned)\b/,
    /\b(multiple|several|many|more than one|tie)\b[^.]{0,80}\b((choose|pick) any (one )?answer|(give|report|provide) any (one|of them|answer)|(return|output|print) (just |only )?(one of (them|these)|either( one| of them|\.)|whichever))/,
    /\b(accepts?|allows?) any (valid|correct|such) (?!order)/,
    /\b(does not|doesn't) matter which\b[^.]{0,40}\b(return|output)|\bwhichever\b[^.]{0,30}\byou (like|want|prefer)\b/,
    /\beither (one|answer|of them) (is|will be) (accepted|acceptable|fine|correct)\b/,
    /\ball (valid|correct|such) (answers|solutions|outputs) (are|will be) accepted\b/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);
const NOT_UNIQUE =
  /\b(answer|solution|output|result) (is not|isn't|(may|might|need) not be) (necessarily |always )?unique\b|\bthere (may|might|can|could) be (multiple|several|many|more than one) (valid |correct |right |possible )?(answers?|outputs?)\b|\bmore than one (valid |correct )?answer (is|may be) (possible|correct|right|valid)/;
const BREAKS_TIES =
  /\b(smallest|largest|minimum|maximum|lowest|highest|first|last|leftmost|rightmost|earliest|latest)\b/;
const ANOTHER_ANSWER =
  /\balso (be )?(an? |considered )?(accepted|acceptable|(valid|correct) (answer|output|solution)|correct\b)|\b(another|other) (valid|accepted|correct|possible) (answer|output)|\bone possible (answer|output) is\b|\bboth (accepted|acceptable|valid|correct) answers\b/;

function plain(statement: string): string {
  return statement.toLowerCase().replace(/[*`\\]|(?<!\w)_|_(?!\w)/g, "");
}

function sentences(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|\n\s*\n|\n(?=\s*- )/).map((sentence) => sentence.replace(/\s+/g, " "));
}

function task(statement: string): string {
  return plain(statement).split(/^[# \t]*example\b/m)[0] ?? "";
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
  const beyondOrder = orderIsFree ? text.replace(/\bany (permutation|ordering)\b/g, "") : text;
  if (ANY_ANSWER.test(text) || ANY_CHOICE.test(beyondOrder)) return true;
  const open = NOT_UNIQUE.exec(text);
  if (open && !orderIsFree && !BREAKS_TIES.test(text.slice(open.index, open.index + 200))) return true;
  if (answerIsNumber) return false;
  return ANY_OBJECT.test(text) || (!orderIsFree && ANOTHER_ANSWER.test(text));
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
  if (/\bchild pointer\b/.test(text) && /\bmulti-?level\b/.test(text)) return "multilevel";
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
