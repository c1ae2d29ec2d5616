import type { Entry, EventOf } from "../../engine/events.ts";

type Fix = EventOf<"fix-proposed">;

/** How far the wrap-up has come: a fold over the entries since the completion criteria were last met. */
export interface Progress {
  /** The code and the tests as they last passed. */
  passed?: Record<string, string>;
  /** The latest lint, while it still describes the files. */
  lint?: EventOf<"linted">;
  openFix?: Fix;
  /** Who has proposed a fix, and whose fix was undone. */
  heard: Fix["by"][];
  undone: Fix["by"][];
  /** Whether the tests have run on the files as they are. */
  tested: boolean;
  codeChecked: boolean;
  writeUp?: EventOf<"written-up">;
  saved: boolean;
  commit?: EventOf<"final-commit">;
}

export function sinceLast(entries: readonly Entry[], type: Entry["type"]): Entry[] {
  return entries.slice(entries.findLastIndex((entry) => entry.type === type) + 1);
}

function afterVerdict({ passed, lint, undone }: Progress, fix: Fix, kept: boolean): Partial<Progress> {
  const byTool = fix.by === "eslint" || fix.by === "prettier";
  // ESLint's findings were those that its own fixes would leave.
  if (!kept) return { undone: [...undone, fix.by], lint: fix.by === "eslint" ? undefined : lint };
  const changed = Object.fromEntries(fix.changes.map(({ path, after }) => [path, after]));
  return { passed: { ...passed, ...changed }, lint: byTool ? lint : undefined, tested: true };
}

function change(progress: Progress, entry: Entry): Partial<Progress> {
  switch (entry.type) {
    case "wrap-up-started":
      return { passed: entry.files };
    case "linted":
      return { lint: entry };
    case "fix-proposed":
      return { heard: [...progress.heard, entry.by], openFix: entry.changes.length > 0 ? entry : undefined };
    case "fix-judged":
      return { ...(progress.openFix && afterVerdict(progress, progress.openFix, !entry.fault)), openFix: undefined };
    case "code-checked":
      return { codeChecked: true };
    case "written-up":
      return { writeUp: entry };
    case "post-mortem-saved":
      return { saved: true };
    case "final-commit":
      return { commit: entry };
    default:
      return {};
  }
}

export function progressOf(entries: readonly Entry[]): Progress {
  const progress: Progress = { heard: [], undone: [], tested: false, codeChecked: false, saved: false };
  for (const entry of sinceLast(entries, "done")) Object.assign(progress, change(progress, entry));
  return progress;
}
