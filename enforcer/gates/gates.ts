export { newErrors, newFailures, notPassing, testsAdded } from "./compare.ts";
export { greenGate, refactorGate } from "./green.ts";
export { type RedInput, type RedVerdict, redGate } from "./red.ts";
export type { Verdict } from "./verdict.ts";
