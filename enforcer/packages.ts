import { createRequire } from "node:module";
import { join } from "node:path";

/** The path of a module in the packages of the project at `root`. */
export function installedIn(root: string, name: string): string | undefined {
  try {
    return createRequire(join(root, "package.json")).resolve(name);
  } catch {
    return undefined;
  }
}
