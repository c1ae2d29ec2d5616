import { styleText } from "node:util";
import type { Line, Tone } from "../view/line.ts";

const STYLES: Record<Exclude<Tone, "plain">, Parameters<typeof styleText>[0]> = {
  quiet: "dim",
  good: "green",
  bad: "red",
  warning: "yellow",
  prompt: "cyan",
};
const CLEAR_LINE = "\r\x1b[2K";

/** A log with a live status line under it. When piped, it is the log alone. */
export class Terminal {
  readonly stream: NodeJS.WriteStream;
  private readonly live: boolean;
  private status = "";

  /** With `--json`, standard output is kept for the result. */
  constructor(json = false) {
    this.stream = json ? process.stderr : process.stdout;
    this.live = this.stream.isTTY && process.env.TERM !== "dumb";
  }

  print(...lines: Line[]): void {
    this.draw(lines.map((line) => `${this.paint(line)}\n`).join(""), this.status);
  }

  setStatus(status: string): void {
    this.draw("", status);
  }

  /** Progress that would flood a log is shown in place. */
  progress(text: string): void {
    if (this.live && /\d%/.test(text)) this.setStatus(text);
    else this.print({ tone: "quiet", text });
  }

  private draw(log: string, status: string): void {
    const erase = this.live && this.status ? CLEAR_LINE : "";
    const shown =
      this.live && status ? this.paint({ tone: "quiet", text: status.slice(0, this.stream.columns - 1) }) : "";
    this.stream.write(erase + log + shown);
    this.status = status;
  }

  // styleText leaves the text plain under NO_COLOR and in a pipe.
  private paint({ tone, text }: Line): string {
    return tone === "plain" ? text : styleText(STYLES[tone], text, { stream: this.stream });
  }
}
