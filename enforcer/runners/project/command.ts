import { mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type CommandResult, runCommand } from "../../process/child.ts";
import { parseJunit } from "./junit.ts";
import { type Report, reportSchema } from "./schema.ts";

const INJECTED = fileURLToPath(new URL("./injected", import.meta.url));

export interface Launch {
  root: string;
  /** A temporary folder outside the project. */
  scratch: string;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface ReportedCommand extends CommandResult {
  command: string;
  reports: Report[];
}

/** Two kinds of command refuse the usual injection at their start. Each then gets a second form of it. */
const CLASHES = {
  ownNodeReporter: /must match the number of specified '--test-reporter-destination'/,
  ownPythonPath: /No module named '?tdd_pair_pytest/,
};
type Clash = keyof typeof CLASHES;

function extended(name: string, addition: string, separator: string): string {
  return [process.env[name], addition].filter(Boolean).join(separator);
}

function nodeEnvironment(clashes: Clash[]): Record<string, string | undefined> {
  const options = [
    `--require ${JSON.stringify(join(INJECTED, "preload.cjs"))}`,
    `--test-reporter=${pathToFileURL(join(INJECTED, "node-reporter.cjs"))} --test-reporter-destination=stdout`,
    clashes.includes("ownNodeReporter") ? "" : "--test-reporter=spec",
    "--test-reporter-destination=stdout",
  ];
  return {
    NODE_OPTIONS: extended("NODE_OPTIONS", options.join(" "), " "),
    TDD_PAIR_NODE_OPTIONS: process.env.NODE_OPTIONS,
    NODE_TEST_CONTEXT: undefined,
  };
}

function pythonEnvironment(folder: string, scratch: string, clashes: Clash[]): Record<string, string> {
  // Python trusts a .pyc whose source has the same size and second, so it gets an empty cache.
  const cache = { PYTHONPYCACHEPREFIX: join(scratch, "pycache") };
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

async function goEnvironment(folder: string): Promise<Record<string, string>> {
  // A copy, since an installation need not keep the file executable.
  const bin = join(folder, "bin");
  await mkdir(bin);
  await writeFile(join(bin, "go"), await readFile(join(INJECTED, "go")), { mode: 0o755 });
  return {
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    TDD_PAIR_NODE: process.versions.bun ? "node" : process.execPath,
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
    TDD_PAIR_REPORTS: folder,
    ...nodeEnvironment(clashes),
    ...pythonEnvironment(folder, scratch, clashes),
    ...(await goEnvironment(folder)),
  };
  const result = await runCommand({ command, cwd: root, timeoutMs: timeoutSeconds * 1000, signal, env });
  const clash = (Object.keys(CLASHES) as Clash[]).find(
    (name) => !clashes.includes(name) && CLASHES[name].test(result.output),
  );
  if (clash && !result.timedOut) return runReported(command, launch, [...clashes, clash]);
  return { ...result, command, reports: await readReports(folder, root) };
}
