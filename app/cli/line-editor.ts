import { createInterface, emitKeypressEvents, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import type { Terminal } from "./terminal.ts";

const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
/** Stands for a pasted line break while the line is edited. */
const BREAK = "⏎";

function isEnter({ name }: Key): boolean {
  return name === "return" || name === "enter";
}

/** The line at the foot of a terminal. The log goes on above it, and a paste of several lines is one line. */
export class LineEditor {
  readonly reader: Interface;
  private readonly terminal: Terminal;
  private keys: Key[] = [];
  private isPasting = false;
  private isOpen = true;

  constructor(terminal: Terminal, onLine: (text: string) => void) {
    const { stdin } = process;
    const { stream } = terminal;
    this.terminal = terminal;
    // readline gets the keys from `take`, and only switches the terminal's mode through its own input.
    function setRawMode(isRaw: boolean): void {
      stdin.setRawMode(isRaw);
      stream.write(isRaw ? BRACKETED_PASTE.on : BRACKETED_PASTE.off);
    }
    const input = Object.assign(new PassThrough(), { setRawMode });
    const reader = createInterface({ input, output: stream, terminal: true });
    this.reader = reader;
    const onKey = (_text: string, key: Key): void => {
      if (this.keys.push(key) === 1) queueMicrotask(() => this.take(this.keys.splice(0)));
    };
    const close = (): void => reader.close();
    emitKeypressEvents(stdin);
    stdin.on("keypress", onKey).on("end", close).resume();
    process.on("exit", close);
    reader.on("line", (text) => onLine(text.replaceAll(BREAK, "\n")));
    reader.on("close", () => {
      this.isOpen = false;
      stdin.off("keypress", onKey).off("end", close).pause();
      process.off("exit", close);
      terminal.setInput(undefined);
    });
    terminal.setInput({
      cursorRow: () => reader.getCursorPos().rows,
      // readline would first move up over the rows that it drew last, and those are gone.
      draw: () => Object.assign(reader, { prevRows: 0 }).prompt(true),
    });
  }

  /** Keys that arrive together are a paste too, for terminals that do not mark one. */
  private take(arrived: Key[]): void {
    const keys = arrived.filter(({ name }, index) => name !== "enter" || arrived[index - 1]?.name !== "return");
    let text = "";
    for (const [index, key] of keys.entries()) {
      const { name, sequence = "" } = key;
      if (name === "paste-start" || name === "paste-end") this.isPasting = name === "paste-start";
      else if (isEnter(key) && (this.isPasting || index < keys.length - 1)) text += BREAK;
      else if (name === "tab") text += "  ";
      else if (!/\p{Cc}/u.test(sequence)) text += sequence;
      else {
        this.type(text);
        text = "";
        this.press(key);
      }
    }
    this.type(text);
  }

  private type(text: string): void {
    if (this.isOpen && text) this.reader.write(text);
  }

  private press(key: Key): void {
    if (!this.isOpen) return;
    const press = (): void => this.reader.write(null, key);
    // These may leave the line, or clear the screen.
    if (isEnter(key) || key.ctrl) this.terminal.withoutStatus(press);
    else press();
  }
}
