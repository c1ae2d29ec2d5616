import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../../../../enforcer/errors.ts";
import { PASTE_ROUTE } from "./question.ts";

const TIMEOUT_MS = 15_000;
const ATTEMPTS = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

export interface Failure {
  cause: string;
  /** Missing where no answer came. */
  status?: number;
  /** Whether the same request may succeed soon. */
  isPassing: boolean;
  /** What `Retry-After` asks for. */
  waitMs?: number;
}

export interface Call extends Pick<RequestInit, "redirect"> {
  /** Makes it a POST. */
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export function siteAddress(): string {
  const address = process.env.TDD_PAIR_LEETCODE_URL || "https://leetcode.com";
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address.replace(/\/+$/, "");
  throw new UserError(`TDD_PAIR_LEETCODE_URL is ${address}, which is not a web address.`, "Correct it or unset it.");
}

/** GETs a path, or POSTs `body` to it. Rate limits, server faults and lost connections are tried again. */
export async function request(
  path: string,
  body: object | undefined,
  signal?: AbortSignal,
  attempts = ATTEMPTS,
): Promise<unknown> {
  for (let count = 1; ; count++) {
    const result = await requestOnce(path, { body, signal });
    if ("json" in result) return result.json;
    const waitMs = result.waitMs ?? FIRST_WAIT_MS * 2 ** (count - 1);
    if (!result.isPassing || count === attempts || waitMs > LONGEST_WAIT_MS)
      throw new UserError(result.cause, `Try again later. Or: ${PASTE_ROUTE}`);
    await sleep(waitMs, undefined, { signal });
  }
}

export async function requestOnce(
  path: string,
  { body, headers, redirect, signal }: Call,
): Promise<{ json: unknown } | Failure> {
  const site = siteAddress();
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(site + path, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", referer: `${site}/`, "user-agent": "tdd-pair", ...headers },
      body: body && JSON.stringify(body),
      redirect,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const text = await response.text();
    return response.ok ? { json: JSON.parse(text) } : refusal(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted)
      return { cause: `LeetCode did not answer within ${TIMEOUT_MS / 1000} seconds.`, isPassing: false };
    if (error instanceof SyntaxError)
      return { cause: "LeetCode answered with a page in place of data.", status: 200, isPassing: false };
    const cause = `LeetCode cannot be reached at ${site} (${messageOf(Object(error).cause ?? error)}).`;
    return { cause, isPassing: true };
  }
}

function refusal({ status, headers }: Response): Failure {
  if (status === 403)
    return {
      cause: "LeetCode blocked the request (403): its bot check admits only browsers.",
      status,
      isPassing: false,
    };
  if (status !== 429) return { cause: `LeetCode answered with status ${status}.`, status, isPassing: status >= 500 };
  const seconds = /^\d+$/.exec(headers.get("retry-after") ?? "")?.[0];
  const cause = `LeetCode is limiting requests (429) for ${seconds ? `${seconds} seconds` : "now"}.`;
  return { cause, status, isPassing: true, waitMs: seconds ? Number(seconds) * 1000 : undefined };
}
