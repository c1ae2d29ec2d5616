// Turns the user's choice of model, or the lack of one, into a GGUF file on disk.
import { existsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { UserError } from "../../enforcer/errors.ts";
import { cachePath, ensureCached } from "./cache.ts";
import { convertFromHub, WEIGHTS_FILE } from "./convert.ts";
import type { DownloadContext } from "./download-context.ts";
import { download, HubFailure, HubRefusal, listFiles } from "./hub.ts";

/** Best first. A later one is used only when the hub refuses those before it. */
export const DEFAULT_MODELS = [
  "unsloth/Qwen3-4B-Instruct-2507-GGUF",
  "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF",
  "HuggingFaceTB/SmolLM2-1.7B-Instruct",
];

const DOWNLOADED_QUANTIZATION = "Q4_K_M";
const CONVERTED_QUANTIZATION = "Q8_0";
const HUB_NAME = /^(?:(?:https:\/\/)?(?:huggingface|hf)\.co\/)?(\w[\w.-]*\/\w[\w.-]*)\/?(?::(\w+))?$/;
const SPLIT_PART = /-\d{5}-of-\d{5}\.gguf$/;

export interface ModelFile {
  id: string;
  path: string;
}

async function isGguf(path: string): Promise<boolean> {
  if (!statSync(path).isFile()) return false;
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString() === "GGUF";
  } finally {
    await file.close();
  }
}

async function fromDisk(path: string): Promise<ModelFile> {
  if (!existsSync(path)) throw new UserError(`There is no model file at ${path}.`, "Check the path.");
  if (!(await isGguf(path))) throw new UserError(`${path} is not a GGUF file.`, "Give a model in llama.cpp's format.");
  return { id: basename(path).replace(/\.gguf$/i, ""), path };
}

async function fetchModel(
  repo: string,
  quantization: string | undefined,
  draft: string,
  context: DownloadContext,
): Promise<void> {
  const files = await listFiles(repo, context.signal);
  const builds = files.filter((file) => file.endsWith(".gguf") && !SPLIT_PART.test(file) && !file.includes("mmproj"));
  if (builds.length === 0 && files.includes(WEIGHTS_FILE)) {
    return convertFromHub(repo, quantization ?? CONVERTED_QUANTIZATION, draft, context);
  }
  const wanted = quantization ?? DOWNLOADED_QUANTIZATION;
  const ending = new RegExp(`(^|[-_./])${wanted}\\.gguf$`, "i");
  const build = !quantization && builds.length === 1 ? builds[0] : builds.find((file) => ending.test(file));
  if (!build) {
    const hint =
      builds.length > 0 ? `Write ${repo}:QUANTIZATION for one of ${builds.join(", ")}.` : "Name a GGUF build.";
    throw new UserError(`${repo} has no single ${wanted} GGUF file.`, hint);
  }
  await download(repo, build, draft, context);
  if (!(await isGguf(draft))) throw new HubFailure(repo, "what arrived is not a GGUF file");
}

async function fromHub(repo: string, quantization: string | undefined, context: DownloadContext): Promise<ModelFile> {
  const path = cachePath(repo, quantization);
  await ensureCached(path, context, (draft) => fetchModel(repo, quantization, draft, context));
  return { id: basename(repo).replace(/-GGUF$/i, ""), path };
}

async function bestDefault(context: DownloadContext): Promise<ModelFile> {
  for (const repo of DEFAULT_MODELS) {
    try {
      return await fromHub(repo, undefined, context);
    } catch (error) {
      if (error instanceof HubRefusal) {
        context.onProgress(`${error.summary} Trying a weaker model.`);
        continue;
      }
      const cached = DEFAULT_MODELS.find((other) => existsSync(cachePath(other, undefined)));
      if (!(error instanceof HubFailure) || !cached) throw error;
      context.onProgress(`Could not download ${repo}. Using ${cached}, which is weaker but already here.`);
      return fromHub(cached, undefined, context);
    }
  }
  throw new UserError(
    `The model hub refused ${DEFAULT_MODELS.join(", ")}.`,
    "Check HF_ENDPOINT and HF_TOKEN, or give the path of a .gguf file.",
  );
}

export async function chooseModel(model: string | undefined, context: DownloadContext): Promise<ModelFile> {
  const name = model?.trim();
  if (!name) return bestDefault(context);
  const path = resolve(name.replace(/^~(?=\/)/, homedir));
  if (/\.gguf$/i.test(name) && !name.includes("://")) return fromDisk(path);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return fromDisk(path);
  const [, repo, quantization] = HUB_NAME.exec(name) ?? [];
  if (repo) return fromHub(repo, quantization?.toUpperCase(), context);
  throw new UserError(
    `"${name}" is neither a .gguf file nor a Hugging Face name.`,
    `Give a path, or a name such as ${DEFAULT_MODELS[0]}.`,
  );
}
