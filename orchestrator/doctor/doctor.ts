// Tries what a session needs, one thing after another.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { unconfinedNotice } from "../../enforcer/confinement/setting.ts";
import { messageOf } from "../../enforcer/errors.ts";
import { lazily } from "../../enforcer/lazy.ts";
import { foldersUpFrom, RULES_FILE } from "../../enforcer/rules/location.ts";
import { findProposal } from "../../enforcer/rules/propose.ts";
import { loadRules, parseRules, type Rules } from "../../enforcer/rules/rules.ts";
import { unmatchedGlobs } from "../../enforcer/rules/unmatched.ts";
import type { LanguageName } from "../../languages/registry.ts";
import { loadSettings, type Settings } from "../engine/settings.ts";
import { listProblemFolders } from "../exercise/problem/layout.ts";
import { languageToStart } from "../exercise/session/language.ts";
import { type Checked, fault, ok, type Result, warning } from "./result.ts";
import { checkProblemRunner, checkProjectRunner } from "./runner.ts";
import { checkGit, checkLanguages, checkPrograms } from "./toolchains.ts";

export interface DoctorOptions {
  /** As `provider/id`. */
  model?: string;
  /** A settings file. */
  settings?: string;
  signal: AbortSignal;
  onProgress(text: string): void;
}

interface Project {
  root: string;
  rules: Rules;
}

/** A workspace of problems has a package.json too, but its sessions bring their own runner. */
function findProject(folder: string): { project?: Project; results: Result[] } {
  const root = foldersUpFrom(folder).find((each) => existsSync(join(each, RULES_FILE)));
  if (root) {
    const rules = loadRules(root);
    const warnings = unmatchedGlobs(root, rules).map(warning);
    return { project: { root, rules }, results: warnings.length > 0 ? warnings : [ok(join(root, RULES_FILE))] };
  }
  if (listProblemFolders(folder).length > 0) return { results: [ok("A workspace of problems needs none.")] };
  const proposal = findProposal(folder);
  if (!proposal) {
    const text = `No test runner is set up here. Problems need none; for a task, set one up or write ${RULES_FILE}.`;
    return { results: [warning(text)] };
  }
  const text = `Detected from ${join(proposal.root, proposal.basis)}. tdd-pair init saves them, which the enforcer needs.`;
  return { project: { root: proposal.root, rules: parseRules(proposal.rules) }, results: [ok(text)] };
}

function checkConfinement({ confinement }: Settings): Result {
  if (!confinement.enabled) return warning("It is off in the settings, so models' code runs with your rights.");
  const notice = unconfinedNotice(confinement);
  return notice ? warning(`${notice} See docs/confinement.md.`) : ok("Models' code is confined by bubblewrap.");
}

export async function* checkSetUp(folder: string, options: DoctorOptions): AsyncGenerator<Checked> {
  const { signal, onProgress } = options;
  async function attempt(name: Checked["name"], check: () => Result[] | Promise<Result[]>): Promise<Checked[]> {
    onProgress(`Checking the ${name}…`);
    try {
      return (await check()).map((result) => ({ name, ...result }));
    } catch (error) {
      signal.throwIfAborted();
      return [{ name, ...fault(messageOf(error)) }];
    }
  }

  const found: { project?: Project; settings?: Settings; language?: LanguageName; results?: Result[] } = {};
  yield* await attempt("rules", () => Object.assign(found, findProject(folder)).results);
  const { project, results: ruleResults } = found;
  yield* await attempt("settings", () => {
    found.settings = loadSettings(project?.root ?? folder, options.settings);
    found.language = languageToStart(found.settings);
    return [];
  });
  yield* await attempt("toolchains", () => checkGit(project?.root));
  const programs = project ? await attempt("toolchains", () => checkPrograms(project.root, project.rules)) : [];
  yield* programs;
  const { settings, language } = found;
  const languages = await attempt("toolchains", () => checkLanguages(language));
  yield* languages;
  if (!settings || !language) return;
  yield* await attempt("confinement", () => [checkConfinement(settings)]);
  yield* await attempt("model", async () => {
    const { checkModels } = await lazily(() => import("./models.ts"));
    return checkModels(folder, settings, options.model ?? settings.model, signal);
  });
  if (!ruleResults || (project ? programs : languages).some(({ status }) => status === "fault")) {
    yield { name: "runner", ...warning("The tests were not run. Fix the fault above first.") };
    return;
  }
  yield* await attempt("runner", () =>
    project
      ? checkProjectRunner(project.root, project.rules, settings, signal)
      : checkProblemRunner(settings, language, options),
  );
}
