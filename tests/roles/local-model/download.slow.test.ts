import { readdirSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { DEFAULT_MODELS } from "../../../roles/local-model/choose.ts";
import { mockHub, mockMachine, start } from "./mocks.ts";

const BUILDS = { "tiny-Q8_0.gguf": "GGUF eight", "tiny-q4_k_m.gguf": "GGUF four", "mmproj-Q4_K_M.gguf": "GGUF eyes" };
const [BEST, SECOND] = DEFAULT_MODELS;

let cache: string;
const cachedFiles = () =>
  readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

beforeEach(() => {
  cache = mockMachine();
});

test("downloads the default once, with the user's token, even for two starts at a time", async () => {
  const hub = await mockHub({ [BEST]: BUILDS, [SECOND]: BUILDS });
  vi.stubEnv("HF_TOKEN", "secret");
  const both = await Promise.all([start(), start()]);
  hub.fault = "down";
  expect(await start()).toMatchObject({ id: "Qwen3-4B-Instruct-2507", content: "GGUF four" });
  expect(both.flatMap((model) => model.progress)).toContain(`Downloading ${BEST}: 100%`);
  expect(hub).toMatchObject({ downloads: ["tiny-q4_k_m.gguf"], authorization: "Bearer secret" });
});

test("says so when the default is refused, takes the next, and keeps using that offline", async () => {
  const hub = await mockHub({ [SECOND]: BUILDS });
  const fallback = await start();
  expect(fallback.id).toBe("Qwen2.5-Coder-1.5B-Instruct");
  expect(fallback.progress[0]).toContain(`refused ${BEST} (HTTP 403)`);
  hub.fault = "down";
  expect((await start()).id).toBe(fallback.id);
});

test("never swaps a model that the user named, and reports a hub that gives nothing", async () => {
  await mockHub({ [BEST]: BUILDS });
  await expect(start("maker/gated")).rejects.toThrow(/refused maker\/gated.*HF_TOKEN/);
  const hub = await mockHub({});
  await expect(start()).rejects.toThrow(`refused ${DEFAULT_MODELS.join(", ")}`);
  hub.fault = "down";
  await expect(start()).rejects.toThrow(`Could not download ${BEST}: HTTP 503`);
});

test("takes a quantization after a colon, and a pasted address", async () => {
  await mockHub({ "maker/tiny": BUILDS });
  expect((await start("maker/tiny:q8_0")).content).toBe("GGUF eight");
  expect((await start(" https://huggingface.co/maker/tiny/ ")).content).toBe("GGUF four");
  await expect(start("maker/tiny:Q2_K")).rejects.toThrow("one of tiny-Q8_0.gguf, tiny-q4_k_m.gguf.");
});

test("a broken, cancelled or wrong download leaves nothing behind, and the next one works", async () => {
  const hub = await mockHub({ "maker/tiny": BUILDS, "maker/page": { "page.gguf": "<html>" } });
  await expect(start("maker/page")).rejects.toThrow("not a GGUF file");
  hub.fault = "cut";
  await expect(start("maker/tiny")).rejects.toThrow("Could not download maker/tiny");
  hub.fault = "stall";
  const cancel = new AbortController();
  const onProgress = (text: string) => text.endsWith("%") && cancel.abort();
  await expect(start("maker/tiny", { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(cachedFiles()).toEqual([]);
  hub.fault = "";
  expect((await start("maker/tiny")).content).toBe("GGUF four");
});
