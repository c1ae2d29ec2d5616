// usage: npm run bench [-- session cache judging confinement start index state batch languages]   What sessions cost, in one run. The model is scripted.
import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { whyUnconfinable } from "../enforcer/process/bubblewrap.ts";
import { stateFolder } from "../enforcer/state-folder.ts";
import { withListings } from "../orchestrator/exercise/wrap-up/index-text.ts";
import { cli, startCli } from "../tests/support/cli.ts";
import { folder, PACKAGE_ROOT, readText, repository } from "../tests/support/folders.ts";
import {
  CASES,
  type Case,
  long,
  oracle,
  STATEMENT,
  TESTS,
  withToolsOnly,
  writesOracle,
} from "../tests/support/gaps.ts";
import { numberedProblems, numberedReply } from "../tests/support/many-gaps.ts";
import {
  bareEnvironment,
  piConfiguration,
  type Reply,
  type Request,
  type ServerOptions,
  serveScript,
} from "../tests/support/scripted-model.ts";
import { judgingSeconds } from "./judging.ts";
import { saveTimes } from "./languages.ts";
import { median, millisecondsOf } from "./measure.ts";

const ROUNDS = 3;
const COLD_RUNS = 13;

const scratch = mkdtempSync(join(tmpdir(), "tdd-pair-bench-"));
Object.assign(process.env, { TEST_SCRATCH: scratch, XDG_STATE_HOME: join(scratch, "state") });
const problem = join(folder({ "gap.md": long(STATEMENT) }), "gap.md");

function report(measure: string, ratio: number, limit: number, detail: string): void {
  console.log(
    `${ratio <= limit ? "ok  " : "OVER"} ${measure}: ${ratio.toFixed(2)} (at most ${limit.toFixed(2)}; ${detail})`,
  );
  if (!(ratio <= limit)) process.exitCode = 1;
}

async function served<Result>(
  answer: (request: Request) => Reply,
  work: (env: ReturnType<typeof bareEnvironment>, requests: Request[]) => Promise<Result>,
  options: ServerOptions = {},
): Promise<Result> {
  const model = await serveScript(answer, options);
  return work(bareEnvironment(folder(piConfiguration(model.baseUrl, options.api))), model.requests).finally(
    model.close,
  );
}

/** A whole session of this many cycles, through the command line. */
function session(
  cycles: number,
  confinement = true,
  server: ServerOptions = {},
): Promise<{ root: string; ms: number; requests: Request[] }> {
  const more = Array.from(
    { length: cycles - CASES.length },
    (_, index): Case => [`gap ${index + 10}`, [0, index + 10], index + 10],
  );
  const cases = [...CASES, ...more];
  const root = repository({
    "package.json": "{}",
    ".pi/tdd-pair.yaml": `limits: {cycles: ${cycles}, mutants: 0}\nconfinement: ${confinement}`,
  });
  function answer({ role, prompt }: Request): Reply {
    const written = prompt.match(/^\s*it\('/gm)?.length ?? 0;
    if (role === "Verifier") return writesOracle(long(oracle()));
    return withToolsOnly(role, written, cases);
  }
  return served(
    answer,
    async (env, requests) => {
      const { done } = startCli(["solve", problem, "--json"], { cwd: root, env });
      const ms = await millisecondsOf(() => done);
      const { json, stderr } = await done;
      if (!json?.verified) throw new Error(stderr);
      return { root, ms, requests };
    },
    server,
  );
}

async function measureSession(): Promise<void> {
  const [own, cold]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { root, ms } = await session(6);
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
    own.push(ms);
    cold.push(
      await millisecondsOf(async () => {
        for (let run = 0; run < COLD_RUNS; run++)
          await execa("npx", ["vitest", "run", TESTS, "--reporter=verbose"], { cwd: root });
      }),
    );
  }
  const detail = `${Math.round(median(own))} ms against ${Math.round(median(cold))} ms`;
  report(`six cycles against ${COLD_RUNS} cold Vitest runs`, median(own) / median(cold), 0.4, detail);
}

async function measureJudging(): Promise<void> {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await judgingSeconds());
  report("CPU seconds to verify", median(rounds.map(({ verification }) => verification)), 3, "at full depth");
  report("CPU seconds to mutate", median(rounds.map(({ mutation }) => mutation)), 10, `${rounds[0]?.mutants} mutants`);
}

async function measureConfinement(): Promise<void> {
  const fault = whyUnconfinable();
  if (fault) throw new Error(`Confinement cannot be measured: ${fault}.`);
  const [confined, free]: [number[], number[]] = [[], []];
  for (let round = 0; round < 2 * ROUNDS + 1; round++) {
    confined.push((await session(6)).ms);
    free.push((await session(6, false)).ms);
  }
  const detail = `${Math.round(median(confined))} ms against ${Math.round(median(free))} ms`;
  report("six cycles confined, against unconfined", median(confined) / median(free), 1.1, detail);
}

async function measureIndex(): Promise<void> {
  async function timeEach(count: number): Promise<number> {
    const listings = Array.from({ length: count }, (_, number) => ({
      number,
      title: `Problem ${number}`,
      difficulty: "easy" as const,
      topics: [`Topic ${(number * 7) % 30}`],
      dir: `leetcode/easy/${number}-problem`,
    }));
    const times: number[] = [];
    for (let round = 0; round < 2 * ROUNDS + 1; round++)
      times.push(await millisecondsOf(() => withListings("", listings, "./")));
    return median(times) / count;
  }
  const [small, large] = [await timeEach(1000), await timeEach(10_000)];
  report(
    "time an index entry, 10,000 against 1,000",
    large / small,
    1.5,
    `${Math.round(large * 10_000)} ms against ${Math.round(small * 1000)} ms`,
  );
}

