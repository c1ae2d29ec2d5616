// The policy for a problem's tests and the judge: no network, none of the user's files, and one folder to write in.
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessMissing } from "../disk.ts";
import { type Command, NODE } from "../process/executor.ts";
import { foldersUpFrom } from "../rules/location.ts";
import { stateHome } from "../state-folder.ts";
import { credentialFiles } from "./credentials.ts";
import { type ConfinementSetting, isConfined } from "./setting.ts";

const PACKAGE = dirname(fileURLToPath(new URL("../../package.json", import.meta.url)));
/** /run holds sockets, which a read-only mount does not close. */
const PRIVATE_FOLDERS = ["/tmp", "/var/tmp", "/run", "/root", "/mnt", "/media"];

export interface Seal {
  setting: ConfinementSetting;
  /** The one folder that the program may write. */
  scratch: string;
  readable?: string[];
  /** Such as the workspace, wherever it lies. */
  hidden?: string[];
}

/** Not the whole package: a checkout may hold practice workspaces. */
function ownCode(): string[] {
  const packages = foldersUpFrom(PACKAGE).map((folder) => join(folder, "node_modules"));
  return [
    ...["package.json", "tsconfig.json", "enforcer", "languages"].map((name) => join(PACKAGE, name)),
    ...packages,
  ];
}

/** Runs a command with `scratch` as its home and temporary folder, confined where that is possible. */
export function sealed(command: Command, { setting, scratch, readable = [], hidden = [] }: Seal): Command {
  const env = { ...command.env, HOME: scratch, TMPDIR: scratch };
  if (!isConfined(setting)) return { cwd: scratch, ...command, env };
  const node = [process.execPath, join(process.execPath, "../../lib")];
  const readOnly = [...node, ...ownCode(), ...readable, ...setting.readable];
  const secret = [...PRIVATE_FOLDERS, homedir(), tmpdir(), stateHome(), ...credentialFiles(), ...hidden];
  const confinement = {
    writable: [scratch],
    readOnly,
    hidden: secret.filter((path) => !readOnly.includes(path)),
    network: false,
  };
  return { cwd: scratch, ...command, env, confinement };
}

/** `sealed`, or else Node's permission model, which guards files and processes but not the network. */
export function sealedOrPermitted(command: Command, seal: Seal): Command {
  const result = sealed(command, seal);
  if (result.confinement || !seal.setting.enabled || command.file !== NODE) return result;
  const readable = [...ownCode(), seal.scratch].flatMap((path) => [
    path,
    unlessMissing(() => realpathSync(path)) ?? path,
  ]);
  const flags = [...new Set(readable)].map((path) => `--allow-fs-read=${path}`);
  return { ...result, args: ["--permission", ...flags, `--allow-fs-write=${seal.scratch}`, ...(command.args ?? [])] };
}
