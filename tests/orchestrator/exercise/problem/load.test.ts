import { join } from "node:path";
import { Readable } from "node:stream";
import { afterEach, expect, it, vi } from "vitest";
import { UserError } from "../../../../enforcer/errors.ts";
import { loadProblem, MAX_PROBLEM_BYTES } from "../../../../orchestrator/exercise/problem/load.ts";
import { folder } from "../../../support/folders.ts";

const TEXT = "Double it.\n\nInput: n = 1\nOutput: 2\n";
const cwd = folder({
  "0007-double-it.md": TEXT,
  "empty.md": "\uFEFF \n",
  "image.md": Buffer.from([0x89, 0x50, 0xff]),
  "utf16.md": Buffer.from(TEXT, "utf16le"),
  "huge.md": TEXT.padEnd(MAX_PROBLEM_BYTES + 1),
  "notes/prose.md": "# Prose\n",
});

const typeIn = (stream) => vi.spyOn(process, "stdin", "get").mockReturnValue(stream);
afterEach(() => vi.restoreAllMocks());

it("takes the title from the file's name when the text has none", async () => {
  expect(await loadProblem("0007-double-it.md", { cwd })).toMatchObject({ number: 7, title: "Double It" });
  expect(await loadProblem(join(cwd, "0007-double-it.md"), { cwd: folder() })).toMatchObject({ number: 7 });
});

it.each([
  ["missing.md", /missing.md does not exist/],
  ["notes", /notes is a folder/],
  ["empty.md", /empty.md is empty/],
  ["image.md", /image.md is binary/],
  ["utf16.md", /not UTF-8/],
  ["huge.md", /huge.md is too large/],
  ["notes/prose.md", /prose.md has no examples/],
])("refuses %s", async (source, message) => {
  const error = await loadProblem(source, { cwd }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
});

it("names the track's problem that a slug is close to", async () => {
  vi.stubEnv("TDD_PAIR_LEETCODE_URL", "http://127.0.0.1:9");
  await expect(loadProblem("rolling-snowball", { cwd })).rejects.toThrow("Did you mean rolling-snowballs");
});

it("reads standard input", async () => {
  typeIn(Readable.from([Buffer.from(`# Twice\n${TEXT}`)]));
  expect(await loadProblem("-", { cwd })).toMatchObject({ slug: "twice", examples: [{ args: [1], expected: 2 }] });
});

it("stops waiting for standard input when aborted", async () => {
  typeIn(new Readable({ read() {} }));
  const controller = new AbortController();
  const loading = loadProblem("-", { cwd, signal: controller.signal });
  controller.abort();
  await expect(loading).rejects.toMatchObject({ name: "AbortError" });
});
