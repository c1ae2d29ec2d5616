import { UserError } from "../../../enforcer/errors.ts";
import { scaffoldFiles } from "../../../languages/typescript/scaffold.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { readIfThere, replaceFile } from "../../exercise/wrap-up/files.ts";
import { coachState } from "./state.ts";

type File = "implementation" | "test";

export function readNow({ session, layout }: Workbench, file: File): string {
  const text = readIfThere(session.root, layout[file]);
  if (text === undefined) throw new UserError(`${layout[file]} is missing.`, "Put it back, then resume.");
  return text;
}

/**
 * The only way in which a coach session changes the learner's files. It works on the text as it is at this instant,
 * with no wait between reading and writing, so whatever they saved while a role was working stays.
 */
export function amend(bench: Workbench, file: File, change: (current: string) => string): string {
  const text = change(readNow(bench, file));
  replaceFile(bench.session.root, bench.layout[file], text);
  return text;
}

/** The test file as it was last agreed. */
export function agreedSuite({ session, problem, layout }: Workbench): string {
  return coachState(session.journal.entries).suite ?? (scaffoldFiles(problem)[layout.test] as string);
}
