// The user's Python, and the two packages that are fetched into our cache where it lacks them.
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { UserError } from "../../enforcer/errors.ts";
import { type Command, runCommand, trusted } from "../../enforcer/process/executor.ts";
import { cachedFolder, oncePerPath, outputOf } from "../common/toolchain.ts";
import type { Built } from "../common/worker-harness.ts";
import type { Tool } from "../language.ts";

export const PROGRAMS = fileURLToPath(new URL("./programs/", import.meta.url));

const OLDEST = { minor: 9, pytest: 7 };
const FETCH_LIMIT_MS = 180_000;
const INSTALL_PYTHON = `Install Python 3.${OLDEST.minor} or later, so that \`python3\` runs it.`;
const INSTALL_PYTEST = `Install pytest ${OLDEST.pytest} or later for \`python3\`, or pip, with which tdd-pair fetches it.`;
/** As in implicit.py, or the package's own name. */
const NAMES_SORTED_CONTAINERS = /\b(Sorted(List|KeyList|Dict|Set)|sortedcontainers)\b/;

const pythonSchema = z.object({
  version: z.tuple([z.number(), z.number(), z.number()]),
  /** In its virtual environment, if it has one. `interpreter` is the file behind any shim or link. */
  executable: z.string(),
  interpreter: z.string(),
  /** The files that the interpreter itself needs. */
  own: z.array(z.string()),
  packages: z.array(z.string()),
  pytest: z.string().nullable(),
  hasPip: z.boolean(),
  hasSortedContainers: z.boolean(),
});
type Python = z.infer<typeof pythonSchema>;

const findPython = oncePerPath(async (): Promise<Python | undefined> => {
  for (const name of ["python3", "python"]) {
    // Warnings may stand around the line.
    const line = (await outputOf(name, "-E", "-B", `${PROGRAMS}probe.py`))?.match(/^\{.*\}$/m)?.[0];
    const python = line ? pythonSchema.parse(JSON.parse(line)) : undefined;
    if (python?.version[0] === 3 && python.version[1] >= OLDEST.minor) return python;
  }
  return undefined;
});

async function requirePython(): Promise<Python> {
  const python = await findPython();
  if (!python) throw new UserError("Python was not found.", INSTALL_PYTHON);
  return python;
}

function hasPytest({ pytest }: Python): boolean {
  return Number.parseInt(pytest ?? "", 10) >= OLDEST.pytest;
}

export async function tools(): Promise<Tool[]> {
  const python = await findPython();
  const fetchable = python?.hasPip ? "fetched with pip on first use" : undefined;
  const pytest = python && hasPytest(python) ? String(python.pytest) : fetchable;
  return [
    { name: "Python", neededFor: "judge", version: python?.version.join("."), install: INSTALL_PYTHON },
    { name: "pytest", neededFor: "tests", version: pytest, install: INSTALL_PYTEST },
  ];
}

function fetched(python: Python, name: string, versions: string, signal?: AbortSignal): Promise<string> {
  return cachedFolder(name, [versions, python.version.slice(0, 2).join(".")], async (draft) => {
    const { exitCode, output } = await runCommand(trusted, {
      file: python.executable,
      args: ["-m", "pip", "install", "--no-input", "--only-binary=:all:", "--target", draft, name + versions],
      // `-m` looks in the working folder first, which must not be one that a model writes.
      cwd: draft,
      env: { PIP_USER: "0", PIP_REQUIRE_VIRTUALENV: "0", PIP_DISABLE_PIP_VERSION_CHECK: "1" },
      timeoutMs: FETCH_LIMIT_MS,
      signal,
    });
    if (exitCode === 0) return;
    throw new UserError(
      `pip could not fetch ${name} (${output.trim().split("\n").at(-1) || "it timed out"}).`,
      `Check the connection, or install ${name} for ${python.executable}.`,
    );
  });
}

/** The folders to add to Python's own for pytest: none, if it has it. */
export async function pytestFolders(signal?: AbortSignal): Promise<string[]> {
  const python = await requirePython();
  return hasPytest(python) ? [] : [await fetched(python, "pytest", `>=${OLDEST.pytest},<10`, signal)];
}

/** Without a connection, pip is slow to give up, so it is asked once. */
let isSortedContainersMissing = false;

/** The same for what the code names. Where the fetch fails, the code finds the package missing, and says so. */
export async function libraryFolders(code: string, signal?: AbortSignal): Promise<string[]> {
  const python = await requirePython();
  if (python.hasSortedContainers || isSortedContainersMissing || !NAMES_SORTED_CONTAINERS.test(code)) return [];
  try {
    return [await fetched(python, "sortedcontainers", ">=2,<3", signal)];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    isSortedContainersMissing = true;
    return [];
  }
}

/** None of the user's settings for Python or pytest may change a result. With `CI`, pytest words failures otherwise. */
function environment(): Command["env"] {
  const unset = Object.keys(process.env).filter((name) => /^(PYTHON|PYTEST_|CI$)/.test(name));
  const own = { PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
  return { ...Object.fromEntries(unset.map((name) => [name, undefined])), ...own };
}

/** Starts one of the programs in programs/tdd_pair/. `folders` hold further packages. */
export async function programCommand(program: "worker" | "tests", settings: object, folders: string[]): Promise<Built> {
  const { interpreter, own, packages: installed } = await requirePython();
  const packages = [...folders, ...installed];
  const args = ["-S", "-B", "-Wignore", `${PROGRAMS}start.py`, program, JSON.stringify({ ...settings, packages })];
  return { command: { file: interpreter, args, env: environment() }, readable: [interpreter, ...own, ...packages] };
}
