/** A fault stops a session. A warning makes it weaker. Both say what to do. */
export interface Result {
  status: "ok" | "warning" | "fault";
  text: string;
}

export interface Checked extends Result {
  name: "settings" | "rules" | "toolchains" | "confinement" | "model" | "runner";
}

export const ok = (text: string): Result => ({ status: "ok", text });
export const warning = (text: string): Result => ({ status: "warning", text });
export const fault = (text: string): Result => ({ status: "fault", text });
