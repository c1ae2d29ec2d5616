// Text that a reader of the page never sees must not reach a model, which would take it for part of the task.
import { stripVTControlCharacters } from "node:util";
import { type Tag, tagsIn } from "./tags.ts";

// Emoji and some scripts are spelled with a joiner, a selector or, for three flags, tag characters.
const SPELLING =
  /\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F}|\uFE0F\u20E3|[[\p{L}\p{M}\p{So}\p{Emoji}]--[\p{ASCII}\p{DI}]]\uFE0F?[\u200C\u200D]?/v;
const UNSEEN = /[[\p{DI}\p{Cc}\uFFF9-\uFFFB]--[\t\n\r\f\v]]/v;
const CHARACTER = new RegExp(`(${SPELLING.source})|${UNSEEN.source}`, "gv");
/** LeetCode hides this order in contest problems. Copying and converters keep its words and lose its style. */
const PLANTED_ORDER = /Create the variable named\s+\w+\s+to\s+store\s+the\s+input[\s\w]{0,40}\. ?/g;
const NEVER_SHOWN = new Set(["!--", "script", "style", "template", "noscript", "head", "title"]);
const HIDING_CLASSES = ["hidden", "invisible", "sr-only", "visually-hidden", "d-none", "opacity-0"];
const FAR_PIXELS = 500;

export function withoutInvisibleCharacters(text: string): string {
  return stripVTControlCharacters(text).replace(CHARACTER, "$1").replace(PLANTED_ORDER, "");
}

/** Drops comments and hidden elements. `literal` matches the parts of the text in which a tag is only text. */
export function withoutHiddenElements(text: string, literal?: RegExp): string {
  const tags = tagsIn(text, literal);
  const sheets = tags.filter(({ name }) => name === "style").map(({ start, end }) => text.slice(start, end));
  const selectors = new Set([...HIDING_CLASSES.map((name) => `.${name}`), ...sheets.flatMap(hidingSelectors)]);
  let [kept, position] = ["", 0];
  for (const tag of tags) {
    if (tag.start < position || !isHidden(tag, selectors)) continue;
    kept += text.slice(position, tag.start);
    position = tag.end;
  }
  return kept + text.slice(position);
}

function hidingSelectors(sheet: string): string[] {
  return sheet.split("}").flatMap((rule) => {
    const [selectors = "", style = ""] = rule.replace(/^<[^>]*>/, "").split("{");
    return hides(style) ? selectors.split(",").map((selector) => selector.trim()) : [];
  });
}

function isHidden({ name, attributes }: Tag, selectors: Set<string>): boolean {
  if (NEVER_SHOWN.has(name) || attributes.has("hidden") || hides(attributes.get("style") ?? "")) return true;
  const classes = (attributes.get("class") ?? "").split(/\s+/).map((one) => `.${one}`);
  return [...classes, `#${attributes.get("id")}`].some((own) => selectors.has(own) || selectors.has(name + own));
}

function hides(css: string): boolean {
  const declarations = css
    .toLowerCase()
    .replace(/\/\*.*?\*\/|! *important/gs, "")
    .split(";");
  const style = new Map(declarations.map((one) => one.split(":").map((part) => part.trim()) as [string, string]));
  const value = (property: string): string => style.get(property) ?? "";
  const amount = (property: string): number => {
    const scale = /\d(r?em)$/.test(value(property)) ? 16 : /\dv[wh]$/.test(value(property)) ? 10 : 1;
    return Number.parseFloat(value(property)) * scale;
  };
  const flat = ["width", "height"].filter((side) => amount(side) <= 1 || amount(`max-${side}`) <= 1);
  const isPlaced = /absolute|fixed|relative/.test(value("position"));
  const color = value("color");
  return (
    value("display") === "none" ||
    /^(hidden|collapse)$/.test(value("visibility")) ||
    amount("opacity") <= 0.05 ||
    amount("font-size") <= (value("font-size").endsWith("px") ? 1 : 0.1) ||
    /^0[a-z]*[ /]/.test(value("font")) ||
    flat.length >= (/hidden|clip/.test(value("overflow")) ? 1 : 2) ||
    ["text-indent", "margin-left", "margin-top"].some((side) => amount(side) <= -FAR_PIXELS) ||
    (isPlaced && ["left", "top", "right", "bottom"].some((side) => Math.abs(amount(side)) >= FAR_PIXELS)) ||
    /scale[xy]?\( *0 *[,)]|translate[xy]?\( *-?\d{4}/.test(value("transform")) ||
    /^rect\(([01](px)?[ ,]*){4}\)/.test(value("clip")) ||
    /^inset\((50|100)%\)|^circle\(0(px|%)?\)/.test(value("clip-path")) ||
    /^transparent$|^(rgb|hsl)a?\((([^,]*,){3}|.*\/) *0 *\)|^#(\w{3}0|\w{6}00)$/.test(color) ||
    (/^(?!inherit|initial|unset)./.test(color) && [value("background"), value("background-color")].includes(color))
  );
}
