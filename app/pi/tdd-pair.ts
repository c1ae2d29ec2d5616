import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerEnforcer } from "./enforcer/index.ts";
import { registerPairCommand } from "./pair/command.ts";
import { registerPrepare } from "./prepare/index.ts";

export default function tddPair(pi: ExtensionAPI): void {
  const startPair = registerPairCommand(pi);
  // Before the enforcer, so that a call refused while preparing starts no test run.
  registerPrepare(pi, startPair);
  registerEnforcer(pi);
}
