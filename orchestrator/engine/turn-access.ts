import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "../../enforcer/disk.ts";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { describeRun } from "../../enforcer/runners/summary.ts";
import { WriteRefused } from "../../enforcer/workspace/workspace.ts";
import { type Card, titleOf } from "../../roles/card.ts";
import type { Access } from "../../roles/tools.ts";
import type { Briefing } from "./briefing.ts";
import type { Session } from "./session.ts";

const MAX_FILE_CHARACTERS = 1_000_000;

/** A role's access for one turn, with a record of what it wrote. */
export interface TurnAccess extends Access {
  versions: string[];
  drafts: Record<string, string>;
}

/** Unless `onDisk`, writes stay drafts, for code to accept or drop. */
export function openAccess(
  { root, journal, workspace, halt }: Session,
  briefing: Briefing,
  card: Card,
  onDisk: boolean,
): TurnAccess {
  const scope = briefing.scope(card.writes);
  const versions: string[] = [];
  const drafts: Record<string, string> = {};
  const { shell } = briefing;

  async function keepVersion(): Promise<void> {
    versions.push(await workspace.checkpoint(`version-${versions.length}`));
  }

  function block(refusal: WriteRefused): never {
    journal.record({ type: "blocked", role: card.role, path: refusal.path });
    throw refusal;
  }

  return {
    versions,
    drafts,
    mayRead: (path) => !/^\.\.(\/|$)|(^|\/)(\.git|\.env[^/]*)(\/|$)/.test(path) && briefing.mayRead(path),
    checkWrite(paths) {
      const locked = paths.find((path) => !scope.allows(path));
      if (locked === undefined) return;
      block(new WriteRefused(locked, `is locked. The ${titleOf(card.role)} may write ${scope.description}.`));
    },
    read: async (path) => drafts[path] ?? readFile(join(root, path), "utf8"),
    async write(path, content) {
      if (content.length > MAX_FILE_CHARACTERS) throw new Error("That is over a million characters. Write less.");
      const refusal = await scope.whyRefused?.(path, content);
      if (refusal) block(new WriteRefused(path, refusal));
      if (!onDisk) {
        drafts[path] = content;
        return;
      }
      await workspace.write(path, content).catch((error: unknown) => {
        if (error instanceof WriteRefused) block(error);
        // No model can mend this, so none is paid to try.
        if (hasCode(error, "ENOSPC", "EDQUOT", "EROFS")) {
          halt(
            new UserError(
              `${path} cannot be written (${messageOf(error)}), and is as it was.`,
              "Fix that, then resume.",
            ),
          );
        }
        throw error;
      });
      await keepVersion();
    },
    shell:
      shell &&
      (async (call) => {
        const result = await shell(card, call, onDisk);
        if (result.wrote) await keepVersion();
        return result;
      }),
    runTests: async () => describeRun(await briefing.runTests()),
  };
}
