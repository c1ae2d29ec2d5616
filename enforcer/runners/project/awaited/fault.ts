import { readFileSync, statSync } from "node:fs";

/** A failure that may come from importing what is yet to be written. All paths are absolute. */
export interface Fault {
  root: string;
  cwd: string;
  file: string;
  text: string;
  importPaths?: string[];
}

/** `undefined`: no failed import. Otherwise the files that could fix it, which are none for a third party's package. */
export type Awaited = string[] | undefined;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function textOf(path: string): string {
  return isFile(path) ? readFileSync(path, "utf8") : "";
}

/** A compiler lists every fault of a file, and all of them must await the project's source. */
export function awaitedByAll(faults: Awaited[]): Awaited {
  if (faults.some((files) => files?.length === 0)) return [];
  return faults.includes(undefined) ? undefined : faults.flatMap((files) => files ?? []);
}
