export { checkSetUp } from "../orchestrator/doctor/doctor.ts";
export type { Checked } from "../orchestrator/doctor/result.ts";
