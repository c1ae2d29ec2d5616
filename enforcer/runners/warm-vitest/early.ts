// Lets Vitest start on another core while its future user is still loading.
import { WarmVitest } from "./runner.ts";

const WARM_UP_FILE = "tdd-pair-warm-up.test.ts";
const WARM_UP = { timeoutMs: 60_000, overrides: { [WARM_UP_FILE]: 'it("runs", () => expect(1 as number).toBe(1));' } };

const waiting = new Map<string, WarmVitest>();

/** A runner for `root`, which the caller must close: the one that was started early, or a new one. */
export function takeVitest(root: string): WarmVitest {
  const runner = waiting.get(root) ?? new WarmVitest(root);
  waiting.delete(root);
  return runner;
}

export async function withEarlyVitest<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  const runner = new WarmVitest(root);
  waiting.set(root, runner);
  // A first run loads the compiler. If Vitest is broken, the first real run says so.
  runner.run(WARM_UP_FILE, WARM_UP).catch(() => {});
  try {
    return await work();
  } finally {
    if (waiting.delete(root)) await runner.close();
  }
}
