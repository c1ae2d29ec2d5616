import { z } from "zod";
import { moduleCommand, trusted } from "./executor.ts";

const HEAP_MB = 2048;
const LIMIT_MS = 120_000;
const answerSchema = z.object({ value: z.unknown().optional(), error: z.string().optional() });

export interface Call {
  module: string;
  name: string;
  args: unknown[];
}

/** Calls a function of ours in a process without secrets, for one that loads the workspace's own packages or scripts. */
export async function callWithoutSecrets(call: Call, cwd: string, given?: AbortSignal): Promise<unknown> {
  given?.throwIfAborted();
  const signal = AbortSignal.any([AbortSignal.timeout(LIMIT_MS), ...(given ? [given] : [])]);
  const child = trusted.spawn({ ...moduleCommand(new URL("./call-host.ts", import.meta.url), HEAP_MB), cwd });
  const stop = (): void => void child.stop();
  signal.addEventListener("abort", stop);
  let answer: z.infer<typeof answerSchema> | undefined;
  child.onMessage((message) => {
    answer = answerSchema.safeParse(message).data;
    stop();
  });
  child.send(call);
  const { output } = await child.exited;
  signal.removeEventListener("abort", stop);
  given?.throwIfAborted();
  if (!answer || answer.error !== undefined)
    throw new Error(answer?.error ?? (signal.aborted ? "it timed out" : output));
  return answer.value;
}
