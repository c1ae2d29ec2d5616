import { outsideFences } from "../../engine/markdown-text.ts";

/** The lines of a part of the page: its heading is at `start`, and it stops before `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A text that only gains lines or has single lines rewritten, so that all others keep their bytes. */
export class Page {
  raw: string[];
  /** Without line endings and code fences. */
  lines: string[];
  private readonly ending: string;

  constructor(text: string) {
    this.raw = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    this.lines = outsideFences(this.raw);
    this.ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  }

  insert(at: number, added: string[]): void {
    this.insertAll(new Map([[at, added]]));
  }

  /** Adds lines before each of these, in one pass. */
  insertAll(additions: Map<number, string[]>): void {
    const last = this.raw.length - 1;
    if (additions.has(last + 1) && /[^\r\n]$/.test(this.raw[last] ?? "")) this.raw[last] += this.ending;
    const addedAt = (at: number): string[] => (additions.get(at) ?? []).map((line) => line + this.ending);
    this.raw = [...this.raw.flatMap((line, at) => [...addedAt(at), line]), ...addedAt(last + 1)];
    this.lines = outsideFences(this.raw);
  }

  /** Adds a block at the end of a span, before any closing rule, with a blank line on each side. */
  append({ start, end }: Span, block: string[]): void {
    const at = this.raw.findLastIndex((line, index) => index >= start && index < end && /[^\s*_-]/.test(line)) + 1;
    this.insert(at, [...(at > 0 ? [""] : []), ...block, ...(this.raw[at]?.trim() ? [""] : [])]);
  }

  find({ start, end }: Span, matches: (line: string) => boolean): number[] {
    return this.lines.flatMap((line, at) => (at > start && at < end && matches(line) ? [at] : []));
  }
}
