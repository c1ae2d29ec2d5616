// What the environments that make each runner report have in common.
import { fileURLToPath } from "node:url";

export const INJECTED = fileURLToPath(new URL("./injected", import.meta.url));

/** Some commands fail to start with our reporter injected. They are run again with another way of injecting it. */
export const CLASHES = {
  ownNodeReporter: /must match the number of specified '--test-reporter-destination'/,
  oldNode: /--test-reporter\S* is not allowed in NODE_OPTIONS/,
  ownPythonPath: /No module named '?tdd_pair_pytest/,
};
export type Clash = keyof typeof CLASHES;

export function extended(name: string, addition: string, separator: string): string {
  return [process.env[name], addition].filter(Boolean).join(separator);
}
