// The phase enforcer, for a front end that has an agent of its own.
export { advance } from "../enforcer/phases/advance.ts";
export { CallGuard } from "../enforcer/phases/guard.ts";
export { guidanceText, listOf } from "../enforcer/phases/messages.ts";
export { Project } from "../enforcer/phases/project.ts";
export { rollBack } from "../enforcer/phases/roll-back.ts";
export { findGoverningRoot, isOn } from "../enforcer/phases/state.ts";
export { jumpTo, reset, statusOf, turnOff, turnOn } from "../enforcer/phases/switches.ts";
export { RULES_FILE } from "../enforcer/rules/location.ts";
export { proposeRules, rulesText, saveRules } from "../enforcer/rules/propose.ts";
export { loadRules } from "../enforcer/rules/rules.ts";
export { type RecoveryPoint, SnapshotStore } from "../enforcer/snapshots/store.ts";
