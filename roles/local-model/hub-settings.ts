// The settings that Hugging Face's own tools read.
import { join } from "node:path";
import { cacheHome, pathIn } from "../../enforcer/cache-folder.ts";
import { readIfThere, unlessUnreachable } from "../../enforcer/disk.ts";

function hubHome(): string {
  return pathIn("HF_HOME") ?? join(cacheHome(), "huggingface");
}

export function hubCacheFolder(): string {
  return pathIn("HF_HUB_CACHE") ?? pathIn("HUGGINGFACE_HUB_CACHE") ?? join(hubHome(), "hub");
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
}

/** HF_TOKEN, or else the token that `hf auth login` has saved. */
export function hubToken(): string | undefined {
  const given = process.env.HF_TOKEN?.trim();
  if (given) return given;
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN ?? "")) return undefined;
  const file = pathIn("HF_TOKEN_PATH") ?? join(hubHome(), "token");
  return unlessUnreachable(() => readIfThere(file, ""))?.trim() || undefined;
}
