// Finds the solution that the user means, and turns it into what LeetCode takes. Nothing here uses the network.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { isSameCode, type Language } from "../../../languages/language.ts";
import { type LanguageName, loadLanguage } from "../../../languages/registry.ts";
import { allSessions } from "../../engine/stored-sessions.ts";
import { loadProblemFor } from "../judge/check.ts";
import { scaffoldOf } from "../judge/scaffold.ts";
import { findFolder } from "../problem/find-folder.ts";
import { chooseSolution, type LanguageChoice } from "../problem/find-solution.ts";
import type { ProblemFolder } from "../problem/layout.ts";
import { type Problem, problemSchema } from "../problem/problem.ts";

export interface Solution {
  folder: ProblemFolder;
  /** From the folder's README. Missing if that cannot be read as a problem. */
  problem?: Problem;
  language: LanguageName;
  /** Whether the folder has a solution in another language too. */
  hasOthers: boolean;
  /** Relative to the workspace. */
  file: string;
  source: string;
  /** LeetCode's name for the language. */
  lang: string;
  code: string;
}

function readSource(root: string, file: string): string {
  const bytes = readFileSync(join(root, file));
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UserError(`${file} is not UTF-8 text.`, "Save it as UTF-8.");
  return bytes.toString();
}

function unlessUserError(error: unknown): undefined {
  if (!(error instanceof UserError)) throw error;
}

function isStub(language: Language, code: string, problems: (Problem | undefined)[]): boolean {
  const stubOf = (problem: Problem): string | undefined => {
    try {
      return language.submission.text(scaffoldOf(problem, language).implementation);
    } catch (error) {
      return unlessUserError(error);
    }
  };
  const stubs = problems.flatMap((problem) => (problem && stubOf(problem)) ?? []);
  return ["", ...stubs].some((stub) => isSameCode(language, stub, code));
}

/** `name` is what `findFolder` takes. The path of a solution names its language too. */
export async function findSolution(root: string, name: string, choice: LanguageChoice): Promise<Solution> {
  const folder = await findFolder(root, name);
  const { language: chosen, file, hasOthers } = chooseSolution(root, folder, name, choice);
  const language = await loadLanguage(chosen);
  const source = readSource(root, file);
  const code = language.submission.text(source);
  const problem = await loadProblemFor(`${folder.dir}/README.md`, join(root, file), { cwd: root }).catch(
    unlessUserError,
  );
  // The README may lack the signature that the stub was made from.
  const session = allSessions(root).find(({ start }) => start.dir === folder.dir);
  if (isStub(language, code, [problem, problemSchema.safeParse(session?.start.subject.problem).data]))
    throw new UserError(`${file} is still a stub, with no solution in it.`, "Solve the problem first.");
  return {
    folder,
    problem,
    language: chosen,
    hasOthers,
    file,
    source,
    lang: language.submission.lang,
    code,
  };
}
