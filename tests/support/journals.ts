import { readStored, storedSessions } from "../../orchestrator/engine/stored-sessions.ts";
import { openJournal } from "../../orchestrator/modes/registry.ts";

export const readJournal = (path: string) => openJournal(readStored(path));

export function latestJournal(root: string) {
  const [stored] = storedSessions(root);
  return stored && openJournal(stored);
}
