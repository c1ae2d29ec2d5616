import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Clash, extended, INJECTED } from "./injection.ts";

export function nodeEnvironment(clashes: Clash[]): Record<string, string | undefined> {
  const preload = `--require ${JSON.stringify(join(INJECTED, "preload.cjs"))}`;
  const reporters = [
    `--test-reporter=${pathToFileURL(join(INJECTED, "node-reporter.cjs"))} --test-reporter-destination=stdout`,
    clashes.includes("ownNodeReporter") ? "" : "--test-reporter=spec",
    "--test-reporter-destination=stdout",
  ];
  const injection = [preload, ...(clashes.includes("oldNode") ? [] : reporters)].join(" ");
  return {
    NODE_OPTIONS: extended("NODE_OPTIONS", injection, " "),
    TDD_PAIR_NODE_INJECTION: injection,
    TDD_PAIR_NODE_OPTIONS: process.env.NODE_OPTIONS,
    NODE_TEST_CONTEXT: undefined,
  };
}
