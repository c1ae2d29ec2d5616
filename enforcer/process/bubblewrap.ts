// Turns a confinement into arguments for bubblewrap (`bwrap`).
import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { hasCode, isWithin, unlessUnreachable } from "../disk.ts";
import { firstLine } from "../text.ts";

/**
 * What a program may do. Every path is read-only unless a list says otherwise. Of two entries the deeper one wins, and
 * for one path `hidden` wins over `readOnly`, and that over `writable`. A path that does not exist is passed over.
 */
export interface Confinement {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  /** Folders that are shown at another path: `source` at `path`. */
  shown?: { source: string; path: string; writable: boolean }[];
  network: boolean;
}

/** Root keeps its access to other users' files, but not the power to mount. */
const CAPABILITIES = process.getuid?.() === 0 ? ["--cap-add", "CAP_DAC_OVERRIDE", "--cap-add", "CAP_FOWNER"] : [];
const BASICS = [
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  ...["--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", ...CAPABILITIES],
];
const PROBE_LIMIT_MS = 10_000;

let probed: { path: string | undefined; fault: string | undefined } | undefined;

function probe(): string | undefined {
  if (process.platform !== "linux") return "bubblewrap runs only on Linux";
  const args = [...BASICS, "--unshare-net", "/bin/sh", "-c", ":"];
  const { status, error, stderr } = spawnSync("bwrap", args, { encoding: "utf8", timeout: PROBE_LIMIT_MS });
  if (hasCode(error, "ENOENT")) return "bubblewrap (bwrap) is not installed";
  return status === 0
    ? undefined
    : `bubblewrap cannot run here (${firstLine(stderr || error?.message || "it failed")})`;
}

/** Tries bubblewrap once, since some systems install it and forbid the namespaces that it needs. */
export function whyUnconfinable(): string | undefined {
  const { PATH: path } = process.env;
  if (!probed || probed.path !== path) probed = { path, fault: probe() };
  return probed.fault;
}

interface Mount {
  path: string;
  args: string[];
  isEmptied?: boolean;
}

export function existing(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => unlessUnreachable(() => realpathSync(path)) ?? []))];
}

function hiding(path: string): Mount {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return { path, args: ["--tmpfs", path], isEmptied: true };
  return { path, args: ["--ro-bind", "/dev/null", path] };
}

/** A link inside a hidden folder is hidden with it, and must be made again for its target to be found. */
function linksTo(paths: string[], mounts: Mount[]): string[] {
  return paths.flatMap((path) => {
    const [real] = existing([path]);
    const isHidden = mounts.findLast((mount) => isWithin(mount.path, path))?.isEmptied;
    return real && real !== path && isHidden ? ["--symlink", real, path] : [];
  });
}

export function bubblewrapArguments({ writable, readOnly, hidden, shown = [], network }: Confinement): string[] {
  const mounts: Mount[] = [
    ...shown.map(({ source, path, writable }) => ({ path, args: [writable ? "--bind" : "--ro-bind", source, path] })),
    // `-try`, since the user may remove a file at any moment.
    ...existing(writable).map((path) => ({ path, args: ["--bind-try", path, path] })),
    ...existing(readOnly).map((path) => ({ path, args: ["--ro-bind-try", path, path] })),
    ...existing(hidden)
      .filter((path) => path !== "/")
      .map(hiding),
  ].sort((one, other) => one.path.length - other.path.length);
  return [
    ...BASICS,
    ...(network ? [] : ["--unshare-net"]),
    ...mounts.flatMap(({ args }) => args),
    ...linksTo([...new Set([...writable, ...readOnly])], mounts),
    ...mounts.flatMap(({ path, isEmptied }) => (isEmptied ? ["--remount-ro", path] : [])),
  ];
}
