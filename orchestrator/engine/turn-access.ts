import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { describeRun } from "../../enforcer/runners/summary.ts";
import { type Card, titleOf } from "../../roles/card.ts";
import type { Desk } from "../../roles/tools.ts";
import type { Session, Setting } from "./session.ts";
import { pinSnapshot, rollBack } from "./tree.ts";

const MAX_FILE_CHARACTERS = 1_000_000;

/** A desk that remembers what was done at it. */
export interface TurnDesk extends Desk {
  versions: string[];
  drafts: Record<string, string>;
}

/** With the snapshot `before`, writes go to the disk. Without one they stay drafts, for code to accept or drop. */
export function openDesk(session: Session, setting: Setting, card: Card, before: string | undefined): TurnDesk {
  const scope = setting.scope(card.writes);
  const versions: string[] = [];
  const drafts: Record<string, string> = {};

  const { hands } = setting;

  async function keep(): Promise<string> {
    const version = await pinSnapshot(session, `version-${versions.length}`);
    versions.push(version);
    return version;
  }

  async function writeToDisk(path: string, content: string, known: string): Promise<void> {
    if (hands) return hands.write(card, path, content, keep);
    const reason = `edited while the ${titleOf(card.role)} was working`;
    await rollBack(session, known, (changed) => changed === path, reason);
    await mkdir(dirname(join(session.root, path)), { recursive: true });
    await writeFile(join(session.root, path), content);
    await keep();
  }

  return {
    root: session.root,
    versions,
    drafts,
    mayRead: (path) => !/^\.\.(\/|$)|(^|\/)(\.git|\.env[^/]*)(\/|$)/.test(path) && setting.mayRead(path),
    checkWrite(paths) {
      const locked = paths.find((path) => !scope.allows(path));
      if (locked === undefined) return;
      session.journal.record({ type: "blocked", role: card.role, path: locked });
      throw new Error(`${locked} is locked. The ${titleOf(card.role)} may write ${scope.description}.`);
    },
    read: async (path) => drafts[path] ?? readFile(join(session.root, path), "utf8"),
    async write(path, content) {
      if (content.length > MAX_FILE_CHARACTERS) throw new Error("That is over a million characters. Write less.");
      if (before) await writeToDisk(path, content, versions.at(-1) ?? before);
      else drafts[path] = content;
    },
    shell: hands && ((call) => hands.shell(card, call, before ? keep : undefined)),
    runTests: async () => describeRun(await setting.runTests()),
  };
}
