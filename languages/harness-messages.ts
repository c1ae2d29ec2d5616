// Separate from harness-protocol.ts, so that the child does not have to load zod.
export const READY = "ready";

export function hangFault(timeoutMs: number): string {
  return `did not finish within ${timeoutMs} ms`;
}
