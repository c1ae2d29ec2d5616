import { randomUUID } from "node:crypto";
import { execa } from "execa";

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

/** Sees to it that a detached child, and all that it starts, ends no later than we do. */
export interface Guard {
  /** To be added to the child's environment. */
  mark: Record<string, string>;
  watch(leader: number): void;
  /** Ends what the child has started, and spares the child. */
  endDescendants(): Promise<void>;
  endAll(): Promise<void>;
}

export function startGuard(): Guard {
  const mark = `TDD_PAIR_CHILD_${randomUUID().replaceAll("-", "")}`;
  const watchdog = execa("/bin/sh", ["-c", WATCHDOG, "tdd-pair-watchdog", mark], {
    cwd: "/",
    detached: true,
    buffer: false,
    reject: false,
    stderr: "ignore",
  });
  const ended = watchdog.then(() => undefined);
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
