import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { DEFAULT_MODELS } from "../../../roles/local-model/choose.ts";
import { folder, readText, writeFiles } from "../../support/folders.ts";
import { COMMIT, mockHub, mockMachine, sha256, start } from "./mocks.ts";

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

test("tells a quantization from its variants, with the hub or without", async () => {
  const hub = await mockHub({
    "maker/tiny": { "t-UD-Q4_K_M.gguf": "GGUF ud", "t-Q4_K_M.gguf": "GGUF plain", "t-UD-Q4_K_XL.gguf": "GGUF xl" },
    "maker/one": { "model.gguf": "GGUF only" },
  });
  const names = ["maker/tiny:UD-Q4_K_M", "maker/tiny", "maker/tiny:ud-q4_k_xl", "maker/tiny:Q4_K_XL", "maker/one"];
  for (const fault of ["", "down"] as const) {
    hub.fault = fault;
    const contents = [];
    for (const name of names) contents.push((await start(name)).content);
    expect(contents).toEqual(["GGUF ud", "GGUF plain", "GGUF xl", "GGUF xl", "GGUF only"]);
  }
  expect(hub.downloads).toHaveLength(4);
});

test.each([false, true])(
  "fetches every part of a split model, and again one that is lost (plain: %s)",
  async (plain) => {
    const [first, second] = ["Q8_0/t-Q8_0-00001-of-00002.gguf", "Q8_0/t-Q8_0-00002-of-00002.gguf"];
    const hub = await mockHub({ "maker/big": { [second]: "GGUF 2", [first]: "GGUF 1", "t-Q2_K.gguf": "" } }, { plain });
    const { path, content } = await start("maker/big:Q8_0");
    const beside = path.replace(first, second);
    expect([content, readText(beside, "")]).toEqual(["GGUF 1", "GGUF 2"]);
    rmSync(realpathSync(beside));
    await start("maker/big:Q8_0");
    hub.fault = "down";
    expect((await start("maker/big:Q8_0")).path).toBe(path);
    expect(hub.downloads).toEqual([first, second, second]);
    expect(existsSync(join(cache, "huggingface"))).toBe(!plain);
  },
);

test.each([
  ["XDG_CACHE_HOME", "huggingface/hub"],
  ["HF_HOME", "hub"],
  ["HF_HUB_CACHE", ""],
])("writes the shared cache's layout under %s", async (variable, below) => {
  await mockHub({ "maker/tiny": BUILDS });
  vi.stubEnv(variable, folder());
  const repo = join(process.env[variable], below, "models--maker--tiny");
  const { path } = await start("maker/tiny");
  expect(path).toBe(join(repo, "snapshots", COMMIT, "tiny-q4_k_m.gguf"));
  expect(realpathSync(path)).toBe(join(repo, "blobs", sha256("GGUF four")));
  expect([readText(repo, "refs/main"), readdirSync(join(repo, "blobs")).length]).toEqual([COMMIT, 1]);
});

test("uses what other tools and earlier versions have downloaded, and leaves it as it is", async () => {
  const hub = await mockHub({ "maker/tiny": BUILDS });
  const [repo, older] = ["huggingface/hub/models--maker--tiny", "d1".repeat(20)];
  writeFiles(cache, {
    [`tdd-pair/models-v1/${BEST}/default.gguf`]: "GGUF ours",
    "tdd-pair/models-v1/maker/tiny/Q2_K.gguf": "GGUF two",
    [`${repo}/refs/main`]: older,
    [`${repo}/snapshots/${older}/tiny-Q8_0.gguf`]: "GGUF theirs",
    [`${repo}/snapshots/${"00".repeat(20)}/tiny-Q8_0.gguf`]: "GGUF of another branch",
  });
  const models = await Promise.all([start(), start("maker/tiny:q2_k"), start("maker/tiny:Q8_0"), start("maker/tiny")]);
  expect(models.map(({ content }) => content)).toEqual(["GGUF ours", "GGUF two", "GGUF theirs", "GGUF four"]);
  expect([hub.downloads, readText(cache, `${repo}/refs/main`)]).toEqual([["tiny-q4_k_m.gguf"], older]);
});

test("sends the saved login, unless it is overridden, switched off or expired", async () => {
  const hub = await mockHub({ "maker/tiny": BUILDS });
  const sentWith = async (variable: string, value: string) => {
    vi.stubEnv(variable, value);
    // This comes only after the hub has listed the files.
    await expect(start("maker/tiny:Q2_K")).rejects.toThrow("has no Q2_K");
    return hub.authorization;
  };
  const home = folder({ token: "saved\n", old: "expired" });
  expect(await sentWith("HF_HOME", home)).toBe("Bearer saved");
  expect(await sentWith("HF_TOKEN", "given")).toBe("Bearer given");
  vi.stubEnv("HF_TOKEN", "");
  expect(await sentWith("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")).toBeUndefined();
  vi.stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "");
  expect(await sentWith("HF_TOKEN_PATH", join(home, "old"))).toBeUndefined();
});

test.each([
  ["", ["bytes=6-"]],
  ["no ranges", ["bytes=6-"]],
  ["garbled", ["bytes=6-", ""]],
] as const)("resumes a download that ended early, on a hub with the fault '%s'", async (fault, ranges) => {
  const hub = await mockHub({ "maker/tiny": { "t.gguf": "GGUF whole file" } });
  hub.fault = "short";
  await expect(start("maker/tiny")).rejects.toThrow("t.gguf was cut short");
  hub.fault = fault;
  if (fault === "garbled") {
    await expect(start("maker/tiny")).rejects.toThrow("does not match its checksum");
    expect(cachedFiles()).toEqual([]);
  } else expect((await start("maker/tiny")).content).toBe("GGUF whole file");
  expect(hub.downloads).toEqual(["", ...ranges].map((range) => `t.gguf ${range}`.trim()));
});

test.each([false, true])("never takes a broken, cancelled or wrong download for a model (plain: %s)", async (plain) => {
  const repos = { "maker/tiny": { "t-Q4_K_M.gguf": "GGUF four, and more" }, "maker/page": { "page.gguf": "<html>" } };
  const hub = await mockHub(repos, { plain });
  for (const _again of [1, 2]) await expect(start("maker/page")).rejects.toThrow("not a GGUF file");
  hub.fault = "cut";
  await expect(start("maker/tiny")).rejects.toThrow("Could not download maker/tiny");
  hub.fault = "stall";
  const cancel = new AbortController();
  const onProgress = (text: string) => text.endsWith("%") && cancel.abort();
  await expect(start("maker/tiny", { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
  hub.fault = "";
  expect((await start("maker/tiny")).content).toBe("GGUF four, and more");
});

test("refuses a listing whose paths lead out of the cache", async () => {
  const hub = await mockHub({ "maker/tiny": { "../../tiny.gguf": "GGUF" } });
  await expect(start("maker/tiny")).rejects.toThrow("not a list of files");
  expect(hub.downloads).toEqual([]);
});
