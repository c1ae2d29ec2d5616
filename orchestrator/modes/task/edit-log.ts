import { isDeepStrictEqual } from "node:util";
import type { Version } from "../../../enforcer/git/versions.ts";
import type { EditLog } from "../../../enforcer/workspace/shared.ts";
import type { Recorder } from "../../engine/journal.ts";
import { archive, readArchived } from "./archive.ts";
import type { StoredVersion, TaskEvent } from "./events.ts";
import type { TaskState } from "./state.ts";

/** The workspace's log of edits, kept in the journal. */
export function journalEditLog(journal: Recorder<TaskState, TaskEvent>): EditLog {
  const store = (version: Version): StoredVersion =>
    version && { mode: version.mode, content: archive(journal, version.content) };
  const load = (stored: StoredVersion): Version =>
    stored && { mode: stored.mode, content: readArchived(journal, stored.content) };
  return {
    net(since) {
      const { edits } = journal.state;
      const start = since === undefined ? 0 : edits.findLastIndex(({ snapshot }) => snapshot === since) + 1;
      const files = new Map<string, { from: StoredVersion; to: StoredVersion }>();
      for (const file of edits.slice(start).flatMap((edit) => edit.files)) {
        const { from } = files.get(file.path) ?? file;
        // A file that is back where it began is forgotten, since the user may commit a new start for it.
        if (isDeepStrictEqual(from, file.to)) files.delete(file.path);
        else files.set(file.path, { from, to: file.to });
      }
      return [...files].map(([path, { from, to }]) => ({ path, from: load(from), to: load(to) }));
    },
    append(edits) {
      const files = edits.map(({ path, from, to }) => ({ path, from: store(from), to: store(to) }));
      if (files.length > 0) journal.record({ type: "edited", files });
    },
    mark: (snapshot) => journal.record({ type: "edited", files: [], snapshot }),
  };
}
