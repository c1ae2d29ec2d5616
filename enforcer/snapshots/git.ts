import { devNull } from "node:os";
import { messageOf, UserError } from "../errors.ts";
import { type GitCall, gitBytes } from "../git/client.ts";

const PRIVATE_SETTINGS = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_DEFAULT_HASH: "sha1",
  GIT_DEFAULT_REF_FORMAT: "files",
  LC_ALL: "C",
};

/** Runs git on a private repository, out of reach of the user's configuration and `GIT_*` variables. */
export function privateGit(gitDir: string, args: string[], call: GitCall & { cwd?: string } = {}): Promise<Buffer> {
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("GIT_"));
  const cleared = Object.fromEntries(inherited.map((name) => [name, undefined]));
  const env = { ...cleared, ...PRIVATE_SETTINGS, GIT_DIR: gitDir, ...call.env };
  return gitBytes(call.cwd ?? gitDir, args, { input: call.input, env }).catch((error: unknown) => {
    const cause = `A snapshot step failed (git ${args[0]}): ${messageOf(error)}.`;
    throw new UserError(cause, "Check that git is installed and that the disk has room, then try again.");
  });
}

/** Asks the user's own repository a read-only question. A folder that git cannot answer for gives "". */
export function askUsersGit(root: string, args: string[]): Promise<string> {
  return gitBytes(root, ["-c", "core.fsmonitor=false", ...args]).then(String, () => "");
}

export function splitAtNul(output: Buffer | string): string[] {
  return output.toString().split("\0").slice(0, -1);
}
