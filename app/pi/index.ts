import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerEnforcer } from "./enforcer/index.ts";
import { registerPairCommand } from "./pair/command.ts";

export default function tddPair(pi: ExtensionAPI): void {
  registerPairCommand(pi);
  registerEnforcer(pi);
}
