import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startLocalModel } from "../../../roles/local-model/index.ts";
import { folder } from "../../support/folders.ts";

// A stand-in for llama-server that behaves as the words in its model file say.
const SERVER = `#!${process.execPath}
const option = (name) => process.argv[process.argv.indexOf(name) + 1];
const model = require("node:fs").readFileSync(option("--model"), "utf8");
if (model.includes("damaged")) {
  console.error("loading\\nerror loading model: tensor is out of bounds\\nexiting");
  process.exit(1);
}
let polls = 0;
require("node:http").createServer((request, response) => {
  const ready = !model.includes("endless") && ++polls > 1;
  const allowed = request.url === "/health" || request.headers.authorization === "Bearer " + process.env.LLAMA_API_KEY;
  const tools = model.includes("tools");
  response.writeHead(ready ? (allowed ? 200 : 401) : 503).end(JSON.stringify({
    model,
    path: option("--model"),
    default_generation_settings: { n_ctx: 4096 },
    chat_template_caps: { supports_tools: tools, supports_tool_calls: tools },
  }));
}).listen(option("--port"), option("--host"));
`;

const QUANTIZER = '#!/bin/sh\n/bin/cp "$1" "$2"\n';
const LLAMA = `#!/bin/sh
tool=$1
shift
case "$tool $*" in
  "help all") printf 'Available commands:\\n  serve           serves\\n  quantize        quantizes\\n' ;;
  *) exec "\${0%/*}/tool-$tool" "$@" ;;
esac`;

/** A folder with these executable files. */
export function programs(files: Record<string, string>) {
  const bin = folder(files);
  for (const name of Object.keys(files)) chmodSync(join(bin, name), 0o755);
  return bin;
}

/** Makes the single program `llama` all that is on PATH. */
export function mockNewerLlama() {
  vi.stubEnv("PATH", programs({ llama: LLAMA, "tool-serve": SERVER, "tool-quantize": QUANTIZER }));
}

/** Puts stand-ins for llama.cpp on PATH and gives the test an empty cache, whose folder it returns. */
export function mockMachine() {
  const bin = programs({ "llama-server": SERVER, "llama-quantize": QUANTIZER });
  const cache = folder();
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  vi.stubEnv("XDG_CACHE_HOME", cache);
  for (const name of Object.keys(process.env)) if (/^(HF|HUGGINGFACE)_(?!ENDPOINT)/.test(name)) vi.stubEnv(name, "");
  onTestFinished(() => void vi.unstubAllEnvs());
  return cache;
}

// Found now, since a test may empty PATH.
const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
export const COMMIT = "c0".repeat(20);
export const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");

/** As on the hub, a GGUF file is in LFS and any other is known by git's id. */
function treeEntry([path, content]: [string, string | Buffer]) {
  const oid = execFileSync(GIT, ["hash-object", "--stdin"], { input: content, encoding: "utf8" }).trim();
  const lfs = path.endsWith(".gguf") ? { oid: sha256(content) } : undefined;
  return { type: "file", path, size: Buffer.byteLength(content), oid, lfs };
}

/**
 * A hub with these repositories, which refuses all others. Set `fault` to make it misbehave. A `plain` one is a mirror
 * that knows no commits and no checksums.
 */
export async function mockHub(repos: Record<string, Record<string, string | Buffer>>, { plain = false } = {}) {
  const hub = {
    /** Each file that was asked for, with the range if there was one. */
    downloads: [] as string[],
    authorization: "",
    fault: "" as "" | "down" | "cut" | "stall" | "short" | "garbled" | "no ranges",
  };
  const address = new RegExp(
    `^/(?:api/models/)?([^/]+/[^/]+)(?:(/tree/${COMMIT}.*)|/resolve/${plain ? "main" : COMMIT}/(.+))?$`,
  );
  const server = createServer((request, response) => {
    const [, repo, tree, file] = address.exec(request.url) ?? [];
    hub.authorization = request.headers.authorization;
    if (hub.fault === "down") return response.writeHead(503).end();
    if (hub.authorization === "Bearer expired") return response.writeHead(401).end();
    if (!repos[repo]) return response.writeHead(403).end();
    if (tree) return response.end(JSON.stringify(Object.entries(repos[repo]).map(treeEntry)));
    const siblings = Object.keys(repos[repo]).map((rfilename) => ({ rfilename }));
    if (!file) return response.end(JSON.stringify({ sha: plain ? undefined : COMMIT, siblings }));

    const { range } = request.headers;
    hub.downloads.push(range ? `${file} ${range}` : file);
    const start = range && hub.fault !== "no ranges" ? Number(/\d+/.exec(range)[0]) : 0;
    const body = Buffer.from(repos[repo][file]).subarray(start);
    const sent = hub.fault === "short" ? body.subarray(0, 6) : body;
    response.writeHead(start ? 206 : 200, { "content-length": sent.length });
    if (hub.fault === "cut") return response.write(body.subarray(0, 6), () => response.socket.end());
    if (hub.fault === "stall") return response.write(body.subarray(0, 6));
    response.end(hub.fault === "garbled" ? sent.fill("!", sent.length - 1) : sent);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}/`);
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return hub;
}

/** Starts a model for this test, and asks the stand-in server what it was given. */
export async function start(model?: string, options = {}) {
  const progress: string[] = [];
  const onProgress = (text: string) => progress.push(text);
  const local = await startLocalModel({ model, signal: new AbortController().signal, onProgress, ...options });
  onTestFinished(local.stop);
  const served = await (await fetch(local.baseUrl, { headers: { authorization: `Bearer ${local.apiKey}` } })).json();
  return { ...local, progress, content: served.model, path: served.path };
}
