import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../../../enforcer/errors.ts";
import { PASTE_ROUTE } from "./question.ts";

const TIMEOUT_MS = 15_000;
const ATTEMPTS = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

type FetchResult = { json: unknown } | { failure: UserError; retry: boolean; waitMs?: number };

export function siteAddress(): string {
  const address = process.env.TDD_PAIR_LEETCODE_URL || "https://leetcode.com";
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address.replace(/\/+$/, "");
  throw new UserError(`TDD_PAIR_LEETCODE_URL is ${address}, which is not a web address.`, "Correct it or unset it.");
}

/** GETs a path, or POSTs `body` to it. Rate limits, server faults and lost connections are tried again. */
export async function request(path: string, body: object | undefined, signal?: AbortSignal): Promise<unknown> {
  const site = siteAddress();
  for (let count = 1; ; count++) {
    const result = await attempt(site, path, body, signal);
    if ("json" in result) return result.json;
    const waitMs = result.waitMs ?? FIRST_WAIT_MS * 2 ** (count - 1);
    if (!result.retry || count === ATTEMPTS || waitMs > LONGEST_WAIT_MS) throw result.failure;
    await sleep(waitMs, undefined, { signal });
  }
}

async function attempt(
  site: string,
  path: string,
  body: object | undefined,
  signal?: AbortSignal,
): Promise<FetchResult> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(site + path, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", referer: `${site}/`, "user-agent": "tdd-pair" },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const text = await response.text();
    return response.ok ? { json: JSON.parse(text) } : refusal(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) return failed(`LeetCode did not answer within ${TIMEOUT_MS / 1000} seconds.`, false);
    if (error instanceof SyntaxError) return failed("LeetCode answered with a page in place of data.", false);
    return failed(`LeetCode cannot be reached at ${site} (${messageOf(Object(error).cause ?? error)}).`, true);
  }
}

function refusal({ status, headers }: Response): FetchResult {
  if (status === 403) return failed("LeetCode blocked the request (403): its bot check admits only browsers.", false);
  if (status !== 429) return failed(`LeetCode answered with status ${status}.`, status >= 500);
  const seconds = /^\d+$/.exec(headers.get("retry-after") ?? "")?.[0];
  const cause = `LeetCode is limiting requests (429) for ${seconds ? `${seconds} seconds` : "now"}.`;
  return { ...failed(cause, true), waitMs: seconds ? Number(seconds) * 1000 : undefined };
}

function failed(cause: string, retry: boolean): FetchResult {
  return { failure: new UserError(cause, `Try again later. Or: ${PASTE_ROUTE}`), retry };
}
