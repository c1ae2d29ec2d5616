// Maven takes properties from MAVEN_OPTS, also behind `./mvnw`. Its results are Surefire's JUnit reports.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Exit } from "../../process/executor.ts";
import { findOutsideBuilds, JvmSources, qualifiedNames } from "../jvm-classes.ts";
import { textOf } from "./awaited/fault.ts";
import { extended } from "./injection.ts";

const PARENT = /<parent>[\s\S]*?<\/parent>/;
const MAVEN = /\bmvn[wd]?(\s|$)/;
const TESTING = /\bmvn[wd]?\s([^;&|]*\s)?((surefire:|integration-)?test|package|verify|install)(\s|;|$)/;

function artifactOf(xml: string): string | undefined {
  return /<artifactId>\s*([^<\s]+)/.exec(xml)?.[1];
}

function usesDefaults(poms: string[]): boolean {
  const own = poms.map((pom) => artifactOf(pom.replace(PARENT, "")));
  const parents = poms.flatMap((pom) => artifactOf(PARENT.exec(pom)?.[0] ?? "") ?? []);
  return parents.every((parent) => own.includes(parent)) && !poms.some((pom) => /surefire|<test>/.test(pom));
}

/** `-Dtest` replaces the project's includes and excludes, so all other classes are excluded instead. */
function selection(classes: string[], root: string, folder: string): string[] {
  const poms = findOutsideBuilds(root, /^pom\.xml$/).map(textOf);
  if (poms.length === 0 || poms.some((pom) => pom.includes("excludesFile")) || /\s/.test(folder)) return [];
  const paths = classes.map((name) => name.replaceAll(".", "/"));
  const mayBeEmpty = ["-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false"];
  // The Surefire that Maven 3.8 takes by default has no excludes file, and unlike later ones does not run `*Tests`.
  if (usesDefaults(poms) && !paths.some((path) => path.endsWith("Tests"))) {
    const included = paths.filter((path) => /(^|\/)Test[^/]*$|Test(Case)?$/.test(path));
    return [...mayBeEmpty, `-Dtest=${included.join(",") || "no-test-is-selected"}`];
  }
  // Nested classes are excluded by default, unless the project has excludes of its own.
  const hasExcludes = poms.some((pom) => /maven-surefire-plugin((?!<\/plugin>)[\s\S])*<excludes/.test(pom));
  const sources = new JvmSources(root).all((path) => !relative(root, path).includes("src/main/"));
  const others = sources.flatMap(qualifiedNames).filter((name) => !classes.includes(name));
  const patterns = others.map((name) => `%regex[${name.replaceAll(".", "/")}(\\$.*)?\\.class]`);
  const file = join(folder, "maven-excludes");
  writeFileSync(file, [...patterns, ...(hasExcludes ? [] : ["**/*$*"])].join("\n"));
  return [...mayBeEmpty, `-Dsurefire.excludesFile=${file}`, `-Dfailsafe.excludesFile=${file}`];
}

/** With `classes`, only their tests run. `folder` takes the files that Maven must read. */
export function mavenEnvironment(root: string, folder: string, classes?: string[]): Record<string, string> {
  const goOn = ["-Dmaven.test.failure.ignore=true", "-Dsurefire.skipAfterFailureCount=0"];
  const options = [...goOn, ...(classes ? selection(classes, root, folder) : [])];
  return { MAVEN_OPTS: extended("MAVEN_OPTS", options.join(" "), " ") };
}

/** The exit code that Maven would have given, had it not been told to go on. Its reports may not all be found. */
export function exitCodeWithMaven({ exitCode, output }: Pick<Exit, "exitCode" | "output">): number | undefined {
  const ignored = /^\[ERROR\] +(There are test failures|There was a timeout|.*The forked VM terminated)/m;
  return exitCode === 0 && ignored.test(stripVTControlCharacters(output)) ? 1 : exitCode;
}

/** Maven leaves no report when it runs no test, so the command must tell, or else what Maven printed behind a script. */
export function runsMavenTests({ command, output }: { command: string; output: string }): boolean {
  if (/\b(docker|podman|ssh)\b/.test(command)) return false;
  if (MAVEN.test(command)) return TESTING.test(command) && !/-D(skipTests|maven\.test\.skip)(?!=false)/.test(command);
  return /surefire(-plugin)?:\d|Failed to execute goal \S+:(maven-compiler|kotlin-maven)-plugin/.test(output);
}
