import { SnapshotStore } from "../../../api/enforcer.ts";
import { openWorkspace } from "../../../api/workspace.ts";
import { line } from "../../view/line.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";

/** Lists what rollbacks have removed, or puts one such point back. */
export async function recover(id: string | undefined, flags: WorkspaceFlags): Promise<number> {
  const store = await SnapshotStore.open(await openWorkspace(flags.dir));
  const terminal = new Terminal(flags.json);
  if (id) {
    const restored = (await store.recover(id)).map(({ path }) => path);
    terminal.print(
      line("plain", restored.length > 0 ? `Restored ${restored.join(", ")}` : "The files are already so."),
    );
    if (flags.json) console.log(JSON.stringify({ restored }));
    return EXIT.ok;
  }
  const points = await store.recoveryPoints();
  terminal.print(
    ...points.map((point) => line("plain", `${point.id}  ${point.time}  ${point.reason}: ${point.paths.join(", ")}`)),
  );
  terminal.print(
    line("quiet", points.length > 0 ? "To restore one: tdd-pair recover <id>" : "Nothing has been undone here."),
  );
  if (flags.json) console.log(JSON.stringify({ points }));
  return EXIT.ok;
}
