// Submitting to LeetCode. It needs no model.

import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import { languageNamed } from "../languages/names.ts";
import { loadSettings } from "../orchestrator/engine/settings.ts";
import { languageSet } from "../orchestrator/exercise/session/language.ts";
import type { Submission, SubmitOptions } from "../orchestrator/exercise/submit/submit.ts";
import type * as Public from "./index.js";
import { openWorkspace } from "./workspace.ts";

export { describeVerdict } from "../orchestrator/exercise/problem/leetcode/verdict.ts";
export type { Submission };

async function optionsFor(name: string, options: Public.SubmitOptions): Promise<SubmitOptions> {
  if (typeof name !== "string" || name.trim() === "")
    throw new UserError("No problem is named.", "Give a solved problem's folder, slug, number or URL.");
  const { dir, language, signal, onProgress } = options;
  const root = await openWorkspace(dir);
  return {
    root,
    dir,
    language: languageNamed(language),
    preferred: languageSet(loadSettings(root)),
    signal,
    onProgress,
  };
}

export async function submit(name: string, options: Public.SubmitOptions = {}): Promise<Submission> {
  const { submitSolution } = await lazily(() => import("../orchestrator/exercise/submit/submit.ts"));
  return submitSolution(name, await optionsFor(name, options));
}

export async function submissionText(name: string, options: Public.SubmitOptions = {}): Promise<Public.SubmissionText> {
  const { findSolution } = await lazily(() => import("../orchestrator/exercise/submit/solution.ts"));
  const { root, ...choice } = await optionsFor(name, options);
  const { file, language, code } = await findSolution(root, name, choice);
  return { file, language, code };
}
