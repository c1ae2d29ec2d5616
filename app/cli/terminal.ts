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
const CLEAR_DOWN = "\r\x1b[J";
const [SAVE_CURSOR, RESTORE_CURSOR] = ["\x1b7", "\x1b8"];

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : "";
}

/** A line that is being typed. */
export interface Input {
  /** Counted from its first row. */
  cursorRow(): number;
  draw(): void;
}

/** A log with a live status line under it, and under that any input. When piped, it is the log alone. */
export class Terminal {
  readonly stream: NodeJS.WriteStream;
  readonly isLive: boolean;
  private readonly typeset: (line: Line, stream: NodeJS.WriteStream) => string;
  private status = "";
  private input?: Input;

  /** With `--json`, standard output is kept for the result. */
  constructor(json = false, typeset: Terminal["typeset"] = ({ text }) => text) {
    this.stream = json ? process.stderr : process.stdout;
    this.isLive = this.stream.isTTY && process.env.TERM !== "dumb";
    this.typeset = typeset;
  }

  print(...lines: Line[]): void {
    this.draw(lines.map((line) => `${this.paint(line)}\n`).join(""), this.status, this.input);
  }

  setStatus(status: string): void {
    if (status === this.status) return;
    if (this.input && this.status && status) {
      // A clock's tick leaves the input alone.
      const row = up(this.input.cursorRow() + 1);
      this.stream.write(SAVE_CURSOR + row + CLEAR_LINE + this.paintStatus(status) + RESTORE_CURSOR);
      this.status = status;
    } else this.draw("", status, this.input);
  }

  setInput(input: Input | undefined): void {
    this.draw("", this.status, input);
  }

  /** For a key after which the input's rows stay in the log, where the status must not. */
  withoutStatus(act: () => void): void {
    const { status } = this;
    this.setStatus("");
    act();
    this.draw("", status, this.input);
  }

  /** Progress that would flood a log is shown in place. */
  progress(text: string): void {
    if (this.isLive && /\d%/.test(text)) this.setStatus(text);
    else this.print({ tone: "quiet", text });
  }

  private erasure(): string {
    if (this.input) return up(this.input.cursorRow() + (this.status ? 1 : 0)) + CLEAR_DOWN;
    return this.isLive && this.status ? CLEAR_LINE : "";
  }

  private draw(log: string, status: string, input: Input | undefined): void {
    const shown = this.isLive && status ? this.paintStatus(status) + (input ? "\n" : "") : "";
    this.stream.write(this.erasure() + log + shown);
    this.status = status;
    this.input = input;
    input?.draw();
  }

  private paintStatus(status: string): string {
    return this.paint({ tone: "quiet", text: status.slice(0, this.stream.columns - 1) });
  }

  // styleText leaves the text plain under NO_COLOR and in a pipe.
  private paint(line: Line): string {
    const { tone } = line;
    const text = this.typeset(line, this.stream);
    return tone === "plain" ? text : styleText(STYLES[tone], text, { stream: this.stream });
  }
}

/** One that renders Markdown and wraps lines. */
export async function learnerTerminal(json?: boolean): Promise<Terminal> {
  return new Terminal(json, (await import("./typeset.ts")).typeset);
}
