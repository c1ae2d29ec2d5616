import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { LineEditor } from "../../../app/cli/line-editor.ts";
import { Terminal } from "../../../app/cli/terminal.ts";
import { line } from "../../../app/view/line.ts";

const COLUMNS = 20;

/** The rows that a terminal shows after this output. It knows only the controls that readline and Terminal use. */
function screenOf(output) {
  const rows = [""];
  let [row, column] = [0, 0];
  let saved = [0, 0];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's controls
  for (const [text, count, control] of output.matchAll(/\x1b\[\??(\d*)(\w)|\x1b[78]|./gsu)) {
    if (control === "A") row -= Number(count);
    else if (control === "G") column = count - 1;
    else if (control === "D") column -= Number(count);
    else if (control === "K") rows[row] = "";
    else if (control === "J") rows.splice(row, rows.length, (rows[row] ?? "").slice(0, column));
    else if (text === "\x1b7") saved = [row, column];
    else if (text === "\x1b8") [row, column] = saved;
    else if (text === "\r") column = 0;
    else if (text === "\n") [row, column] = [row + 1, 0];
    else if (!control) {
      if (column === COLUMNS) [row, column] = [row + 1, 0];
      const before = (rows[row] ?? "").padEnd(column);
      rows[row] = before.slice(0, column) + text + before.slice(++column);
    }
  }
  return rows;
}

function open() {
  vi.stubEnv("TERM", "xterm");
  let output = "";
  const stdin = Object.assign(new PassThrough(), { setRawMode() {} });
  const stream = Object.assign(new PassThrough(), { isTTY: true, columns: COLUMNS });
  stream.write = (text) => {
    output += text;
  };
  vi.spyOn(process, "stdin", "get").mockReturnValue(stdin);
  const terminal = Object.assign(new Terminal(), { stream, isLive: true });
  const lines = [];
  const { reader } = new LineEditor(terminal, (text) => lines.push(text));
  onTestFinished(() => reader.close());
  async function type(...chunks) {
    for (const chunk of chunks) {
      stdin.write(chunk);
      await setImmediate();
    }
  }
  return { terminal, reader, lines, type, screen: () => screenOf(output), output: () => output };
}

describe("the line at the foot of a terminal", () => {
  it("keeps a half-typed line and its cursor under new output and the status", async () => {
    const { terminal, lines, type, screen } = open();
    terminal.setStatus("0:01");
    await type("a line that wraps around", "\x1b[D");
    terminal.print(line("plain", "2 passed"));
    terminal.setStatus("0:02");
    expect(screen()).toEqual(["2 passed", "0:02", "> a line that wraps ", "around"]);
    await type("!", "\r");
    expect(lines).toEqual(["a line that wraps aroun!d"]);
    expect(screen()).toEqual(["2 passed", "> a line that wraps ", "aroun!d", "0:02", "> "]);
  });

  it("takes a paste as one line, whether the terminal marks it or not", async () => {
    const { lines, type } = open();
    await type("\x1b[200~if (a)\r", "\tb();\x1b[20", "1~");
    expect(lines).toEqual([]);
    await type("\r", "one\r\ntwo\r\n", "hint", "\r");
    expect(lines).toEqual(["if (a)\n  b();", "one\ntwo", "hint"]);
  });

  it("closes on Ctrl-D, and gives the terminal its modes back", async () => {
    const { reader, type, output } = open();
    const closed = vi.fn();
    reader.on("close", closed);
    await type("\x04");
    expect(closed).toHaveBeenCalledOnce();
    expect(output()).toContain("\x1b[?2004l");
  });
});
