import { type Files, filesNamed } from "../problem/layout.ts";
import type { ExerciseState } from "./state.ts";

/** Where another language relies on the folder's oracle, one that the session writes goes beside it. */
export function sessionFiles({ problem, language, shared }: ExerciseState): Files {
  const files = filesNamed(problem, language);
  return shared?.oracle === undefined ? files : { ...files, oracle: files.ownOracle };
}

/** The files that the session makes at its start, and commits with each cycle. */
export function ownedPaths(state: ExerciseState): string[] {
  const { readme, test, implementation } = sessionFiles(state);
  return [...(state.shared?.hasReadme ? [] : [readme]), test, implementation];
}

/** The oracle's text, unless the session has none, or the folder's serves. */
export function oracleToSave({ oracle: { source }, shared, material }: ExerciseState): string | undefined {
  const isKept = shared?.oracle !== undefined && [shared.oracle, material?.oracle].includes(source);
  return isKept ? undefined : source;
}
