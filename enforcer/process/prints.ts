// Runs beside the code under test, so it imports nothing of ours.
import { Console } from "node:console";
import { Writable } from "node:stream";

/** For one test or one call. */
export const PRINT_LIMIT = 2000;

export interface Print {
  text: string;
  /** The limit is reached, and the rest is dropped. */
  isCut: boolean;
}

/**
 * Sends this thread's prints to `onPrint`, as many characters as the returned function last allowed.
 * Past that they are not even formatted, since that would distort the timing.
 */
export function capturePrints(onPrint: (print: Print) => void): (characters: number) => void {
  let room = 0;
  function write(chunk: string | Uint8Array): boolean {
    if (room <= 0) return true;
    const text = Buffer.from(chunk).toString().slice(0, room);
    room -= text.length;
    onPrint({ text, isCut: room <= 0 });
    return true;
  }
  const printer = new Console({ stdout: Object.assign(new Writable(), { write }), colorMode: false });
  for (const [name, method] of Object.entries(printer)) {
    Reflect.set(console, name, (...args: unknown[]) => {
      if (room > 0) method(...args);
    });
  }
  process.stdout.write = write;
  process.stderr.write = write;
  return (characters) => {
    room = characters;
  };
}

export function withPrint(earlier: Print | undefined, { text, isCut }: Print): Print {
  return { text: (earlier?.text ?? "") + text, isCut };
}
