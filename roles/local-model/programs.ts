import { UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";

type LlamaProgram = "llama-server" | "llama-quantize";

export class LlamaMissing extends UserError {
  constructor(program: LlamaProgram) {
    super(
      `A local model needs ${program}, which is not on PATH.`,
      "Install llama.cpp (brew install llama.cpp, or conda install -c conda-forge llama.cpp).",
    );
  }
}

async function isInstalled(program: LlamaProgram): Promise<boolean> {
  return (await runCommand(trusted, { file: "/bin/sh", args: ["-c", 'command -v "$0"', program] })).exitCode === 0;
}

export async function requireProgram(program: LlamaProgram): Promise<void> {
  if (!(await isInstalled(program))) throw new LlamaMissing(program);
}
