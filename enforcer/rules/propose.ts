import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { namesIn, replaceFile } from "../disk.ts";
import { messageOf, UserError } from "../errors.ts";
import { foldersUpFrom, RULES_FILE } from "./location.ts";
import type { RulesFile } from "./rules.ts";

export interface Proposal {
  root: string;
  /** What the proposal rests on, as in "go.mod". */
  basis: string;
  rules: RulesFile;
}

const SCRIPTS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}";
const SCRIPT_TESTS = ["**/*.{test,spec}.*", "**/{test,tests,__tests__,__mocks__}/**"];
const PYTHON_TESTS = ["**/test_*.py", "**/*_test.py", "**/conftest.py", "**/{test,tests}/**"];
const PYTHON_MARKERS = ["pytest.ini", "conftest.py", "pyproject.toml", "setup.cfg", "setup.py", "tox.ini"];
const PACKAGE_MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn" };

const names = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

/** Proposes rules for the nearest project around `cwd`, within its repository. Runs nothing. */
export function proposeRules(cwd: string): Proposal {
  for (const root of foldersUpFrom(cwd)) {
    const proposal = forNode(root) ?? forGo(root) ?? forPython(root);
    if (proposal) return proposal;
    if (existsSync(join(root, ".git"))) break;
  }
  throw new UserError(
    `Found no test runner for ${cwd}: no test script, vitest, jest, go.mod or pytest configuration.`,
    `Set one up, or write ${RULES_FILE} with blockedInRed, blockedInGreen and testCommands.`,
  );
}

export function rulesText(rules: RulesFile): string {
  const fields = Object.entries(rules).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n").replaceAll('","', '", "')}\n}\n`;
}

export function saveRules({ root, rules }: Proposal): void {
  replaceFile(root, RULES_FILE, rulesText(rules));
}

function rulesFor(source: string[], tests: string[], command: string): RulesFile {
  const blockedInRed = [...source, ...tests.map((glob) => `!${glob}`)];
  return { version: 1, blockedInRed, blockedInGreen: tests, testCommands: [command], timeoutSeconds: 120 };
}

function forNode(root: string): Proposal | undefined {
  const command = existsSync(join(root, "package.json")) ? nodeCommand(root) : undefined;
  if (!command) return undefined;
  const source = [`**/*.${SCRIPTS}`, "!**/*.{config,setup}.*"];
  return { root, basis: "package.json", rules: rulesFor(source, SCRIPT_TESTS, command) };
}

function nodeCommand(root: string): string | undefined {
  const { scripts, dependencies, devDependencies } = readManifest(join(root, "package.json"));
  if (scripts.test && !/no test specified|--watch/.test(scripts.test)) {
    const manager = Object.entries(PACKAGE_MANAGERS).find(([lockFile]) => existsSync(join(root, lockFile)));
    return `${manager?.[1] ?? "npm"} test`;
  }
  const installed = { ...dependencies, ...devDependencies };
  if (installed.vitest) return "npx vitest run";
  if (installed.jest) return "npx jest";
  return scripts.test?.includes("--test") ? "node --test" : undefined;
}

function readManifest(path: string): z.infer<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON5.parse(readFileSync(path, "utf8")));
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${messageOf(error)}.`, "Correct it, then try again.");
  }
}

function forGo(root: string): Proposal | undefined {
  if (!existsSync(join(root, "go.mod"))) return undefined;
  return { root, basis: "go.mod", rules: rulesFor(["**/*.go"], ["**/*_test.go", "**/testdata/**"], "go test ./...") };
}

function forPython(root: string): Proposal | undefined {
  const basis =
    PYTHON_MARKERS.find((name) => existsSync(join(root, name))) ??
    [...namesIn(root), ...namesIn(join(root, "tests"))].find((name) => /^test_.*\.py$/.test(name));
  if (!basis) return undefined;
  return { root, basis, rules: rulesFor(["**/*.py"], PYTHON_TESTS, `${pythonCommand(root)} -m pytest`) };
}

function pythonCommand(root: string): string {
  if (existsSync(join(root, "uv.lock"))) return "uv run python";
  if (existsSync(join(root, "poetry.lock"))) return "poetry run python";
  return [".venv/bin/python", "venv/bin/python"].find((path) => existsSync(join(root, path))) ?? "python3";
}
