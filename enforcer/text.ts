/** Collects text of any length in bounded memory. The start and the end are kept, since causes show there. */
export class BoundedText {
  private readonly half: number;
  private head = "";
  private tail = "";
  private length = 0;

  constructor(limit: number) {
    this.half = Math.ceil(limit / 2);
  }

  append(text: string): void {
    const room = this.half - this.head.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-this.half);
    this.length += text.length;
  }

  toString(): string {
    const omitted = this.length - this.head.length - this.tail.length;
    return omitted === 0 ? this.head + this.tail : `${this.head}\n[${omitted} characters left out]\n${this.tail}`;
  }
}

export function shorten(text: string, limit: number): string {
  const bounded = new BoundedText(limit);
  bounded.append(text);
  return bounded.toString();
}

const MOST_LISTED = 5;

export function listed(items: string[], separator = ", ", most = MOST_LISTED): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].join(separator);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function firstLine(text: string): string {
  return text.split("\n")[0] ?? "";
}

/** For the user to paste into a shell. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@/.=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
