/** A longer line is dropped, so that a program that never ends one cannot fill our memory. */
const LONGEST_LINE = 64_000_000;

export function jsonLine(message: object | string): string {
  return `${typeof message === "string" ? message : JSON.stringify(message)}\n`;
}

/** Takes a stream's text piece by piece. A line that is no JSON object goes to `onOther`. */
export function jsonLines(
  onMessage: (message: object) => void,
  onOther: (line: string) => void,
): (text: string) => void {
  let open = "";
  function take(line: string): void {
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      // It is passed on as text.
    }
    if (typeof message === "object" && message !== null) onMessage(message);
    else if (line !== "") onOther(`${line}\n`);
  }
  return (text) => {
    const [first = "", ...others] = text.split("\n");
    open = open.length > LONGEST_LINE ? "" : open + first;
    for (const next of others) {
      take(open);
      open = next;
    }
  };
}
