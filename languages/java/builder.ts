import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sealed } from "../../enforcer/confinement/sealed.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Builder, BuildRequest } from "../common/worker-harness.ts";
import { LOAD_LIMIT_MS } from "../harness.ts";
import { type Compiled, compileOwn, describeError, WarmCompiler } from "./compiler.ts";
import { foldersOf, javaCommand, judgeRuntime, type Runtime, TYPICAL_SOLUTION, withArchive } from "./jdk.ts";
import { compileSolution, inClass } from "./packaging.ts";

export const SLOWNESS = 2;

/** Puts the classes in the folder, and gives the arguments of a JVM that serves them to the judge. */
function workerFor(classes: Compiled["classes"], folder: string): string[] {
  const file = join(folder, "classes.json");
  writeFileSync(file, JSON.stringify(classes));
  // Without the first option, an exception that is thrown often loses its message and its line.
  return ["-XX:-OmitStackTraceInFastThrow", "-Xms256m", "tddpair.Worker", file];
}

function workerRuntime(compiling: Runtime): Promise<Runtime> {
  return withArchive({ ...compiling, archive: undefined }, "java-worker-archive", async (draft) => {
    const number = { kind: "number" };
    const shape = { name: "f", style: "plain", params: [{ kind: "array", of: number }], returns: number };
    return {
      args: workerFor(await compileOwn(compiling, { "Solution.java": TYPICAL_SOLUTION }), draft),
      messages: [{ shape }, { args: [[1, 2]] }].map((request) => ({ ...request, limitMs: LOAD_LIMIT_MS, prints: 0 })),
    };
  });
}

export class JavaBuilder implements Builder {
  readonly slowness = SLOWNESS;
  private readonly parse: Parse;
  private warm: { runtime: Runtime; compiler: WarmCompiler; scratch: string } | undefined;

  constructor(parse: Parse) {
    this.parse = parse;
  }

  async build({ source, folder, seal, signal }: BuildRequest): ReturnType<Builder["build"]> {
    if (!this.warm) {
      const compiling = await judgeRuntime();
      const runtime = await workerRuntime(compiling);
      const scratch = makeScratch();
      const compiler = new WarmCompiler(compiling, (command, readable) =>
        sealed(command, { ...seal, scratch, readable }),
      );
      this.warm = { runtime, compiler, scratch };
    }
    const { parse } = this;
    const { runtime, compiler } = this.warm;
    const compiled = await compileSolution({ parse, compiler, signal }, "Solution.java", inClass(parse, source));
    const [error] = compiled.errors;
    if (error) {
      const { isUnjudged } = compiled;
      const here = isUnjudged ? ` with Java ${runtime.jdk.release} and its own library` : "";
      return { fault: `does not compile${here}: ${describeError(error)}`, isUnjudged };
    }
    return { command: javaCommand(runtime, workerFor(compiled.classes, folder)), readable: foldersOf(runtime) };
  }

  async stop(): Promise<void> {
    const { warm } = this;
    this.warm = undefined;
    await warm?.compiler.stop();
    if (warm) removeScratch(warm.scratch);
  }
}
