import { UserError } from "../../../enforcer/errors.ts";
import type { LanguageName } from "../../../languages/registry.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { Sitting } from "./history.ts";
import type { LearnerMode } from "./learner-modes.ts";
import { knownProblem } from "./progress.ts";

/** What a learner has asked for on the command line. */
export interface Wishes {
  dir?: string;
  mode?: LearnerMode;
  interview?: boolean;
  language?: LanguageName;
}

/** A session to start, or to go on with. The problem is whole, so its file or its page may be long gone. */
export interface Assignment {
  problem: Problem;
  dir: string;
  mode: LearnerMode;
  language?: LanguageName;
}

/** A problem again, by default in the workspace, the mode and the language of the last session on it. */
export function reviewOf(sittings: Sitting[], name: string, wishes: Wishes): Assignment {
  const sitting = sittings.findLast(({ problem }) => problem.slug === name.trim().toLowerCase());
  if (!sitting) {
    const slugs = [...new Set(sittings.map(({ problem }) => problem.slug))];
    const advice = slugs.length > 0 ? `Name one of: ${slugs.join(", ")}` : "Start with: tdd-pair next";
    throw new UserError(`You have had no coach or practice session on "${name}".`, advice);
  }
  const { problem, root, mode, language } = sitting;
  const dir = wishes.dir ?? knownProblem(sitting).workspace;
  if (dir === undefined) {
    const cause = `The workspace of "${problem.title}" is no longer at ${root ?? "a known place"}.`;
    throw new UserError(cause, "Name one with --dir.");
  }
  return { problem, dir, mode: wishes.mode ?? mode, language: wishes.language ?? language };
}
