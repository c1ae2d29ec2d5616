import { mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Confine } from "../../confinement/project.ts";
import { type CommandResult, NODE, runCommand, untrusted } from "../../process/executor.ts";
import { parseJunit } from "./junit.ts";
import { type Report, reportSchema } from "./schema.ts";

const INJECTED = fileURLToPath(new URL("./injected", import.meta.url));

export interface Launch {
  root: string;
  /** Where Python keeps its bytecode. */
  bytecode: string;
  /** A temporary folder outside the project. */
  scratch: string;
  confined?: ReturnType<Confine>;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface ReportedCommand extends CommandResult {
  command: string;
  reports: Report[];
}

/** Some commands fail to start with our reporter injected. They are run again with another way of injecting it. */
const CLASHES = {
  ownNodeReporter: /must match the number of specified '--test-reporter-destination'/,
  oldNode: /--test-reporter\S* is not allowed in NODE_OPTIONS/,
  ownPythonPath: /No module named '?tdd_pair_pytest/,
};
type Clash = keyof typeof CLASHES;

function extended(name: string, addition: string, separator: string): string {
  return [process.env[name], addition].filter(Boolean).join(separator);
}

function nodeEnvironment(clashes: Clash[]): Record<string, string | undefined> {
  const preload = `--require ${JSON.stringify(join(INJECTED, "preload.cjs"))}`;
  const reporters = [
    `--test-reporter=${pathToFileURL(join(INJECTED, "node-reporter.cjs"))} --test-reporter-destination=stdout`,
    clashes.includes("ownNodeReporter") ? "" : "--test-reporter=spec",
    "--test-reporter-destination=stdout",
  ];
  const injection = [preload, ...(clashes.includes("oldNode") ? [] : reporters)].join(" ");
  return {
    NODE_OPTIONS: extended("NODE_OPTIONS", injection, " "),
    TDD_PAIR_NODE_INJECTION: injection,
    TDD_PAIR_NODE_OPTIONS: process.env.NODE_OPTIONS,
    NODE_TEST_CONTEXT: undefined,
  };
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

async function standInEnvironment(folder: string): Promise<Record<string, string>> {
  // Copies, since an installation need not keep the files executable.
  const bin = join(folder, "bin");
  await mkdir(bin);
  for (const name of ["go", "node"]) {
    await writeFile(join(bin, name), await readFile(join(INJECTED, name)), { mode: 0o755 });
  }
  return {
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    TDD_PAIR_NODE: NODE,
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
    ...nodeEnvironment(clashes),
    ...pythonEnvironment(folder, launch.bytecode, clashes),
    ...(await standInEnvironment(folder)),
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
  return { ...result, command, reports: await readReports(folder, root) };
}
