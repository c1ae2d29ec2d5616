// Reads from the Hugging Face hub, or from the mirror that HF_ENDPOINT names.
// @huggingface/hub does not resume, and takes a short file for a whole one. llama.cpp's -hf fetches no safetensors.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import type { DownloadContext } from "./download-context.ts";
import { hubEndpoint, hubToken } from "./hub-settings.ts";

const UNAUTHORIZED = 401;
const REFUSALS = [UNAUTHORIZED, 403, 404];
const PARTIAL_CONTENT = 206;
const PROGRESS_STEP_PERCENT = 5;

// Paths and hashes become the names of files, so they must not lead out of the cache.
const pathSchema = z.string().refine((path) => path.split("/").every((name) => !/^\.{0,2}$/.test(name)));
const hashSchema = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const modelSchema = z.object({
  sha: hashSchema.optional().catch(undefined),
  siblings: z.array(z.object({ rfilename: pathSchema })),
});
const treeSchema = z.array(
  z.object({
    path: z.string(),
    size: z.int().nonnegative().default(0),
    oid: hashSchema,
    // The hub masks it for a gated model to which the user has no access.
    lfs: z.object({ oid: hashSchema }).nullish(),
  }),
);

/** A repository at one commit, or at `main` where a mirror names none. */
export interface Listing {
  repo: string;
  revision: string;
  files: string[];
}

export interface Checksum {
  size: number;
  /** The SHA-256 of a large file, or git's id of a small one. */
  hash: string;
}

/** The hub will not give this model, though it may give another. */
export class HubRefusal extends UserError {
  readonly summary: string;

  constructor(repo: string, status: number) {
    const summary = `The model hub refused ${repo} (HTTP ${status}).`;
    super(
      summary,
      "Check the name, set HF_TOKEN or run hf auth login if the model is gated, or give the path of a .gguf file.",
    );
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

interface HubRequest {
  path: string;
  signal: AbortSignal;
  headers?: Record<string, string>;
}

async function send({ path, signal, headers }: HubRequest, token: string | undefined): Promise<Response> {
  const authorized = { ...headers, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`${hubEndpoint()}/${path}`, { headers: authorized, signal });
  if (!response.ok) await response.body?.cancel();
  // A login that has expired must not keep a public model out of reach.
  return token && response.status === UNAUTHORIZED ? send({ path, signal, headers }, undefined) : response;
}

async function fromHub<T>(repo: string, request: HubRequest, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = await send(request, hubToken());
    if (response.ok) return await read(response);
    throw REFUSALS.includes(response.status)
      ? new HubRefusal(repo, response.status)
      : new Error(`HTTP ${response.status}`);
  } catch (error) {
    request.signal.throwIfAborted();
    if (error instanceof HubRefusal) throw error;
    // fetch says only "fetch failed", and keeps the reason in the cause.
    const cause = error instanceof Error && error.cause ? messageOf(error.cause) : "";
    throw new HubFailure(repo, cause || messageOf(error));
  }
}

function filePath({ repo, revision }: Listing, file: string): string {
  return `${repo}/resolve/${revision}/${file.split("/").map(encodeURIComponent).join("/")}`;
}

export function listFiles(repo: string, signal: AbortSignal): Promise<Listing> {
  return fromHub(repo, { path: `api/models/${repo}`, signal }, async (response) => {
    const { data } = modelSchema.safeParse(await response.json());
    if (!data) throw new Error("the answer is not a list of files");
    return { repo, revision: data.sha ?? "main", files: data.siblings.map((file) => file.rfilename) };
  });
}

/** By path. Empty where a mirror gives none. */
export async function listChecksums({ repo, revision }: Listing, signal: AbortSignal): Promise<Map<string, Checksum>> {
  if (revision === "main") return new Map();
  const path = `api/models/${repo}/tree/${revision}?recursive=true`;
  const tree = await fromHub(repo, { path, signal }, (response) => response.json()).catch((error: unknown) => {
    if (!(error instanceof HubRefusal)) throw error;
  });
  const files = treeSchema.safeParse(tree).data ?? [];
  return new Map(files.map(({ path, size, oid, lfs }) => [path, { size, hash: lfs?.oid ?? oid }]));
}

export function readJson(listing: Listing, file: string, signal: AbortSignal): Promise<unknown> {
  return fromHub(listing.repo, { path: filePath(listing, file), signal }, (response) => response.json());
}

/** Asks only for what follows the `kept` bytes that `target` has. */
export function download(
  listing: Listing,
  file: string,
  target: string,
  { signal, onProgress }: DownloadContext,
  kept = 0,
): Promise<void> {
  const { repo } = listing;
  const headers = kept > 0 ? { range: `bytes=${kept}-` } : undefined;
  return fromHub(repo, { path: filePath(listing, file), signal, headers }, async (response) => {
    // A server may ignore the range, and send the whole file.
    const start = response.status === PARTIAL_CONTENT ? kept : 0;
    const length = Number(response.headers.get("content-length"));
    const total = length && start + length;
    const size = total ? ` (${(total / 1e9).toFixed(1)} GB)` : "";
    onProgress(`${start ? "Resuming" : "Downloading"} ${file} of ${repo}${size}, once only`);
    async function* counted(): AsyncGenerator<Uint8Array> {
      let received = start;
      let reported = 0;
      for await (const chunk of response.body ?? []) {
        received += chunk.length;
        yield chunk;
        const percent = total ? Math.floor((100 * received) / total) : 0;
        if (percent >= reported + PROGRESS_STEP_PERCENT) {
          reported = percent;
          onProgress(`Downloading ${repo}: ${percent}%`);
        }
      }
    }
    await pipeline(counted, createWriteStream(target, { flags: start ? "a" : "w", flush: true }), { signal });
  });
}
