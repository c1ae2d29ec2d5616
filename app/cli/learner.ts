import { createInterface, type Interface } from "node:readline";
import type { Learner } from "../../api/sessions.ts";
import { line } from "../view/line.ts";
import { LineQueue } from "../view/line-queue.ts";
import { LineEditor } from "./line-editor.ts";
import type { Terminal } from "./terminal.ts";

/** The learner at standard input. Its end pauses the session. */
export class TerminalLearner implements Learner {
  private readonly terminal: Terminal;
  private readonly reader: Interface;
  private readonly typed = new LineQueue();

  constructor(terminal: Terminal) {
    this.terminal = terminal;
    const onLine = (text: string): void => this.typed.push(text);
    this.reader =
      process.stdin.isTTY && terminal.isLive
        ? new LineEditor(terminal, onLine).reader
        : createInterface({ input: process.stdin }).on("line", onLine);
    // While readline has the terminal, Ctrl-C reaches it as a key and not as a signal.
    this.reader.on("SIGINT", () => process.emit("SIGINT"));
    this.reader.on("close", () => this.typed.end());
  }

  async ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    this.terminal.print(line("prompt", `\n${prompt}`));
    const text = await this.typed.next(signal);
    // A terminal shows what is typed. A log should too.
    if (text !== undefined && !process.stdin.isTTY) this.terminal.print(line("plain", `> ${text}`));
    if (text === undefined) this.terminal.print(line("plain", ""));
    return text;
  }

  close(): void {
    this.reader.close();
  }
}
