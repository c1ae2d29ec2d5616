import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sealed } from "../../enforcer/confinement/sealed.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Builder, BuildRequest } from "../common/worker-harness.ts";
import { describeError, WarmCompiler } from "./compiler.ts";
import { foldersOf, javaCommand, judgeRuntime, type Runtime } from "./jdk.ts";
import { compileSolution, inClass } from "./packaging.ts";

export const SLOWNESS = 2;

export class JavaBuilder implements Builder {
  readonly slowness = SLOWNESS;
  private readonly parse: Parse;
  private warm: { runtime: Runtime; compiler: WarmCompiler; scratch: string } | undefined;

  constructor(parse: Parse) {
    this.parse = parse;
  }

  async build({ source, folder, seal, signal }: BuildRequest): ReturnType<Builder["build"]> {
    if (!this.warm) {
      const runtime = await judgeRuntime();
      const scratch = makeScratch();
      const compiler = new WarmCompiler(runtime, (command, readable) =>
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
    const classes = join(folder, "classes.json");
    writeFileSync(classes, JSON.stringify(compiled.classes));
    // Without this option, an exception that is thrown often loses its message and its line.
    const args = ["-XX:-OmitStackTraceInFastThrow", "-Xms256m", "tddpair.Worker", classes];
    return { command: javaCommand(runtime, args), readable: foldersOf(runtime) };
  }

  async stop(): Promise<void> {
    const { warm } = this;
    this.warm = undefined;
    await warm?.compiler.stop();
    if (warm) removeScratch(warm.scratch);
  }
}
