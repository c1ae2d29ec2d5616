import { mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { Confine } from "../../confinement/project.ts";
import { type CommandResult, NODE, runCommand, untrusted } from "../../process/executor.ts";
import { isJvmSource, qualifiedNames, readJvmSource } from "../jvm-classes.ts";
import { gradleEnvironment } from "./gradle.ts";
import { CLASHES, type Clash, extended, INJECTED } from "./injection.ts";
import { parseJunit } from "./junit.ts";
import { exitCodeWithMaven, mavenEnvironment } from "./maven.ts";
import { nodeEnvironment } from "./node-environment.ts";
import { type Report, reportSchema } from "./schema.ts";

export interface Launch {
  root: string;
  /** Where Python keeps its bytecode. */
  bytecode: string;
  /** Where cargo builds a copy of the project. */
  cargoBuild?: string;
  /** A temporary folder outside the project. */
  scratch: string;
  confined?: ReturnType<Confine>;
  /** What a copy of the project needs. */
  env?: Record<string, string>;
  timeoutSeconds: number;
  /** Root-relative test files. */
  select?: string[];
  signal?: AbortSignal;
}

export interface ReportedCommand extends CommandResult {
  command: string;
  reports: Report[];
}

function pythonEnvironment(folder: string, bytecode: string, clashes: Clash[]): Record<string, string> {
  const cache = { PYTHONPYCACHEPREFIX: bytecode, PYTHONDONTWRITEBYTECODE: "" };
  if (clashes.includes("ownPythonPath")) {
    const report = JSON.stringify(`--junitxml=${join(folder, "pytest.xml")}`);
    const options = `${report} -o junit_family=xunit1 --continue-on-collection-errors`;
    return { ...cache, PYTEST_ADDOPTS: extended("PYTEST_ADDOPTS", options, " ") };
  }
  return {
    ...cache,
    PYTEST_PLUGINS: extended("PYTEST_PLUGINS", "tdd_pair_pytest", ","),
    PYTHONPATH: extended("PYTHONPATH", INJECTED, delimiter),
  };
}

/** cargo goes by file times, so it would take what a copy has built in a shared folder for the project's own. */
function cargoEnvironment({ root, cargoBuild }: Launch): Record<string, string> {
  return cargoBuild ? { CARGO_TARGET_DIR: join(root, "target"), CARGO_BUILD_BUILD_DIR: cargoBuild } : {};
}

function jvmEnvironment(folder: string, { root, select }: Launch): Record<string, string | undefined> {
  const classes = select?.filter(isJvmSource).flatMap((path) => qualifiedNames(readJvmSource(join(root, path))));
  return { ...mavenEnvironment(root, folder, classes), ...gradleEnvironment(root, folder, classes) };
}

async function standInEnvironment(folder: string): Promise<Record<string, string>> {
  // Copies, since an installation need not keep the files executable.
  const bin = join(folder, "bin");
  await mkdir(bin);
  for (const name of ["cargo", "go", "node"]) {
    await writeFile(join(bin, name), await readFile(join(INJECTED, name)), { mode: 0o755 });
  }
  return {
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    TDD_PAIR_NODE: NODE,
    TDD_PAIR_CARGO_TEST: join(INJECTED, "cargo-test.cjs"),
    TDD_PAIR_GO_TEST: join(INJECTED, "go-test.cjs"),
  };
}

async function readReports(folder: string, root: string): Promise<Report[]> {
  const reports: Report[] = [];
  for (const name of (await readdir(folder)).filter((entry) => entry !== "bin").sort()) {
    const text = await readFile(join(folder, name), "utf8");
    try {
      reports.push(name.endsWith(".xml") ? parseJunit(text, root, "pytest") : reportSchema.parse(JSON.parse(text)));
    } catch {
      // The runner was ended while it wrote.
      reports.push({ runner: "the test runner", cwd: root, args: [], finished: false, tests: [], errors: [] });
    }
  }
  return reports;
}

/** Runs the command as typed, in an environment that makes each known runner in it leave a report. */
export async function runReported(command: string, launch: Launch, clashes: Clash[] = []): Promise<ReportedCommand> {
  const { root, scratch, timeoutSeconds, signal } = launch;
  const folder = await mkdtemp(join(scratch, "reports-"));
  const env = {
    ...launch.confined?.env,
    TDD_PAIR_REPORTS: folder,
    TDD_PAIR_SELECT: launch.select && JSON.stringify(launch.select.map((path) => join(root, path))),
    ...nodeEnvironment(clashes),
    ...pythonEnvironment(folder, launch.bytecode, clashes),
    ...(await standInEnvironment(folder)),
    ...cargoEnvironment(launch),
    ...jvmEnvironment(await mkdtemp(join(scratch, "jvm-")), launch),
    ...launch.env,
  };
  const result = await runCommand(untrusted, {
    file: "/bin/sh",
    args: ["-c", command],
    cwd: root,
    timeoutMs: timeoutSeconds * 1000,
    signal,
    env,
    confinement: launch.confined?.confinement,
  });
  const clash = (Object.keys(CLASHES) as Clash[]).find(
    (name) => !clashes.includes(name) && CLASHES[name].test(result.output),
  );
  if (clash && !result.timedOut) return runReported(command, launch, [...clashes, clash]);
  return { ...result, exitCode: exitCodeWithMaven(result), command, reports: await readReports(folder, root) };
}
