import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";

// A child's descendants inherit its mark, which finds even the daemons among them. macOS has no /proc, and there `ps`
// shows environments. The mark is matched with its value, so that this script's own arguments do not match.
const MARKED = `
mark=$1
marked() {
  if [ -d /proc/self ]; then grep -lsF "$mark=1" /proc/[0-9]*/environ | cut -d/ -f3
  else ps axeww -o pid= -o command= | awk -v mark="$mark" 'index($0, mark "=1") { print $1 }'
  fi
}`;

// Each line of input is a request. The end of input, which the kernel delivers even when we are killed, ends all.
const WATCHDOG = `${MARKED}
read -r leader || exit 0
spared=" $leader "
end_others() {
  for attempt in 1 2 3; do
    found=
    for pid in $(marked) $(pgrep -g "$leader"); do
      case $spared in *" $pid "*) ;; *) kill -s KILL "$pid"; found=yes ;; esac
    done
    [ -n "$found" ] || break
  done
}
while read -r request; do
  if [ "$request" = spare ]; then for pid in $(marked) $(pgrep -g "$leader"); do spared="$spared$pid "; done; else end_others; fi
  echo
done
kill -s KILL -- "-$leader"
spared=
end_others
`;

// The leader gets the chance to tidy up, as git does with its lock files. What it has started does not.
const END_TREE = `${MARKED}
below() { for child in $(pgrep -P "$1"); do echo "$child"; below "$child"; done; }
others="$(below "$2") $(marked)"
kill -s TERM "$2"
for pid in $others; do [ "$pid" = "$2" ] || kill -s KILL "$pid"; done
`;

export function newMark(): string {
  return `TDD_PAIR_CHILD_${randomUUID().replaceAll("-", "")}`;
}

/** Ends a child that shares our process group, with all that it has started. */
export function endTree(leader: number, mark: string): Promise<void> {
  const shell = spawn("/bin/sh", ["-c", END_TREE, "tdd-pair-end", mark, String(leader)], { cwd: "/", stdio: "ignore" });
  return new Promise((resolve) => shell.on("error", () => {}).once("close", () => resolve()));
}

/** Makes sure that a detached child, and all that it starts, ends no later than we do. */
export interface Watchdog {
  watch(leader: number): void;
  /** Spares the processes that run now, which are the child's own: bubblewrap puts two before it. */
  spareRunning(): Promise<void>;
  /** Ends what the child has started since then. */
  endDescendants(): Promise<void>;
  endAll(): Promise<void>;
}

export function startWatchdog(mark: string): Watchdog {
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
  function ask(request: "spare" | "end"): Promise<void> {
    if (!watchdog.stdin.writable) return ended;
    watchdog.stdin.write(`${request}\n`);
    return new Promise((resolve) => waiting.push(resolve));
  }
  return {
    watch: (leader) => void watchdog.stdin.write(`${leader}\n`),
    spareRunning: () => ask("spare"),
    endDescendants: () => ask("end"),
    endAll() {
      watchdog.stdin.end();
      return ended;
    },
  };
}
