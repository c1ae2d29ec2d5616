// What a test file's text tells in any language, for what its results cannot show.

const DECLARATION =
  /^\s*(?:(?:it|test)(?:\.(?!describe|step|extend|before|after)\w+)*\s*[(`]|(?:async\s+)?def test|func Test(?!Main\b)|#\[(?:\w+::)?test\]|@Test\b|it ["'])/;
const IMPORT =
  /^(?:import\s(?:[^"';()]*?\sfrom\s*)?["'].*|import [\w., ]+|from \S+ import (?:\([^)]*\)|.*)|(?:const|let|var)\s[^=]+=\s*require\(.*)$/gm;

function linesOf(text: string): string[] {
  const lines = text
    .replace(/^\uFEFF|\r/g, "")
    .replace(IMPORT, "")
    .split("\n");
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

/** Each test's opening line, with the lines that are indented under it. */
function testsIn(lines: string[]): string[] {
  return lines.flatMap((line, start) => {
    if (!DECLARATION.test(line)) return [];
    let end = start + 1;
    while (end < lines.length && indentOf(lines[end] as string) > indentOf(line)) end++;
    return [lines.slice(start, end).join("\n")];
  });
}

export function countDeclaredTests(text: string): number {
  return testsIn(linesOf(text)).length;
}

/** The first line that `after` has changed or removed, or that opens a test into which it has put lines. Imports may change. */
export function firstAlteredLine(before: string, after: string): string | undefined {
  const [old, now] = [linesOf(before), linesOf(after)];
  let position = 0;
  for (const line of old) {
    position = now.indexOf(line, position) + 1;
    if (position === 0) return line.trim();
  }
  const tests = new Set(testsIn(now));
  return testsIn(old)
    .find((test) => !tests.has(test))
    ?.split("\n")[0]
    ?.trim();
}
