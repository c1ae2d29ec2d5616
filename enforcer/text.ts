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
