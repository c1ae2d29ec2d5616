// Keeps javac running, since it takes ten times as long from a cold start.
import { z } from "zod";
import { orAbort } from "../../enforcer/or-abort.ts";
import { type Child, type Command, untrusted } from "../../enforcer/process/executor.ts";
import { firstLine } from "../../enforcer/text.ts";
import { COMPILER, foldersOf, type Jdk, javaCommand, type Runtime } from "./jdk.ts";

const COMPILE_LIMIT_MS = 120_000;

/** `code` is javac's key for the message, and `span` the source text that it is about. */
const errorSchema = z.object({
  file: z.string(),
  line: z.number(),
  code: z.string(),
  message: z.string(),
  span: z.string(),
});
/** `classes` are class files in base 64, by their binary names. */
const compiledSchema = z.object({ classes: z.record(z.string(), z.string()), errors: z.array(errorSchema) });

export type CompileError = z.infer<typeof errorSchema>;
export type Compiled = z.infer<typeof compiledSchema>;
type Confine = (command: Command, readable: string[]) => Command;

/** For one caller at a time. It compiles against the runtime's jars. */
export class WarmCompiler {
  readonly jdk: Jdk;
  private readonly command: Command;
  private child: Child | undefined;
  private receive: ((message: unknown) => void) | undefined;

  constructor(runtime: Runtime, confine: Confine) {
    this.jdk = runtime.jdk;
    this.command = confine({ ...javaCommand(runtime, COMPILER), lines: true }, foldersOf(runtime));
  }

  /** `sources` are texts by their paths. */
  async compile(sources: Record<string, string>, signal?: AbortSignal): Promise<Compiled> {
    if (!this.child) {
      this.child = untrusted.spawn(this.command);
      this.child.onMessage((message) => this.receive?.(message));
    }
    const { child } = this;
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const timer = setTimeout(resolve, COMPILE_LIMIT_MS);
    this.receive = resolve;
    child.send({ sources });
    let compiled: Compiled | undefined;
    try {
      compiled = compiledSchema.safeParse(await orAbort(Promise.race([promise, child.exited]), signal)).data;
    } finally {
      clearTimeout(timer);
      if (!compiled) await this.stop();
    }
    if (compiled) return compiled;
    const message = `javac ended without a result. ${firstLine((await child.exited).output.trim())}`.trim();
    return { classes: {}, errors: [{ file: Object.keys(sources)[0] ?? "", line: 1, code: "", message, span: "" }] };
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    await child?.stop();
  }
}

/** For sources of ours, which need no confinement. */
export async function compileOwn(runtime: Runtime, sources: Record<string, string>): Promise<Compiled["classes"]> {
  const compiler = new WarmCompiler(runtime, (command) => command);
  return (await compiler.compile(sources).finally(() => compiler.stop())).classes;
}

/** On one line. */
export function describeError({ line, message }: CompileError): string {
  return `line ${line}: ${message.split("\n").slice(0, 3).join("; ").replace(/\s+/g, " ")}`;
}
