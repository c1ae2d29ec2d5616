import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasCommit, isRepository } from "../../enforcer/git/repository.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";
import { dependenciesOf, readManifest } from "../../enforcer/rules/detect/manifest.ts";
import { foldersUpFrom, RULES_FILE } from "../../enforcer/rules/location.ts";
import type { Rules } from "../../enforcer/rules/rules.ts";
import { commandsIn } from "../../enforcer/shell/script-steps.ts";
import { languageTitle } from "../../languages/names.ts";
import { LANGUAGE_NAMES, type LanguageName, loadLanguage } from "../../languages/registry.ts";
import { fault, ok, type Result, warning } from "./result.ts";

const NODE_PROGRAM = /^(npm|npx|pnpm|yarn)$/;

/** `root` is that of a project. Problem sessions make their own repository. */
export async function checkGit(root: string | undefined): Promise<Result[]> {
  const { exitCode, output } = await runCommand(trusted, { file: "git", args: ["--version"] });
  if (exitCode !== 0) return [fault("git cannot be started. Install it.")];
  const isUncommitted = root !== undefined && !((await isRepository(root)) && (await hasCommit(root)));
  return [
    ok(`Node ${process.versions.node}, ${output.trim().replace(" version", "")}`),
    ...(isUncommitted ? [warning("A task needs a git repository with a commit. Commit the project first.")] : []),
  ];
}

/** What is missing is a fault only in the language that problems are solved in. */
async function checkLanguage(name: LanguageName, isUsed: boolean): Promise<Result[]> {
  const tools = await (await loadLanguage(name)).tools();
  const title = languageTitle(name);
  const found = tools.flatMap((tool) => (tool.version ? `${tool.name} ${tool.version}` : []));
  const missing = tools
    .filter(({ version }) => !version)
    .map(({ name: tool, neededFor, install }) => {
      const isNeeded = neededFor !== "formatting";
      const text = `${title}: ${tool} was not found${isNeeded ? "" : ", so code is not formatted"}. ${install}`;
      return (isUsed && isNeeded ? fault : warning)(text);
    });
  return [...(found.length > 0 ? [ok(`${title}: ${found.join(", ")}`)] : []), ...missing];
}

export async function checkLanguages(used: LanguageName | undefined): Promise<Result[]> {
  return (await Promise.all(LANGUAGE_NAMES.map((name) => checkLanguage(name, name === used)))).flat();
}

async function checkProgram(root: string, program: string): Promise<Result> {
  const lookUp = { file: "/bin/sh", args: ["-c", 'command -v "$1"', "sh", program], cwd: root };
  const { exitCode, output } = await runCommand(trusted, lookUp);
  return exitCode === 0
    ? ok(`Found ${output.trim()}`)
    : fault(`${program} was not found. Install it, or correct testCommands in ${RULES_FILE}.`);
}

/** Without them, `npx` would download a runner of its own choice. */
function lacksPackages(root: string): boolean {
  const manifest = readManifest(root);
  const isInstalledIn = (folder: string): boolean =>
    ["node_modules", ".pnp.cjs"].some((name) => existsSync(join(folder, name)));
  return manifest !== undefined && dependenciesOf(manifest).length > 0 && !foldersUpFrom(root).some(isInstalledIn);
}

/** The program that each test command starts with. Later ones may depend on what it does, so the run checks those. */
export async function checkPrograms(root: string, { testCommands }: Rules): Promise<Result[]> {
  const first = testCommands.flatMap((command) => commandsIn(command)[0]?.[0] ?? []);
  const programs = [...new Set(first.filter((program) => !/[$`~]|^cd$/.test(program)))];
  const results = await Promise.all(programs.map((program) => checkProgram(root, program)));
  const manager = programs.find((program) => NODE_PROGRAM.test(program))?.replace("npx", "npm");
  if (!manager || !lacksPackages(root)) return results;
  return [...results, fault(`The project's packages are not installed. Run ${manager} install.`)];
}
