import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerPairCommand } from "./pair/command.ts";

export default function tddPair(pi: ExtensionAPI): void {
  registerPairCommand(pi);
}
