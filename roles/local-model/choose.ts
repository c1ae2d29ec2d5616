// Turns the user's choice of model, or the lack of one, into a GGUF file on disk.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { UserError } from "../../enforcer/errors.ts";
import { isGguf } from "./builds.ts";
import type { DownloadContext } from "./download-context.ts";
import { HubFailure, HubRefusal } from "./hub.ts";
import { fetchModel, findCached } from "./hub-model.ts";

/** Best first. A later one is used only when the hub refuses those before it. */
export const DEFAULT_MODELS = [
  "unsloth/Qwen3-4B-Instruct-2507-GGUF",
  "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF",
  "HuggingFaceTB/SmolLM2-1.7B-Instruct",
];

const HUB_NAME = /^(?:(?:https:\/\/)?(?:huggingface|hf)\.co\/)?(\w[\w.-]*\/\w[\w.-]*)\/?(?::(\w[\w.-]*))?$/;

export interface ModelFile {
  id: string;
  path: string;
}

async function fromDisk(path: string): Promise<ModelFile> {
  if (!existsSync(path)) throw new UserError(`There is no model file at ${path}.`, "Check the path.");
  if (!(await isGguf(path))) throw new UserError(`${path} is not a GGUF file.`, "Give a model in llama.cpp's format.");
  return { id: basename(path).replace(/\.gguf$/i, ""), path };
}

async function fromHub(repo: string, quantization: string | undefined, context: DownloadContext): Promise<ModelFile> {
  return { id: basename(repo).replace(/-GGUF$/i, ""), path: await fetchModel(repo, quantization, context) };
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
      const cached = DEFAULT_MODELS.find((other) => findCached(other));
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
