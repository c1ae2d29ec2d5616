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

/** What a role's tools may do in the workspace. Paths are relative to its root. */
export interface Access {
  mayRead(path: string): boolean;
  /** Throws the refusal that the model will read. `paths` are all the names that one write would reach. */
  checkWrite(paths: string[]): void;
  read(path: string): Promise<string>;
  write(path: string, content: string): Promise<void>;
  runTests(): Promise<string>;
  /** Without it, the role has no `bash`, whatever its card says. */
  shell?(call: ShellCall): Promise<ShellResult>;
}

function bashTool(root: string, shell: NonNullable<Access["shell"]>): ToolDefinition {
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
export function toolsFor(root: string, access: Access): Record<ToolName, ToolDefinition | undefined> {
  function writablePath(absolutePath: string): string {
    const paths = projectPaths(root, absolutePath);
    access.checkWrite(paths);
    return paths[0] ?? absolutePath;
  }
  function checkRead(absolutePath: string): void {
    if (projectPaths(root, absolutePath).every(access.mayRead)) return;
    throw new Error("This role may not read that path. Work from what is in your prompt.");
  }
  const writeFile = async (path: string, content: string): Promise<void> => access.write(writablePath(path), content);
  const ls = createLsToolDefinition(root);
  return {
    read: defineTool(
      createReadToolDefinition(root, {
        operations: { access: async (path) => checkRead(path), readFile: (path) => readFile(path) },
      }),
    ),
    ls: defineTool({
      ...ls,
      execute: async (id, input, ...rest) => {
        checkRead(resolveToolPath(root, input.path ?? "."));
        return ls.execute(id, input, ...rest);
      },
    }),
    // Folders are made by `access.write`, so that a refused write leaves none behind.
    write: defineTool(createWriteToolDefinition(root, { operations: { mkdir: async () => {}, writeFile } })),
    edit: defineTool(
      createEditToolDefinition(root, {
        operations: {
          access: async () => {},
          readFile: async (path) => Buffer.from(await access.read(writablePath(path))),
          writeFile,
        },
      }),
    ),
    bash: access.shell && bashTool(root, access.shell),
    run_tests: defineTool({
      name: "run_tests",
      label: "run tests",
      description: "Run the tests now. Optional: they are run for you after your turn.",
      parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: await access.runTests() }], details: undefined }),
    }),
  };
}
