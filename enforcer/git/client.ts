// simple-git takes no standard input and gives no bytes, and the plumbing here needs both.
import { execa } from "execa";

interface Call {
  input?: Buffer | string;
  env?: Record<string, string>;
}

export async function tryGit(
  cwd: string,
  args: string[],
  { input = "", env }: Call = {},
): Promise<{ exitCode?: number; stdout: Buffer; stderr: string }> {
  const options = { cwd, input, env, encoding: "buffer", stripFinalNewline: false, reject: false } as const;
  const { exitCode, stdout, stderr } = await execa("git", args, options);
  return { exitCode, stdout: Buffer.from(stdout), stderr: Buffer.from(stderr).toString() };
}

export async function gitBytes(cwd: string, args: string[], call?: Call): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await tryGit(cwd, args, call);
  if (exitCode !== 0) throw new Error(`${stderr}${stdout}`.trim() || `git ended with exit code ${exitCode}`);
  return stdout;
}

export async function git(cwd: string, args: string[], call?: Call): Promise<string> {
  return (await gitBytes(cwd, args, call)).toString().trimEnd();
}

/** False for an ignored path, and for one in a submodule, about which git refuses to answer. */
export async function canBeCommitted(root: string, path: string): Promise<boolean> {
  return (await tryGit(root, ["check-ignore", "--quiet", "--", `./${path}`])).exitCode === 1;
}
