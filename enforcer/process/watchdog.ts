import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";

// Each line of input asks for the leader's descendants to be ended. The end of input, which the kernel delivers even
// when we are killed, ends the leader too. The inherited mark finds daemons that left the group, where /proc exists.
const WATCHDOG = `
mark=$1
read -r leader || exit 0
end_descendants() {
  for attempt in 1 2 3; do
    found=
    for pid in $(grep -lsF "$mark" /proc/[0-9]*/environ | cut -d/ -f3) $(pgrep -g "$leader"); do
      [ "$pid" = "$leader" ] || { kill -s KILL "$pid"; found=yes; }
    done
    [ -n "$found" ] || break
  done
}
while read -r _; do end_descendants; echo; done
kill -s KILL -- "-$leader"
end_descendants
`;

/** Makes sure that a detached child, and all that it starts, ends no later than we do. */
export interface Watchdog {
  /** To be added to the child's environment. */
  mark: Record<string, string>;
  watch(leader: number): void;
  /** Ends what the child has started, and spares the child. */
  endDescendants(): Promise<void>;
  endAll(): Promise<void>;
}

export function startWatchdog(): Watchdog {
  const mark = `TDD_PAIR_CHILD_${randomUUID().replaceAll("-", "")}`;
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "tdd-pair-watchdog", mark], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  for (const emitter of [watchdog, watchdog.stdin]) emitter.on("error", () => {});
  const ended = new Promise<void>((resolve) => watchdog.once("close", () => resolve()));
  const waiting: (() => void)[] = [];
  watchdog.stdout.on("data", (answers: Buffer) => {
    for (const resolve of waiting.splice(0, answers.length)) resolve();
  });
  void ended.then(() => {
    for (const resolve of waiting.splice(0)) resolve();
  });
  return {
    mark: { [mark]: "1" },
    watch: (leader) => void watchdog.stdin.write(`${leader}\n`),
    endDescendants() {
      if (!watchdog.stdin.writable) return ended;
      watchdog.stdin.write("\n");
      return new Promise((resolve) => waiting.push(resolve));
    },
    endAll() {
      watchdog.stdin.end();
      return ended;
    },
  };
}
