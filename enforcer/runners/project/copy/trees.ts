import { join, relative } from "node:path";
import { isWithin } from "../../../disk.ts";

/** The top folders of the user's working tree and of its copy. */
export interface Trees {
  original: string;
  copy: string;
}

/** The copy's counterpart of a path. One outside the working tree has none, and stays as it is. */
export function inCopy({ original, copy }: Trees, path: string): string {
  return isWithin(original, path) ? join(copy, relative(original, path)) : path;
}
