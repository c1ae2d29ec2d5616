import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Clash, extended, INJECTED } from "./injection.ts";

/** Tools that run each package's tests must pass our variables on, go on after a failure, and leave their caches alone. */
const WORKSPACE_TOOLS = {
  TURBO_ENV_MODE: "loose",
  // A cached run reports nothing, and a stored run of a few files would later pass for the whole suite.
  TURBO_CACHE: "local:,remote:",
  // Turbo refuses these beside it.
  TURBO_FORCE: undefined,
  TURBO_REMOTE_ONLY: undefined,
  TURBO_REMOTE_CACHE_READ_ONLY: undefined,
  pnpm_config_bail: "false",
};

export function nodeEnvironment(clashes: Clash[]): Record<string, string | undefined> {
  const preload = `--require ${JSON.stringify(join(INJECTED, "preload.cjs"))}`;
  const reporters = [
    `--test-reporter=${pathToFileURL(join(INJECTED, "node-reporter.cjs"))} --test-reporter-destination=stdout`,
    clashes.includes("ownNodeReporter") ? "" : "--test-reporter=spec",
    "--test-reporter-destination=stdout",
  ];
  const injection = [preload, ...(clashes.includes("oldNode") ? [] : reporters)].join(" ");
  return {
    ...WORKSPACE_TOOLS,
    NODE_OPTIONS: extended("NODE_OPTIONS", injection, " "),
    TDD_PAIR_NODE_INJECTION: injection,
    TDD_PAIR_NODE_OPTIONS: process.env.NODE_OPTIONS,
    NODE_TEST_CONTEXT: undefined,
  };
}
