import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { LlamaMissing } from "../../../roles/local-model/index.ts";
import { folder, PACKAGE_ROOT } from "../../support/folders.ts";
import { mockHub, mockMachine, programs, start } from "./mocks.ts";

const modelFile = (content: string, name = "tiny.gguf") => join(folder({ [name]: content }), name);

beforeEach(() => void mockMachine());

test("serves a file on loopback, behind a new key, until stopped", async () => {
  const first = await start(modelFile("GGUF tools", "it's $(my) model.gguf"));
  const second = await start(modelFile("GGUF"));
  expect(first).toMatchObject({ id: "it's $(my) model", contextWindow: 4096, callsTools: true });
  expect(second.callsTools).toBe(false);
  expect(first.baseUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/v1$/);
  expect(first.apiKey).not.toBe(second.apiKey);
  await first.stop();
  await expect(fetch(first.baseUrl)).rejects.toThrow();
  expect((await fetch(second.baseUrl)).status).toBe(401);
});

test("the server ends when its owner is killed outright", async () => {
  const script = `
    const jiti = require("jiti").createJiti(process.cwd() + "/");
    jiti.import("./roles/local-model/index.ts")
      .then((local) => local.startLocalModel({ model: process.argv[1], signal: new AbortController().signal, onProgress() {} }))
      .then((model) => console.log(model.baseUrl));`;
  const owner = spawn(process.execPath, ["-e", script, modelFile("GGUF")], { cwd: PACKAGE_ROOT });
  const url = String(await once(owner.stdout, "data")).trim();
  expect((await fetch(url)).status).toBe(401);
  owner.kill("SIGKILL");
  await vi.waitFor(() => expect(fetch(url)).rejects.toThrow(), 30_000);
});

test("a start can be cancelled while the model loads", async () => {
  const signal = AbortSignal.timeout(300);
  await expect(start(modelFile("GGUF endless"), { signal })).rejects.toMatchObject({ name: "TimeoutError" });
});

test("a model that does not load is reported in the server's words", async () => {
  await expect(start(modelFile("GGUF damaged"))).rejects.toThrow(/could not load .*tensor is out of bounds/);
});

test("a missing file, a wrong file and a wrong name each get their own message", async () => {
  await expect(start("models/absent.gguf")).rejects.toThrow("There is no model file");
  await expect(start(modelFile(""))).rejects.toThrow("is not a GGUF file");
  await expect(start("../..")).rejects.toThrow("neither a .gguf file nor a Hugging Face name");
});

test.each([{}, { llama: "#!/bin/sh\necho 'usage: llama [model, stack]'" }])(
  "without llama.cpp it says what to install and downloads nothing: %j",
  async (files) => {
    const hub = await mockHub({ "maker/tiny": { "tiny.gguf": "GGUF" } });
    vi.stubEnv("PATH", programs(files));
    const error = await start("maker/tiny").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(LlamaMissing);
    expect(error.message).toMatch(/^.*Install llama\.cpp.*$/);
    expect(hub.downloads).toEqual([]);
  },
);
