const PAGE_LABELS =
  /^(\d+\. .+\n)((?:\s*(?:solved|attempted|easy|medium|hard|topics|companies|hint|premium lock icon) *\n)+)/i;
const PAGE_FOOTER =
  /^(?:Seen this question in a real interview|Accepted\n+[\d,.]+[KM]?\b)[\s\S]*?(?=^(?:function|class|var|\/\*\*|```)|(?![\s\S]))/m;
const FLATTENED_POWER =
  /(?<=[<≤]=? *(?:\d+ ?\* ?)?|\[\d+, ?|[ \n]-)(?:10[2-9]|101\d|23[12])\b(?![.,]?\d)|\b109(?= ?\+ ?7\b)/g;
const SNIPPET_START = /^(?:\/\*\*|(?:class \w+|var \w+ = function|function \w+\().*\{) *$/gm;
const SNIPPET_END = /^(?:\};?| \*\/) *$/gm;

/** Drops the buttons and statistics that come along when a problem is copied from LeetCode's page. */
export function withoutPageFurniture(text: string): string {
  return text
    .trimStart()
    .replace(PAGE_LABELS, (_, title, labels: string) => `${title}${/easy|medium|hard/i.exec(labels)?.[0] ?? ""}\n`)
    .replace(PAGE_FOOTER, "");
}

/** Starting code pasted from the editor has no fence around it. */
export function withFencedSnippet(text: string): string {
  // Above the examples, a statement may show classes in other languages.
  const start = [...text.matchAll(SNIPPET_START)].find(({ index }) => index > text.lastIndexOf("Output"))?.index ?? -1;
  const last = [...text.matchAll(SNIPPET_END)].at(-1);
  if (start < 0 || !last || last.index < start || /^ *(```|~~~)/m.test(text)) return text;
  const end = last.index + last[0].length;
  return `${text.slice(0, start)}\`\`\`ts\n${text.slice(start, end)}\n\`\`\`${text.slice(end)}`;
}

/** Copying flattens 10^5 to 105. Only the reader can tell which was meant, so nothing is changed. */
export function flattenedPowerWarnings(statement: string): string[] {
  if (/\d\^|<sup>|[⁰¹²³⁴-⁹]/.test(statement)) return [];
  const prose = statement.replace(/^.*\b(input|output|explanation)\b.*$/gim, "");
  const guesses = [...new Set(prose.match(FLATTENED_POWER))].map(
    (number) => `${number} may mean ${number.replace(/^(10|2)/, "$1^")}`,
  );
  if (guesses.length === 0) return [];
  return [`Copying drops exponents: ${guesses.join(", ")}. Such bounds are not checked until you write the ^.`];
}
