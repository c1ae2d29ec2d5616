// Makes a GGUF file of a model that the hub has only as safetensors.
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";
import type { DownloadContext } from "./download-context.ts";
import { download, type Listing, listChecksums, readJson } from "./hub.ts";
import { fetchShared } from "./hub-cache.ts";
import { chatSettingsSchema, llamaConfigSchema, llamaMetadata, tokenizerSchema } from "./llama-metadata.ts";
import { writeLlamaGguf } from "./llama-weights.ts";
import { findProgram } from "./programs.ts";

export const WEIGHTS_FILE = "model.safetensors";

function reasonOf(error: unknown): string {
  if (error instanceof z.ZodError) return `its ${error.issues[0]?.path.join(".")} is not supported`;
  return messageOf(error).trim().split("\n").at(-1) ?? "";
}

/** Intermediate files go beside `target`, so give it a folder of its own. */
export async function convertFromHub(
  listing: Listing,
  quantization: string,
  target: string,
  context: DownloadContext,
): Promise<void> {
  const { signal } = context;
  const { repo } = listing;
  const unchecked = join(dirname(target), WEIGHTS_FILE);
  const unquantized = join(dirname(target), "unquantized.gguf");
  try {
    // Everything that can rule the model out comes before the large download.
    const quantizer = await findProgram("quantize", signal);
    const config = llamaConfigSchema.parse(await readJson(listing, "config.json", signal));
    const tokenizer = tokenizerSchema.parse(await readJson(listing, "tokenizer.json", signal));
    const chat = chatSettingsSchema.parse(await readJson(listing, "tokenizer_config.json", signal));
    const checksum = (await listChecksums(listing, signal)).get(WEIGHTS_FILE);
    const weights = checksum ? await fetchShared(listing, WEIGHTS_FILE, checksum, context) : unchecked;
    if (!checksum) await download(listing, WEIGHTS_FILE, unchecked, context);

    context.onProgress(`Converting ${repo} to GGUF (${quantization})`);
    const metadata = llamaMetadata(config, tokenizer, chat.chat_template);
    await writeLlamaGguf({ weights, target: unquantized, config, metadata, signal });
    await rm(unchecked, { force: true });
    const result = await runCommand(trusted, {
      file: quantizer.file,
      args: [...quantizer.args, unquantized, target, quantization],
      signal,
    });
    if (result.exitCode !== 0) throw new Error(result.stderr);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof UserError) throw error;
    throw new UserError(`Could not convert ${repo} to GGUF: ${reasonOf(error)}.`, "Name a GGUF build of the model.");
  }
}
