import { readFile } from "node:fs/promises";
import {
  createBashToolDefinition,
  createEditToolDefinition,
  createLsToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  defineTool,
  generateUnifiedPatch,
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

/** An edit as a role is shown it. */
export function diffOf(path: string, before: string, after: string): string {
  return generateUnifiedPatch(path, before, after, 1);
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

/** The definitions go with every request, and pi's are written for a general agent at three times the length. */
function terse(description: string, tool: ToolDefinition): ToolDefinition {
  const parameters = JSON.stringify(tool.parameters, (key, value) => (key === "description" ? undefined : value));
  return { ...tool, description, parameters: JSON.parse(parameters) };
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
  const read = createReadToolDefinition(root, {
    operations: { access: async (path) => checkRead(path), readFile: (path) => readFile(path) },
  });
  // Folders are made by `access.write`, so that a refused write leaves none behind.
  const write = createWriteToolDefinition(root, { operations: { mkdir: async () => {}, writeFile } });
  const edit = createEditToolDefinition(root, {
    operations: {
      access: async () => {},
      readFile: async (path) => Buffer.from(await access.read(writablePath(path))),
      writeFile,
    },
  });
  return {
    read: terse("Read a file that is not shown to you. offset and limit count lines.", defineTool(read)),
    ls: defineTool({
      ...ls,
      execute: async (id, input, ...rest) => {
        checkRead(resolveToolPath(root, input.path ?? "."));
        return ls.execute(id, input, ...rest);
      },
    }),
    write: terse("Write a whole file.", defineTool(write)),
    edit: terse("Replace text in a file. Each oldText must occur once, and none may overlap.", defineTool(edit)),
    bash: access.shell && bashTool(root, access.shell),
    run_tests: defineTool({
      name: "run_tests",
      label: "run tests",
      description: "Seldom needed: the tests are run after your turn.",
      parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: await access.runTests() }], details: undefined }),
    }),
  };
}
