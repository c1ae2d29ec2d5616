import { expect, it } from "vitest";
import { formatEdit } from "../../../enforcer/conventions/format.ts";

const file = (text: string | null) => (text === null ? null : { mode: "100644" as const, content: Buffer.from(text) });
const capitals = async (text: Buffer) => (text.includes("!") ? undefined : Buffer.from(String(text).toUpperCase()));

it.each([
  ["a new file whole", null, "a\n", "A\n"],
  ["a file that was formatted", "A\n", "A\nb\n", "A\nB\n"],
  ["only the edit of a file that was not", "a\nB\nC\n", "a\nB\nC\nd\n", "a\nB\nC\nD\n"],
  ["nothing beside unformatted lines", "a\n", "a\nb\n", undefined],
  ["nothing when the formatter fails", "A\n", "A\nb!\n", undefined],
  ["nothing when it failed on the earlier text", "a!\n", "a\n", undefined],
  ["no deleted file", "A\n", null, undefined],
])("formats %s", async (_name, from, to, expected) => {
  const formatted = await formatEdit({ path: "a", from: file(from), to: file(to) }, capitals);
  expect(formatted?.content.toString()).toBe(expected);
});
