import JSON5 from "json5";

const MAX_DEPTH = 64;
const TOKEN =
  /\s*(?:("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|[“”„]([^“”\n]*)[“”]|[‘’]([^‘’\n]*)[‘’]|\\?([[\]{},:]|[-+−]?[\w.]+(?:(?<=\de)[-+]\d+)?))/y;
const OTHER_SPELLINGS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);

/**
 * Reads the value that `text` starts with, however many lines it takes, and returns what follows it.
 * Beside JSON it takes what editors and converters make of JSON: other quotes, `\[`, a typographic minus.
 */
export function readValue(text: string): { value: unknown; rest: string } | undefined {
  const tokens: string[] = [];
  let depth = 0;
  TOKEN.lastIndex = 0;
  do {
    const match = TOKEN.exec(text);
    if (!match) return undefined;
    const token = asJson(match);
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    if (depth > MAX_DEPTH) return undefined;
    tokens.push(token);
  } while (depth > 0);

  try {
    return { value: JSON5.parse(tokens.join(" "), onlyJson), rest: text.slice(TOKEN.lastIndex) };
  } catch {
    return undefined;
  }
}

function asJson([, quoted, curlyDouble, curlySingle, bare]: RegExpExecArray): string {
  if (quoted !== undefined) return quoted;
  if (bare === undefined) return JSON.stringify(curlyDouble ?? curlySingle);
  // Problems on bits print a 32-bit word in binary, with nothing to mark it.
  if (/^[01]{32}$/.test(bare)) return String(Number.parseInt(bare, 2));
  return OTHER_SPELLINGS.get(bare) ?? bare.replace("−", "-");
}

/** Examples are stored as JSON, which would turn Infinity into null and -0 into 0. */
function onlyJson(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("not a finite number");
  return value === 0 ? 0 : value;
}
