// Finds llama.cpp's tools, which are programs of their own or, in newer installations, commands of `llama`.
import { UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";

const PROGRAMS = { serve: "llama-server", quantize: "llama-quantize" };
const HELP_TIMEOUT_MS = 60_000;

type Tool = keyof typeof PROGRAMS;

/** The start of a command line. */
export interface Program {
  file: string;
  args: string[];
}

export class LlamaMissing extends UserError {
  constructor(tool: Tool) {
    super(
      `A local model needs ${PROGRAMS[tool]} or "llama ${tool}", and neither is on PATH.`,
      "Install llama.cpp (brew install llama.cpp, or conda install -c conda-forge llama.cpp).",
    );
  }
}

export async function findProgram(tool: Tool, signal: AbortSignal): Promise<Program> {
  const file = PROGRAMS[tool];
  const found = await runCommand(trusted, { file: "/bin/sh", args: ["-c", 'command -v "$0"', file] });
  if (found.exitCode === 0) return { file, args: [] };
  // Unrelated programs are named llama too, so it must list the command.
  const help = await runCommand(trusted, { file: "llama", args: ["help", "all"], timeoutMs: HELP_TIMEOUT_MS, signal });
  if (new RegExp(`^ +${tool} `, "m").test(help.output)) return { file: "llama", args: [tool] };
  throw new LlamaMissing(tool);
}
