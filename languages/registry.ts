import { lazily } from "../enforcer/lazy.ts";
import type { Language } from "./language.ts";

const LOADERS = {
  typescript: async () => (await lazily(() => import("./typescript/typescript.ts"))).loadTypeScript(),
} satisfies Record<string, () => Promise<Language>>;

export type LanguageName = keyof typeof LOADERS;

export const LANGUAGE_NAMES = Object.keys(LOADERS) as [LanguageName, ...LanguageName[]];
export const DEFAULT_LANGUAGE: LanguageName = "typescript";
/** An oracle works on plain JSON, so one language serves for solutions in all. */
export const ORACLE_LANGUAGE: LanguageName = "typescript";

export function loadLanguage(name: LanguageName): Promise<Language> {
  return LOADERS[name]();
}
