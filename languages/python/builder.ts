import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Builder } from "../common/worker-harness.ts";
import { libraryFolders, programCommand } from "./toolchain.ts";

/** There is nothing to compile: the worker reads the file itself. */
export const builder: Builder = {
  slowness: 5,
  async build({ source, folder, signal }) {
    const solution = join(folder, "solution.py");
    writeFileSync(solution, source);
    return programCommand("worker", { solution }, await libraryFolders(source, signal));
  },
};
