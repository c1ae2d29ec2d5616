import { join, posix } from "node:path";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { matcher } from "../../globs.ts";
import { filesIn } from "../../snapshots/walker.ts";
import { firstIn, type Layout, readData, withConfigured } from "./layout.ts";
import { dependenciesOf, MANIFEST, type Manifest, readManifest } from "./manifest.ts";
import { EXTENSIONS, type Package, runnersTests, SCRIPT } from "./node-runners.ts";
import { withoutCheckers } from "./test-script.ts";

const CODE = [`**/*.{${EXTENSIONS.join(",")},vue,svelte}`, "!**/*.{config,setup}.*"];
const TESTS = [
  "**/*.{test,spec}.*",
  "**/{test,tests,__tests__,__mocks__}/**",
  "**/{*.test-d,*.spec-d,*.e2e,*.e2e-spec,*.cy,*.stories,setupTests}.*",
  "**/{test-d,fixtures,__fixtures__,__snapshots__}/**",
  `**/spec/**/*[sS]pec.${SCRIPT}`,
];
/** Deeper in a package these may be source, as `src/commands/test.ts` is. */
const TESTS_AT_THE_TOP = [`test.${SCRIPT}`, "{e2e,cypress,spec/helpers,spec/support}/**"];
const LOCK_FILES = { pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"], yarn: ["yarn.lock"] };
const BARE_COMMANDS = {
  vitest: "npx vitest run",
  jest: "npx jest",
  mocha: "npx mocha",
  ava: "npx ava",
  jasmine: "npx jasmine",
};

const pnpmSchema = z.object({ packages: z.array(z.string()).default([]) }).nullable();

function managerOf(root: string, { packageManager = "" }: Manifest): string {
  const locked = Object.entries(LOCK_FILES).find(([, files]) => firstIn(root, files))?.[0];
  return /^(npm|pnpm|yarn)(?=@)/.exec(packageManager)?.[0] ?? locked ?? "npm";
}

function hasTestScript({ scripts }: Manifest): boolean {
  return Boolean(scripts.test) && !/no test specified|--watch(?!All=false|=false)/.test(scripts.test ?? "");
}

function scriptCommand(root: string, manifest: Manifest): string {
  const steps = withoutCheckers(root, manifest.scripts);
  if (!steps) return `${managerOf(root, manifest)} test`;
  // Both find the project's own programs as a script would, and install nothing.
  return `${firstIn(root, [".pnp.cjs"]) ? "yarn exec" : "npx -c"} '${steps.replaceAll("'", "'\\''")}'`;
}

function workspaceCommand(root: string, manifest: Manifest): string {
  const manager = managerOf(root, manifest);
  if (firstIn(root, ["turbo.json", "turbo.jsonc"])) return "npx turbo run test";
  if (manager === "pnpm") return "pnpm --recursive --no-bail run test";
  if (manager === "yarn" && firstIn(root, [".yarnrc.yml"])) return "yarn workspaces foreach --all run test";
  // Yarn 1's own command fails at the first package without the script.
  return "npm test --workspaces --if-present";
}

function bareCommand(manifest: Manifest): string | undefined {
  const command = Object.entries(BARE_COMMANDS).find(([name]) => dependenciesOf(manifest).includes(name))?.[1];
  return command ?? (manifest.scripts.test?.includes("--test") ? "node --test" : undefined);
}

function membersOf(root: string, patterns: string[], files: string[]): (Package & { path: string })[] {
  const isMember = matcher(patterns.map((pattern) => posix.join(pattern, MANIFEST)));
  return files.filter(isMember).flatMap((file) => {
    const path = posix.dirname(file);
    const folder = join(root, path);
    const manifest = readManifest(folder);
    const own = files.flatMap((each) => (each.startsWith(`${path}/`) ? each.slice(path.length + 1) : []));
    return manifest && path !== "." ? { path, folder, manifest, files: own } : [];
  });
}

export function detectNode(root: string): Layout | undefined {
  const manifest = readManifest(root);
  if (!manifest) return undefined;
  const pnpm = readData(root, "pnpm-workspace.yaml", (text) => pnpmSchema.parse(parseYaml(text)));
  const patterns = [...manifest.workspaces, ...(pnpm?.packages ?? [])];
  if (!hasTestScript(manifest) && !bareCommand(manifest) && patterns.length === 0) return undefined;
  const files = filesIn(root);
  const members = membersOf(root, patterns, files);
  const command = hasTestScript(manifest)
    ? scriptCommand(root, manifest)
    : members.some((member) => hasTestScript(member.manifest))
      ? workspaceCommand(root, manifest)
      : bareCommand(manifest);
  if (!command) return undefined;

  const tops = [".", ...patterns.filter((pattern) => !/^!|\*\*/.test(pattern))];
  const usual = [...TESTS, ...tops.flatMap((top) => TESTS_AT_THE_TOP.map((glob) => posix.join(top, glob)))];
  const configured = [{ path: ".", folder: root, manifest, files }, ...members].flatMap((member) =>
    withConfigured([], runnersTests(member), EXTENSIONS).map((glob) => posix.join(member.path, glob)),
  );
  return { basis: MANIFEST, code: CODE, tests: withConfigured(usual, configured, EXTENSIONS), command };
}
