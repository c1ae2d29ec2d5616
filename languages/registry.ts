import { lazily } from "../enforcer/lazy.ts";
import { fileNames as cppFileNames } from "./cpp/file-names.ts";
import { fileNames as javaFileNames } from "./java/file-names.ts";
import type { Language } from "./language.ts";
import { fileNames as pythonFiles } from "./python/file-names.ts";
import { fileNames } from "./typescript/file-names.ts";

const LOADERS = {
  typescript: async () => (await lazily(() => import("./typescript/typescript.ts"))).loadTypeScript(),
  python: async () => (await lazily(() => import("./python/python.ts"))).loadPython(),
  java: async () => (await lazily(() => import("./java/java.ts"))).loadJava(),
  cpp: async () => (await lazily(() => import("./cpp/cpp.ts"))).loadCpp(),
} satisfies Record<string, () => Promise<Language>>;

export type LanguageName = keyof typeof LOADERS;

export const LANGUAGE_NAMES = Object.keys(LOADERS) as [LanguageName, ...LanguageName[]];
export const DEFAULT_LANGUAGE: LanguageName = "typescript";
/** An oracle works on plain JSON, so one language serves for solutions in all. */
export const ORACLE_LANGUAGE: LanguageName = "typescript";

/** Each language's `layout`, for naming files without loading it. */
export const LAYOUTS: Record<LanguageName, Language["layout"]> = {
  typescript: fileNames,
  python: pythonFiles,
  java: javaFileNames,
  cpp: cppFileNames,
};

const EXTENSIONS: Record<string, RegExp> = { python: /\.py3?$/i, java: /\.java$/i, cpp: /\.(cpp|cc|cxx|c\+\+|hpp)$/i };

/** Any other file is read as TypeScript, which takes JavaScript too. */
export function languageOfFile(path: string): LanguageName {
  return LANGUAGE_NAMES.find((name) => EXTENSIONS[name]?.test(path)) ?? DEFAULT_LANGUAGE;
}

export function loadLanguage(name: LanguageName): Promise<Language> {
  return LOADERS[name]();
}
