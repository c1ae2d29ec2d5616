const ESCAPE = "\x1b";
const CONTROL_C = "\x03";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `work` with a signal that Esc, Ctrl-C or a termination signal aborts. A second Ctrl-C ends the process. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  watchKeys = true,
): Promise<Result> {
  const controller = new AbortController();
  const { stdin } = process;
  const stop = (): void => (controller.signal.aborted ? process.exit(1) : controller.abort());
  const onKey = (keys: Buffer): void => {
    if (keys.includes(CONTROL_C)) stop();
    else if (keys.toString() === ESCAPE) controller.abort();
  };
  const readsKeys = watchKeys && stdin.isTTY && !stdin.readableEnded;
  for (const name of SIGNALS) process.on(name, stop);
  if (readsKeys) stdin.setRawMode(true).on("data", onKey);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
    if (readsKeys) stdin.off("data", onKey).setRawMode(false).pause();
  }
}
