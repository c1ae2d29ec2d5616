import { chooseModel } from "./choose.ts";
import type { DownloadContext } from "./download-context.ts";
import { findProgram } from "./programs.ts";
import { type LocalModel, serve } from "./server.ts";

export { LlamaMissing } from "./programs.ts";
export type { LocalModel } from "./server.ts";

/**
 * Serves `model` (a .gguf path or a Hugging Face name; by default the best that downloads) until `stop` is called or
 * this process ends. The signal cancels only the start. Without llama.cpp it throws LlamaMissing and downloads nothing.
 */
export async function startLocalModel(options: DownloadContext & { model?: string }): Promise<LocalModel> {
  const server = await findProgram("serve", options.signal);
  const model = await chooseModel(options.model, options);
  options.onProgress(`Loading ${model.id}`);
  return serve(server, model, options.signal);
}
