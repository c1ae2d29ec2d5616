export interface WorkspaceFlags {
  dir?: string;
  json?: boolean;
}

export interface ModelFlags {
  model?: string;
  local?: boolean;
  localModel?: string;
  localFallback?: boolean;
}

export interface SessionFlags extends WorkspaceFlags, ModelFlags {
  settings?: string;
  language?: string;
  pr?: boolean;
  yes?: boolean;
  interview?: boolean;
}

export interface SolveFlags extends SessionFlags {
  mode?: "solve" | "auto" | "coach" | "practice";
  list?: string;
  jobs?: string;
  shard?: string;
  difficulty?: "easy" | "medium" | "hard";
  topic?: string;
}

export interface FixFlags extends SessionFlags {
  input: string;
  expected: string;
}

export interface SubmitFlags extends WorkspaceFlags {
  language?: string;
  print?: boolean;
}

export interface CheckFlags extends WorkspaceFlags {
  oracle?: string;
  all?: boolean;
}

export interface EvaluateFlags extends SessionFlags {
  minutes: string;
}

export const EXIT = { ok: 0, notSolved: 1, usage: 2, needsLlama: 3 } as const;