async function measureState(): Promise<void> {
  const sources = numberedProblems(4);
  async function stateBytes(files: Record<string, Buffer>): Promise<number> {
    const root = repository(files);
    const paths = Object.entries(sources).map(([name, text]) => join(folder({ [name]: text }), name));
    const { json, stderr } = await served(numberedReply, (env) =>
      cli(["solve", ...paths, "--jobs", "2", "--json"], { cwd: root, env }),
    );
    if (!json?.verified) throw new Error(stderr);
    const entries = readdirSync(stateFolder(root), { recursive: true, withFileTypes: true });
    return entries.reduce(
      (sum, entry) => sum + (entry.isFile() ? statSync(join(entry.parentPath, entry.name)).size : 0),
      0,
    );
  }
  const data = Array.from({ length: 100 }, (_, index) => [`data/${index}`, randomBytes(100_000)] as const);
  const [small, large] = [await stateBytes({}), await stateBytes(Object.fromEntries(data))];
  report(
    "a batch's state in a 10 MB repository, against an empty one",
    large / small,
    1.1,
    `${large} against ${small} bytes`,
  );
}

/** With no minimum size, since the statement is short. */
async function measureCache(): Promise<void> {
  for (const api of ["anthropic-messages", "openai-responses"] as const) {
    const { requests } = await session(6, true, { api, minCacheTokens: 0 });
    const pair = requests.flatMap(({ role, usage }) =>
      usage && (role === "Driver" || role === "Navigator") ? usage : [],
    );
    const read = pair.reduce((sum, { cacheRead }) => sum + cacheRead, 0);
    const all = pair.reduce((sum, { input, cacheWrite }) => sum + input + cacheWrite, read);
    report(
      `the pair's input that is not cached, ${api}`,
      1 - read / all,
      0.5,
      `${read} of ${all} tokens were read from the cache`,
    );
  }
}

async function measureStart(): Promise<void> {
  let asked = (): void => {};
  function refuse(): Reply {
    asked();
    return { status: 401 };
  }
  await served(refuse, async (env) => {
    const options = { cwd: repository(), env };
    const commands = [["--help"], ["status"], ["show", problem]];
    const times: number[][] = [[], ...commands.map(() => [])];
    for (let round = 0; round < 2 * ROUNDS + 1; round++) {
      const firstRequest = new Promise<void>((resolve) => {
        asked = resolve;
      });
      const { done } = startCli(["solve", problem], options);
      times[0]?.push(await millisecondsOf(() => firstRequest));
      await done;
      for (const [index, args] of commands.entries())
        times[index + 1]?.push(await millisecondsOf(() => cli(args, options)));
    }
    const [solve = 0, ...others] = times.map(median);
    for (const [index, ms] of others.entries()) {
      report(
        `${commands[index]?.[0]} against solve's start-up`,
        ms / solve,
        1 / 3,
        `${Math.round(ms)} ms against ${Math.round(solve)} ms`,
      );
    }
  });
}

/** Peak memory is the orchestrator's own. Its test runners end with each problem. */
function batch(count: number): Promise<{ msEach: number; peakKb: number }> {
  const files = numberedProblems(count);
  const probe = `process.on("exit", () => process.argv.includes("solve") && require("node:fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));`;
  const sources = folder({ ...files, "list.txt": Object.keys(files).join("\n"), "probe.cjs": probe });
  return served(numberedReply, async (env) => {
    const options = { cwd: repository(), env: { ...env, NODE_OPTIONS: `--require=${join(sources, "probe.cjs")}` } };
    const { done } = startCli(["solve", "--list", join(sources, "list.txt"), "--jobs", "2", "--json"], options);
    const ms = await millisecondsOf(() => done);
    const { json, stderr } = await done;
    if (!json?.verified) throw new Error(stderr);
    return { msEach: ms / count, peakKb: Number(readText(sources, "peak")) };
  });
}

async function measureBatch(): Promise<void> {
  const small = await batch(20);
  const large = await batch(200);
  report(
    "time a problem, 200 against 20",
    large.msEach / small.msEach,
    1.3,
    `${Math.round(large.msEach)} ms against ${Math.round(small.msEach)} ms`,
  );
  report(
    "peak memory, 200 against 20",
    large.peakKb / small.peakKb,
    1.3,
    `${large.peakKb >> 10} MB against ${small.peakKb >> 10} MB`,
  );
}

async function measureLanguages(): Promise<void> {
  const limits = [
    ["python", 1, 1.15],
    ["java", 2, 0.3],
    ["cpp", 3, 0.42],
  ] as const;
  for (const [language, seconds, ratio] of limits) {
    const { ownMs, coldMs } = await saveTimes(language);
    const detail = `${Math.round(ownMs)} ms against ${Math.round(coldMs)} ms`;
    report(`a save in ${language}, against the framework's cold command`, ownMs / coldMs, ratio, detail);
    report(`seconds from a save in ${language} to its result`, ownMs / 1000, seconds, "on two cores");
  }
}

const measures = {
  session: measureSession,
  cache: measureCache,
  judging: measureJudging,
  confinement: measureConfinement,
  start: measureStart,
  index: measureIndex,
  state: measureState,
  batch: measureBatch,
  languages: measureLanguages,
};
const chosen = process.argv.slice(2);
try {
  for (const [name, measure] of Object.entries(measures))
    if (chosen.length === 0 || chosen.includes(name)) await measure();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
