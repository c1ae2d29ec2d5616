// pi sets up its proxy in its own command and not in its SDK. Commands that load no pi need it too, for LeetCode.

import type { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Dispatcher } from "undici";
import { z } from "zod";
import { messageOf, UserError } from "../enforcer/errors.ts";

/** A proxy cannot reach this machine's own servers, such as llama.cpp. */
const LOOPBACK = "localhost,127.0.0.1,::1";

const settingsSchema = z.object({
  httpProxy: z.string().trim().optional().catch(undefined),
  httpIdleTimeoutMs: z
    .union([z.literal("disabled").transform(() => 0), z.int().nonnegative()])
    .optional()
    .catch(undefined),
});

let installed: Promise<void> | undefined;

function piSettings(): z.infer<typeof settingsSchema> {
  const folder = (process.env.PI_CODING_AGENT_DIR || "~/.pi/agent").replace(/^~(?=$|[\\/])/, homedir);
  try {
    return settingsSchema.parse(JSON.parse(readFileSync(join(folder, "settings.json"), "utf8").trim()));
  } catch {
    // A file that cannot be read is reported when its default model is needed.
    return {};
  }
}

async function install(): Promise<void> {
  const { env } = process;
  const { httpProxy, httpIdleTimeoutMs: timeout } = piSettings();
  // As variables, the setting also reaches the providers that have their own HTTP client.
  if (httpProxy) for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) env[name] ??= httpProxy;
  if (!(env.http_proxy || env.HTTP_PROXY || env.https_proxy || env.HTTPS_PROXY) && timeout === undefined) return;

  const undici = await import("undici");
  // A client can emit an error when a stream is aborted. The request fails anyway, and the process must not.
  const client = (origin: URL, options: object): Dispatcher => {
    const made = new undici.Client(origin, options);
    (made as EventEmitter).on("error", () => {});
    return made;
  };
  try {
    undici.setGlobalDispatcher(
      new undici.EnvHttpProxyAgent({
        noProxy: `${env.no_proxy ?? env.NO_PROXY ?? ""},${LOOPBACK}`,
        factory: (origin, options) => new undici.Pool(origin, { ...options, factory: client }),
        proxyTunnel: true,
        allowH2: false,
        headersTimeout: timeout,
        bodyTimeout: timeout,
      }),
    );
  } catch (error) {
    throw new UserError(
      `The proxy's address cannot be used (${messageOf(error)}).`,
      "Give HTTP_PROXY, HTTPS_PROXY or pi's httpProxy setting as http://host:port.",
    );
  }
  // Node's own fetch is another version of undici, and some pairs of versions do not decompress responses.
  undici.install();
}

/** Sends this process's requests through the user's proxy, if there is one. Not for use inside pi, which has done so. */
export function useProxy(): Promise<void> {
  installed ??= install();
  return installed;
}
