import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { UserError } from "../errors.ts";

export interface GitCall {
  cwd: string;
  env?: Record<string, string>;
  input?: string | Buffer;
}

const PRIVATE_SETTINGS = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_DEFAULT_HASH: "sha1",
  GIT_DEFAULT_REF_FORMAT: "files",
  LC_ALL: "C",
};

/** Runs git on a private repository, out of reach of the user's configuration and `GIT_*` variables. */
export function privateGit(gitDir: string, args: string[], call: GitCall = { cwd: gitDir }): Promise<Buffer> {
  return run(args, { ...call, env: { ...PRIVATE_SETTINGS, GIT_DIR: gitDir, ...call.env } });
}

/** Asks the user's own repository a read-only question. A folder that git cannot answer for gives "". */
export async function askUsersGit(root: string, args: string[]): Promise<string> {
  const { GIT_CONFIG_GLOBAL } = process.env;
  const call = { cwd: root, env: GIT_CONFIG_GLOBAL ? { GIT_CONFIG_GLOBAL } : undefined };
  return run(["-c", "core.fsmonitor=false", ...args], call).then(String, () => "");
}

export function splitAtNul(output: Buffer | string): string[] {
  return output.toString().split("\0").slice(0, -1);
}

function run(args: string[], { cwd, env, input }: GitCall): Promise<Buffer> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const options = { cwd, env: { ...inherited, ...env }, encoding: "buffer", maxBuffer: Infinity } as const;
  return new Promise((resolve, reject) => {
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const cause = `A snapshot step failed (git ${args[0]}): ${stderr.toString().trim() || error.message}.`;
      reject(new UserError(cause, "Check that git is installed and that the disk has room, then try again."));
    });
    // A broken pipe means that git has ended, and its exit code tells why.
    child.stdin?.on("error", () => {}).end(input);
  });
}
