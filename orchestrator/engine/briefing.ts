import type { TestRun } from "../../enforcer/runners/result.ts";
import type { Outline } from "../../roles/ask.ts";
import type { Card, Role, WriteScope } from "../../roles/card.ts";
import type { ShellCall, ShellResult } from "../../roles/tools.ts";

/** The files that a role may write. */
export interface Scope {
  /** For refusals: "The Driver may write {description}". */
  description: string;
  allows(path: string): boolean;
  /** For a file that is locked in part: why this text may not replace it, as a sentence that follows the path. */
  whyRefused?(path: string, content: string): Promise<string | undefined>;
  /** For a scope of one file: what that file becomes when the role answers with this code in a fence. */
  fenced?: { path: string; toFile(code: string): string | undefined };
}

/** A role with this scope is offered no tool that writes. */
export const NO_FILES: Scope = { description: "nothing", allows: () => false };

/** What a mode gives a role for its turn. */
export interface Briefing {
  /** What the session is about. It is the same for every role and turn. */
  task: string;
  /** A folder in `roles/` whose cards take the place of the usual ones. */
  cards?: string;
  /** All else that the role needs to read. */
  brief(role: Role): Promise<string>;
  /** The same in a few facts, where the mode can give it so. */
  outline?(role: Role): Promise<Outline | undefined>;
  scope(writes: WriteScope): Scope;
  mayRead(path: string): boolean;
  runTests(): Promise<TestRun>;
  /** Says whether the command changed any of the role's own files. Unless `mayWrite`, it may only read. */
  shell?(card: Card, call: ShellCall, mayWrite: boolean): Promise<ShellResult & { wrote: boolean }>;
}
