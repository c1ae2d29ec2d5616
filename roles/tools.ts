import { readFile } from "node:fs/promises";
import {
  createBashToolDefinition,
  createEditToolDefinition,
  createLsToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  defineTool,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { projectPaths, resolveToolPath } from "../enforcer/locks/paths.ts";
import type { ToolName } from "./card.ts";

export interface ShellCall {
  command: string;
  seconds?: number;
  signal?: AbortSignal;
}

export interface ShellResult {
  output: string;
  exitCode: number;
}

/** A role's view of the workspace. Paths are relative to `root`. */
export interface Desk {
  root: string;
  mayRead(path: string): boolean;
  /** Throws the refusal that the model will read. `paths` are all the names that one write would reach. */
  checkWrite(paths: string[]): void;
  read(path: string): Promise<string>;
  write(path: string, content: string): Promise<void>;
  runTests(): Promise<string>;
  /** Without it, the role has no `bash`, whatever its card says. */
  shell?(call: ShellCall): Promise<ShellResult>;
}

function writablePath(desk: Desk, absolutePath: string): string {
  const paths = projectPaths(desk.root, absolutePath);
  desk.checkWrite(paths);
  return paths[0] ?? absolutePath;
}

function checkRead(desk: Desk, absolutePath: string): void {
  if (!projectPaths(desk.root, absolutePath).every(desk.mayRead)) {
    throw new Error("That path is not for this role to read. Work from what your prompt holds.");
  }
}

function bashTool(root: string, shell: NonNullable<Desk["shell"]>): ToolDefinition {
  return defineTool(
    createBashToolDefinition(root, {
      exposeSessionEnvironment: false,
      operations: {
        async exec(command, _cwd, { onData, signal, timeout }) {
          const { output, exitCode } = await shell({ command, seconds: timeout, signal });
          onData(Buffer.from(output));
          return { exitCode };
        },
      },
    }),
  );
}

/** pi's own tools, with the locks placed where pi has already resolved the path. */
export function deskTools(desk: Desk): Record<ToolName, ToolDefinition | undefined> {
  const writeFile = async (path: string, content: string): Promise<void> =>
    desk.write(writablePath(desk, path), content);
  const ls = createLsToolDefinition(desk.root);
  return {
    read: defineTool(
      createReadToolDefinition(desk.root, {
        operations: { access: async (path) => checkRead(desk, path), readFile: (path) => readFile(path) },
      }),
    ),
    ls: defineTool({
      ...ls,
      execute: async (id, input, ...rest) => {
        checkRead(desk, resolveToolPath(desk.root, input.path ?? "."));
        return ls.execute(id, input, ...rest);
      },
    }),
    // Folders are made by `desk.write`, so that a refused write leaves none behind.
    write: defineTool(createWriteToolDefinition(desk.root, { operations: { mkdir: async () => {}, writeFile } })),
    edit: defineTool(
      createEditToolDefinition(desk.root, {
        operations: {
          access: async () => {},
          readFile: async (path) => Buffer.from(await desk.read(writablePath(desk, path))),
          writeFile,
        },
      }),
    ),
    bash: desk.shell && bashTool(desk.root, desk.shell),
    run_tests: defineTool({
      name: "run_tests",
      label: "run tests",
      description: "Run the tests now. Optional: they are run for you after your turn.",
      parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: await desk.runTests() }], details: undefined }),
    }),
  };
}
