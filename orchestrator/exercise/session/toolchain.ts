import { type LanguageName, loadLanguage } from "../../../languages/registry.ts";
import { requireTools } from "../../../languages/toolchains.ts";
import { scaffoldOf } from "../judge/scaffold.ts";
import type { Problem } from "../problem/problem.ts";

/** A framework that is there already is found in less. */
const QUIET_MS = 2000;

/** Throws, before anything is made, if the language's tools are missing or the problem has no form in it. */
export async function prepareLanguage(
  name: LanguageName,
  problem: Problem | undefined,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(text: string): void },
): Promise<void> {
  const language = await loadLanguage(name);
  if (problem) scaffoldOf(problem, language);
  await language.tools();
  const text = `Getting ${language.terms.framework} ready. It is fetched or built once, which can take a minute.`;
  const timer = setTimeout(() => onProgress?.(text), QUIET_MS);
  await requireTools(language, "tests", signal).finally(() => clearTimeout(timer));
}
