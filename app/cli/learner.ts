import { createInterface, type Interface } from "node:readline";
import type { Learner } from "../../api/sessions.ts";
import { line } from "../view/line.ts";
import { LineQueue } from "../view/line-queue.ts";
import type { Terminal } from "./terminal.ts";

/** The learner at standard input. Its end pauses the session. */
export class TerminalLearner implements Learner {
  private readonly terminal: Terminal;
  private readonly reader: Interface;
  private readonly typed = new LineQueue();
  private isOpen = true;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
    this.reader = createInterface({ input: process.stdin, output: process.stdin.isTTY ? terminal.stream : undefined });
    this.reader.on("line", (text) => this.typed.push(text));
    // While readline has the terminal, Ctrl-C reaches it as a key and not as a signal.
    this.reader.on("SIGINT", () => process.emit("SIGINT"));
    this.reader.on("close", () => {
      this.isOpen = false;
      this.typed.end();
    });
  }

  async ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    this.terminal.setStatus("");
    this.terminal.print(line("prompt", `\n${prompt}`));
    if (this.isOpen && process.stdin.isTTY) this.reader.prompt(true);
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
