// Finds the JDK, and builds our own Java programs with it, once for all workspaces.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, delimiter, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../../enforcer/errors.ts";
import { type Command, runCommand, trusted } from "../../enforcer/process/executor.ts";
import { jsonLine } from "../../enforcer/process/json-lines.ts";
import { cachedFolder, oncePerPath, outputOf } from "../common/toolchain.ts";
import type { Tool } from "../language.ts";

const OLDEST = 17;
const NAME = `A JDK (Java ${OLDEST} or later, with javac)`;
const INSTALL = "Install one, as with `apt install default-jdk` or `brew install openjdk`, and put its java on PATH.";
const BUILD_LIMIT_MS = 300_000;
/** These would add the user's agents and options, and a notice about them to the output. */
const NO_OPTIONS = { JAVA_TOOL_OPTIONS: undefined, _JAVA_OPTIONS: undefined, JDK_JAVA_OPTIONS: undefined };
const JVM_OPTIONS = [
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-Xlog:disable",
  "-Xmx1g",
  "-Xss64m",
  // Otherwise a stack overflow takes seconds, in which the JVM searches the whole stack.
  "-XX:StackReservedPages=0",
  "-Duser.language=en",
];
const FOLDER = fileURLToPath(new URL(".", import.meta.url));

/** A compiler's code runs too briefly to repay the optimizing JIT. */
export const COMPILER = ["-XX:TieredStopAtLevel=1", "tddpair.Compiler"];

export interface Jdk {
  home: string;
  version: string;
  /** Such as 17. */
  release: number;
}

/** A class path, with what makes it start sooner. */
export interface Runtime {
  jdk: Jdk;
  jars: string[];
  /** A folder with an archive of loaded classes, which halves a JVM's start. */
  archive?: string;
}

const findJdk = oncePerPath(async (): Promise<Jdk | undefined> => {
  const settings = (await outputOf("java", "-XshowSettings:properties", "-version")) ?? "";
  const [home, version] = ["home", "version"].map((name) => new RegExp(`java\\.${name} = (.+)`).exec(settings)?.[1]);
  if (!home || !version || !existsSync(join(home, "bin/javac"))) return undefined;
  const release = Number.parseInt(version, 10);
  return release >= OLDEST ? { home, version, release } : undefined;
});

export async function tools(): Promise<Tool[]> {
  return [{ name: NAME, neededFor: "judge", version: (await findJdk())?.version, install: INSTALL }];
}

/** The texts of our Java files under a folder of languages/java, by their paths there. */
export function sourcesIn(folder: string): Record<string, string> {
  const entries = readdirSync(join(FOLDER, folder), { recursive: true, withFileTypes: true });
  const paths = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
  return Object.fromEntries(paths.map((path) => [relative(join(FOLDER, folder), path), readFileSync(path, "utf8")]));
}

export function javaCommand({ jdk, jars, archive }: Runtime, args: string[]): Command {
  const shared = archive ? [`-XX:SharedArchiveFile=${join(archive, "classes.jsa")}`] : [];
  const options = [...JVM_OPTIONS, ...shared, "-cp", jars.join(delimiter)];
  return { file: join(jdk.home, "bin/java"), args: [...options, ...args], env: NO_OPTIONS };
}

/** What a confined JVM must be able to read. */
export function foldersOf({ jdk, jars, archive }: Runtime): string[] {
  // conda's JDK is lib/jvm, and loads libraries from lib.
  const home = basename(jdk.home) === "jvm" ? dirname(jdk.home) : jdk.home;
  return [home, ...jars.map((jar) => dirname(jar)), ...(archive ? [archive] : [])];
}

async function runTool({ home, version }: Jdk, tool: string, args: string[]): Promise<void> {
  const command = { file: join(home, "bin", tool), args: ["-J-XX:TieredStopAtLevel=1", ...args], env: NO_OPTIONS };
  const { exitCode, output } = await runCommand(trusted, { ...command, timeoutMs: BUILD_LIMIT_MS });
  if (exitCode !== 0)
    throw new UserError(`${tool} ${version} cannot build tdd-pair's classes: ${output.trim()}`, INSTALL);
}

/** The runtime with one more jar, made of the sources and resources in these folders of languages/java. */
export async function withJar({ jdk, jars }: Runtime, name: string, folders: string[]): Promise<Runtime> {
  const contents = folders.map((folder) => ({ folder: join(FOLDER, folder), files: sourcesIn(folder) }));
  const inputs = [jdk.home, jdk.version, ...jars, JSON.stringify(contents.map(({ files }) => files))];
  const built = await cachedFolder(name, inputs, async (draft) => {
    const classes = join(draft, "classes");
    const files = contents.flatMap(({ folder, files }) => Object.keys(files).map((path) => ({ folder, path })));
    const sources = files.flatMap(({ folder, path }) => (path.endsWith(".java") ? join(folder, path) : []));
    const resources = files.flatMap(({ folder, path }) => (path.endsWith(".java") ? [] : ["-C", folder, path]));
    const options = ["-proc:none", "-XDstringConcat=inline", "-cp", [classes, ...jars].join(delimiter)];
    await runTool(jdk, "javac", [...options, "-d", classes, ...sources]);
    await runTool(jdk, "jar", ["-c", "-f", join(draft, "own.jar"), "-C", classes, ".", ...resources]);
    rmSync(classes, { recursive: true });
  });
  return { jdk, jars: [...jars, join(built, "own.jar")] };
}

/** Archives the classes that a program of ours loads in a typical run. A JVM that cannot do so just starts later. */
export async function withArchive(
  runtime: Runtime,
  name: string,
  typicalRun: (draft: string) => Promise<{ args: string[]; messages: object[] }>,
): Promise<Runtime> {
  const archive = await cachedFolder(name, runtime.jars, async (draft) => {
    const { args, messages } = await typicalRun(draft);
    const command = javaCommand(runtime, [`-XX:ArchiveClassesAtExit=${join(draft, "classes.jsa")}`, ...args]);
    const input = messages.map(jsonLine).join("");
    await runCommand(trusted, { ...command, input, timeoutMs: BUILD_LIMIT_MS });
  });
  return { ...runtime, archive };
}

export const TYPICAL_SOLUTION = `import java.util.*;
class Solution {
  int f(int[] a) {
    Map<Integer, List<String>> m = new HashMap<>();
    for (int x : a) switch (x) { case 1 -> m.computeIfAbsent(x, k -> new ArrayList<>()).add("" + x); default -> {} }
    try { return Arrays.stream(a).map(Math::abs).sum(); } finally { m.clear(); }
  }
}`;

/** LeetCode's classes, the compiler and the worker. Throws a UserError if there is no JDK. */
export async function judgeRuntime(): Promise<Runtime> {
  const jdk = await findJdk();
  if (!jdk) throw new UserError(`${NAME} was not found.`, INSTALL);
  const runtime = await withJar({ jdk, jars: [] }, "java-judge", ["support/src", "programs/judge"]);
  return withArchive(runtime, "java-judge-archive", async () => ({
    args: COMPILER,
    messages: [TYPICAL_SOLUTION, "class Wrong { int x = y; }"].map((source) => ({
      sources: { "Solution.java": source },
    })),
  }));
}
