import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../orchestrator/engine/settings.ts";
import { folder, git, PACKAGE_ROOT, readText } from "../support/folders.ts";

const CLI = `
const args = process.argv.slice(2);
const llama = require("node:child_process").spawnSync("llama-server").status === 0;
if (args.includes("--local-fallback") && !process.env.PI_HAS_MODEL && !llama) process.exit(3);
console.log(JSON.stringify({ args, cwd: process.cwd(), llama }));
process.exit(Number(process.env.CLI_EXIT ?? 0));`;

const MICROMAMBA = `#!/bin/sh
mkdir -p "$5/bin"
case $9 in
  nodejs=*) ln -s "$REAL_NODE" "$5/bin/node" ;;
  bubblewrap) echo '#!/bin/sh' > "$5/bin/bwrap"; chmod +x "$5/bin/bwrap" ;;
  llama.cpp) echo '#!/bin/sh' > "$5/bin/llama-server"; chmod +x "$5/bin/llama-server" ;;
esac
echo "$9" >> "$FETCH_LOG"`;

const nodeOfVersion = (version: string) => `#!/bin/sh
[ "$1" = -e ] || exec "$REAL_NODE" "$@"
exec "$REAL_NODE" -e "Object.defineProperty(process.versions, 'node', { value: '${version}' }); $2"`;

/** A checkout with the real launcher and a stand-in command line, on a machine that has only `programs`. */
function checkout(programs: Record<string, string>) {
  const bin = folder(programs);
  for (const name of Object.keys(programs)) chmodSync(join(bin, name), 0o755);
  for (const name of ["dirname", "mkdir", "mktemp", "rm", "ln", "chmod", "git", "uname"]) {
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(bin, name));
  }
  const files = {
    "my checkout/scripts/launch.sh": readText(PACKAGE_ROOT, "scripts/launch.sh"),
    "my checkout/bin/tdd-pair.js": CLI,
    "my checkout/node_modules/.package-lock.json": "{}",
  };
  const root = join(folder(files), "my checkout");
  const machine = { PATH: bin, REAL_NODE: process.execPath, FETCH_LOG: join(root, "fetched") };
  const run = (args: string[], env = {}) =>
    spawnSync("/bin/sh", ["scripts/launch.sh", ...args], { cwd: root, env: { ...machine, ...env }, encoding: "utf8" });
  return { root, run, fetched: () => readText(root, "fetched") ?? "" };
}

const modern = { node: nodeOfVersion("22.19.0"), micromamba: MICROMAMBA, bwrap: "#!/bin/sh" };

test.runIf(process.platform === "linux")("fetches bubblewrap once, and goes on without it when it cannot", () => {
  const { run, fetched } = checkout({ node: modern.node, micromamba: MICROMAMBA });
  expect([run(["tdd-pair"]).status, run(["tdd-pair"]).status, fetched()]).toEqual([0, 0, "bubblewrap\n"]);
  expect(checkout({ node: modern.node, micromamba: "#!/bin/sh\nexit 1" }).run(["tdd-pair"]).status).toBe(0);
});

test("uses the machine's Node, in the caller's folder, and passes on arguments and the exit code", () => {
  const { run, fetched } = checkout(modern);
  const caller = folder();
  const result = run(["tdd-pair", "show", "my $file *.md"], { INIT_CWD: caller, CLI_EXIT: "1" });
  expect(JSON.parse(result.stdout)).toMatchObject({ args: ["show", "my $file *.md"], cwd: caller });
  expect([result.status, fetched()]).toEqual([1, ""]);
});

test.each(["20.20.2", "22.18.0"])("fetches Node once when the machine has %s", (version) => {
  const { run, fetched } = checkout({ ...modern, node: nodeOfVersion(version) });
  expect([run(["tdd-pair"]).status, run(["tdd-pair"]).status, fetched()]).toEqual([0, 0, "nodejs=24\n"]);
});

test("says in one line what to install when it cannot fetch", () => {
  const result = checkout({ node: nodeOfVersion("20.20.2") }).run(["vitest"]);
  expect(result.status).toBe(2);
  expect(result.stderr).toMatch(/^Install Node\.js 22\.19 or later.*\n$/);
});

test("fetches llama.cpp for --local only when the machine lacks it", () => {
  const lacking = checkout(modern);
  const having = checkout({ ...modern, "llama-server": "#!/bin/sh\n" });
  for (const { run } of [lacking, having]) expect(JSON.parse(run(["tdd-pair", "--local"]).stdout).llama).toBe(true);
  expect([lacking.fetched(), having.fetched()]).toEqual(["llama.cpp\n", ""]);
});

test("takes `llama serve` for llama.cpp, but not another program named llama", () => {
  const newer = checkout({ ...modern, llama: '#!/bin/sh\n[ "$1" = serve ]\n' });
  const unrelated = checkout({ ...modern, llama: "#!/bin/sh\nexit 2\n" });
  for (const { run } of [newer, unrelated]) expect(run(["tdd-pair", "--local"]).status).toBe(0);
  expect([newer.fetched(), unrelated.fetched()]).toEqual(["", "llama.cpp\n"]);
});

test("each example has its own repository, and llama.cpp is fetched only when pi has no model", () => {
  const { root, run, fetched } = checkout(modern);
  const { args } = JSON.parse(run(["example"], { PI_HAS_MODEL: "1" }).stdout);
  const practice = args[args.indexOf("--dir") + 1];
  expect(git(practice, "rev-parse", "--show-toplevel")).toBe(practice);
  expect(loadSettings(practice).limits).toMatchObject({ minutes: 1440, silenceSeconds: 7200 });
  expect(existsSync(join(root, ".tools"))).toBe(false);
  expect(JSON.parse(run(["example"]).stdout).llama).toBe(true);
  expect(fetched()).toBe("llama.cpp\n");
  expect(readdirSync(join(root, ".practice"))).toHaveLength(2);
});

test("installs the dependencies when they are missing", () => {
  const { root, run } = checkout({ ...modern, npm: '#!/bin/sh\necho "$1" > npm-was-told\n' });
  run(["tdd-pair"]);
  expect(readText(root, "npm-was-told")).toBeUndefined();
  execFileSync("rm", ["-r", join(root, "node_modules")]);
  run(["tdd-pair"], { INIT_CWD: folder() });
  expect(readText(root, "npm-was-told")).toBe("ci\n");
});
