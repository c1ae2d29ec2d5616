import { realpathSync } from "node:fs";
import { onTestFinished } from "vitest";
import { ProjectConfinement } from "../../../../enforcer/confinement/project.ts";
import { DEFAULT_CONFINEMENT } from "../../../../enforcer/confinement/setting.ts";
import { projectRunner } from "../../../../enforcer/runners/project/run.ts";
import { canConfine } from "../../../support/confinement.ts";

export const results = (run) => run.tests.map(({ file, name, status }) => `${file} > ${name}: ${status}`).sort();

/** What each file that does not compile awaits first: a path, "nothing" of the project's, or no code at all. */
export const awaited = (run) =>
  Object.fromEntries(
    run.errors.map(({ file, awaits }) => [
      file.replace(/.*\/|\.\w+$/g, ""),
      awaits ? (awaits[0] ?? "nothing") : "slip",
    ]),
  );

/** Runs `command` as a task does. `root` is a git repository. */
export function confinedRunner(root, command) {
  const confinement = new ProjectConfinement(realpathSync(root), DEFAULT_CONFINEMENT);
  onTestFinished(() => confinement.close());
  const confiner = async () => (canConfine ? confinement.confiner({ files: new Map(), unseen: [] }, []) : undefined);
  return projectRunner(root, { testCommands: [command], timeoutSeconds: 170 }, confiner);
}
