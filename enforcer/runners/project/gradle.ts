// No variable names an init script, so Gradle gets a home folder of links to the real one, with ours added.
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { jvmHome } from "../../confinement/package-caches.ts";
import { namesIn, unlessUnreachable } from "../../disk.ts";
import { findOutsideBuilds } from "../jvm-classes.ts";
import { extended, INJECTED } from "./injection.ts";

const INIT_SCRIPT = "tdd-pair.gradle";
/** What Gradle fetches must outlast the run. */
const KEPT = ["caches", "wrapper", "jdks", "native"];
/** The user's own daemon has neither this run's confinement nor its time limit. */
const NOT_LINKED = ["daemon", "init.d", ".tmp"];

function linkHome(home: string): void {
  const real = resolve(process.env.GRADLE_USER_HOME || join(jvmHome(), ".gradle"));
  for (const name of KEPT) unlessUnreachable(() => mkdirSync(join(real, name), { recursive: true }));
  mkdirSync(join(home, "init.d"), { recursive: true });
  const scripts = namesIn(join(real, "init.d")).flatMap((name) => (name === INIT_SCRIPT ? [] : join("init.d", name)));
  for (const path of [...namesIn(real).filter((name) => !NOT_LINKED.includes(name)), ...scripts]) {
    symlinkSync(join(real, path), join(home, path));
  }
  symlinkSync(join(INJECTED, INIT_SCRIPT), join(home, "init.d", INIT_SCRIPT));
}

/** With `classes`, only their tests run. `folder` takes the home folder. */
export function gradleEnvironment(
  root: string,
  folder: string,
  classes?: string[],
): Record<string, string | undefined> {
  if (findOutsideBuilds(root, /^(gradlew|(build|settings)\.gradle(\.kts)?)$/, 2).length === 0) return {};
  const home = join(folder, "gradle");
  linkHome(home);
  // A daemon would end with the run, and a cached configuration would leave out the init script.
  const off = ["daemon", "configuration-cache", "unsafe.configuration-cache"].map(
    (name) => `-Dorg.gradle.${name}=false`,
  );
  return {
    GRADLE_USER_HOME: home,
    GRADLE_OPTS: extended("GRADLE_OPTS", off.join(" "), " "),
    TDD_PAIR_SELECT_CLASSES: classes && JSON.stringify(classes),
  };
}
