import { UserError } from "../enforcer/errors.ts";
import type { Language } from "./language.ts";

/** Throws one line that says what to install. For tests it also fetches their framework, the first time. */
export async function requireTools(language: Language, need: "judge" | "tests", signal?: AbortSignal): Promise<void> {
  const missing = (await language.tools()).find(
    ({ version, neededFor }) => !version && [need, "judge"].includes(neededFor),
  );
  if (missing) throw new UserError(`${missing.name} was not found.`, missing.install);
  if (need === "tests") await language.prepareTests?.(signal);
}
