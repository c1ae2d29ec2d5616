import { dirname, join, relative } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { isWithin, readIfThere, statOf } from "../../disk.ts";
import { firstIn, type Layout, readData, withConfigured } from "./layout.ts";

const POM = "pom.xml";
const GRADLE_SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const CODE = ["**/*.{java,kt,scala,groovy}", "**/src/main/**"];
/** By source set, so that a package named `test` stays source. */
const TESTS = ["**/src/{test,testFixtures,it,*Test}/**"];

const pomSchema = z.object({
  project: z.object({ build: z.object({ testSourceDirectory: z.string() }) }),
});

/** The project's wrapper pins the tool's version. An archive or a checkout may have lost its executable bit. */
function launcher(root: string, wrapper: string, installed: string): string {
  const stats = statOf(join(root, wrapper));
  if (!stats) return installed;
  return stats.mode & 0o100 ? `./${wrapper}` : `sh ${wrapper}`;
}

/** The folders above `root` in its repository. */
function enclosing(root: string): string[] {
  const parent = dirname(root);
  return parent === root || firstIn(root, [".git"]) ? [] : [parent, ...enclosing(parent)];
}

/** A module may need its siblings, so the project is the build that lists it. */
function isMavenModule(root: string): boolean {
  return enclosing(root).some((folder) =>
    [...(readIfThere(folder, POM) ?? "").matchAll(/<module>\s*([^<]+?)\s*<\/module>/g)].some(([, module = ""]) =>
      isWithin(relative(folder, root), join(module)),
    ),
  );
}

export function detectMaven(root: string): Layout | undefined {
  const pom = readData(root, POM, (text): unknown => new XMLParser().parse(text));
  if (!pom || isMavenModule(root)) return undefined;
  const folder = pomSchema.safeParse(pom).data?.project.build.testSourceDirectory;
  const configured = folder ? [`${folder.replace(/^\$\{(project\.)?basedir\}\//, "")}/**`] : [];
  const command = `${launcher(root, "mvnw", "mvn")} -B test`;
  return { basis: POM, code: CODE, tests: withConfigured(TESTS, configured, ["java"]), command };
}

export function detectGradle(root: string): Layout | undefined {
  const isSubproject = enclosing(root).some((folder) => firstIn(folder, GRADLE_SETTINGS));
  const basis = firstIn(root, [...GRADLE_SETTINGS, ...(isSubproject ? [] : ["build.gradle", "build.gradle.kts"])]);
  if (!basis) return undefined;
  return { basis, code: CODE, tests: TESTS, command: `${launcher(root, "gradlew", "gradle")} test` };
}
