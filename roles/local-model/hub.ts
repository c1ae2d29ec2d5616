// Reads from the Hugging Face hub, or from the mirror that HF_ENDPOINT names.
// @huggingface/hub cannot do this job: it refuses every download from a mirror that sends no ETag.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import type { DownloadContext } from "./download-context.ts";

const REFUSALS = [401, 403, 404];
const PROGRESS_STEP_PERCENT = 5;
const listingSchema = z.object({ siblings: z.array(z.object({ rfilename: z.string() })) });

/** The hub will not give this model, though it may give another. */
export class HubRefusal extends UserError {
  readonly summary: string;

  constructor(repo: string, status: number) {
    const summary = `The model hub refused ${repo} (HTTP ${status}).`;
    super(summary, "Check the name, set HF_TOKEN if the model is gated, or give the path of a .gguf file.");
    this.summary = summary;
  }
}

/** The hub is unreachable or failing, so no other model would download either. */
export class HubFailure extends UserError {
  constructor(repo: string, reason: string) {
    super(
      `Could not download ${repo}: ${reason}.`,
      "Check the network, HF_ENDPOINT and free disk space, then try again, or give the path of a .gguf file.",
    );
  }
}

async function fromHub<T>(
  repo: string,
  path: string,
  signal: AbortSignal,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const token = process.env.HF_TOKEN?.trim();
  try {
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${endpoint}/${path}`, { headers, signal });
    if (response.ok) return await read(response);
    await response.body?.cancel();
    throw REFUSALS.includes(response.status)
      ? new HubRefusal(repo, response.status)
      : new Error(`HTTP ${response.status}`);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof HubRefusal) throw error;
    // fetch says only "fetch failed", and keeps the reason in the cause.
    const cause = error instanceof Error && error.cause ? messageOf(error.cause) : "";
    throw new HubFailure(repo, cause || messageOf(error));
  }
}

function filePath(repo: string, file: string): string {
  return `${repo}/resolve/main/${file.split("/").map(encodeURIComponent).join("/")}`;
}

export function listFiles(repo: string, signal: AbortSignal): Promise<string[]> {
  return fromHub(repo, `api/models/${repo}`, signal, async (response) => {
    const listing = listingSchema.safeParse(await response.json());
    if (!listing.success) throw new Error("the answer is not a list of files");
    return listing.data.siblings.map((file) => file.rfilename);
  });
}

export function readJson(repo: string, file: string, signal: AbortSignal): Promise<unknown> {
  return fromHub(repo, filePath(repo, file), signal, (response) => response.json());
}

export function download(repo: string, file: string, target: string, context: DownloadContext): Promise<void> {
  return fromHub(repo, filePath(repo, file), context.signal, async (response) => {
    const total = Number(response.headers.get("content-length"));
    context.onProgress(`Downloading ${repo}${total ? ` (${(total / 1e9).toFixed(1)} GB)` : ""}, once only`);
    async function* counted(): AsyncGenerator<Uint8Array> {
      let received = 0;
      let reported = 0;
      for await (const chunk of response.body ?? []) {
        received += chunk.length;
        const percent = total ? Math.floor((100 * received) / total) : 0;
        if (percent >= reported + PROGRESS_STEP_PERCENT) {
          reported = percent;
          context.onProgress(`Downloading ${repo}: ${percent}%`);
        }
        yield chunk;
      }
    }
    await pipeline(counted, createWriteStream(target), { signal: context.signal });
  });
}
