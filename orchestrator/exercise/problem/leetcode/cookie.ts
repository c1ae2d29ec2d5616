// The user's LeetCode login. Its values stay in this file's closures, so that nothing else can print or store them.
import { UserError } from "../../../../enforcer/errors.ts";
import { type Call, type Failure, requestOnce, siteAddress } from "./client.ts";

export const COOKIE_ROUTE =
  "Sign in to leetcode.com in your browser, and copy its cookies LEETCODE_SESSION and csrftoken into the variables LEETCODE_SESSION and LEETCODE_CSRFTOKEN.";

/** One request, which is never repeated. `page` is the path of the page that a browser would send it from. */
export type SignedRequest = (
  path: string,
  call: Pick<Call, "body" | "signal"> & { page: string },
) => Promise<{ json: unknown } | Failure>;

/** `cf_clearance` is the proof of a passed bot check. */
const SENT = ["LEETCODE_SESSION", "csrftoken", "cf_clearance"];
/** RFC 6265's. `fetch` would refuse some other characters with an error that quotes the header. */
const COOKIE_VALUE = /^[\x21\x23-\x2b\x2d-\x3a\x3c-\x5b\x5d-\x7e]+$/;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
/** A shorter value is no real cookie, and would match parts of the verdict. */
const SHORTEST_HIDDEN = 8;

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, "$2");
}

/** A variable holds one cookie's value, or a whole Cookie header. */
function cookiesIn(variable: string, name: string): [string, string][] {
  const text = unquoted(process.env[variable] ?? "").replace(/^cookie:\s*/i, "");
  const pairs = [...text.matchAll(/(?:^|;)\s*([^=;\s]+)=([^;]*)/g)].map(
    ([, key = "", value = ""]): [string, string] => [key, unquoted(value)],
  );
  const sent = pairs.filter(([key]) => SENT.includes(key));
  return sent.length > 0 || text.includes(";") || text === "" ? sent : [[name, text]];
}

function readCookies(): Map<string, string> {
  // A header wins, since its token belongs to its session.
  const cookies = new Map([
    ...cookiesIn("LEETCODE_CSRFTOKEN", "csrftoken"),
    ...cookiesIn("LEETCODE_SESSION", "LEETCODE_SESSION"),
  ]);
  const missing = SENT.slice(0, 2).filter((name) => !cookies.get(name));
  if (missing.length > 0) {
    throw new UserError(
      `submit needs your LeetCode cookie, and the environment has no ${missing.join(" and no ")}.`,
      `${COOKIE_ROUTE} Or add --print, and paste the code yourself.`,
    );
  }
  const [damaged] = [...cookies].find(([, value]) => !COOKIE_VALUE.test(value)) ?? [];
  if (!damaged) return cookies;
  throw new UserError(`The cookie ${damaged} has a space, a line break or a cut-off end in it.`, COOKIE_ROUTE);
}

function without(secrets: string[], json: unknown): unknown {
  return JSON.parse(JSON.stringify(json), (_key, value: unknown) =>
    typeof value === "string" ? secrets.reduce((text, secret) => text.replaceAll(secret, "[cookie]"), value) : value,
  );
}

/** Reads the cookie from the environment. */
export function signedRequests(): SignedRequest {
  const cookies = readCookies();
  const site = siteAddress();
  const { protocol, hostname, origin } = new URL(site);
  if (protocol !== "https:" && !LOOPBACK.includes(hostname)) {
    throw new UserError(
      `TDD_PAIR_LEETCODE_URL is ${origin}, to which your cookie would travel unencrypted.`,
      "Use https, or unset it.",
    );
  }
  const secrets = [...cookies.values()].filter(({ length }) => length >= SHORTEST_HIDDEN);
  return async (path, { page, ...call }) => {
    const headers = {
      cookie: [...cookies].map(([name, value]) => `${name}=${value}`).join("; "),
      "x-csrftoken": cookies.get("csrftoken") ?? "",
      "x-requested-with": "XMLHttpRequest",
      "user-agent": "Mozilla/5.0 (compatible; tdd-pair)",
      origin,
      referer: site + page,
    };
    // Following a redirect would take the token to another host, and could repeat a POST.
    const result = await requestOnce(path, { ...call, headers, redirect: "manual" });
    return "json" in result ? { json: without(secrets, result.json) } : result;
  };
}
