export interface Edit {
  start: number;
  /** Without it, the text is inserted. */
  end?: number;
  text: string;
}

/** The edits must not overlap. Those at one place stay in their order. */
export function edited(source: string, edits: Edit[]): string {
  let [result, at] = ["", 0];
  for (const { start, end = start, text } of edits.toSorted((one, other) => one.start - other.start)) {
    result += source.slice(at, start) + text;
    at = end;
  }
  return result + source.slice(at);
}

/** Takes a piece out, and keeps the lines after it where they are. */
export function blanked({ start, end, text }: Required<Edit>): Edit {
  return { start, end, text: text.replace(/[^\r\n]/g, "") };
}
