// Values as they are typed in Java and C++, where a list has braces and may name its type.

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/.source;
const LIST_TYPE = /new\s+\w+\s*(?:\[\s*\]\s*)+(?=\{)|(?:std::)?vector<[\w\s<>:]+>\s*(?=\{)/.source;
const LIST_CALL = /(?:List\.of|Arrays\.asList)\(/.source;
const TOKEN = new RegExp(`${QUOTED}|(${LIST_TYPE})|(${LIST_CALL}|[{(])|([})])|(\\bnullptr\\b)|(?<=\\d)(LL?)\\b`, "g");

/** The text with each such list, and each of Python's tuples, in square brackets. */
export function withSquareLists(text: string): string {
  return text.replace(TOKEN, (whole, type, opening, closing, none, suffix) => {
    if (type || suffix) return "";
    if (none) return "null";
    return opening ? "[" : closing ? "]" : whole;
  });
}
