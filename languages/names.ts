// What people call the languages. None is loaded for it.
import { UserError } from "../enforcer/errors.ts";
import { LANGUAGE_NAMES, type LanguageName } from "./registry.ts";

const NAMES: Record<LanguageName, { title: string; others: string[] }> = {
  typescript: { title: "TypeScript", others: ["ts"] },
  python: { title: "Python", others: ["py", "python3", "py3"] },
  java: { title: "Java", others: [] },
  cpp: { title: "C++", others: ["c++", "cxx", "cc"] },
};

export function languageTitle(name: LanguageName): string {
  return NAMES[name].title;
}

export function findLanguage(typed: string): LanguageName | undefined {
  const word = typed.trim().toLowerCase();
  return LANGUAGE_NAMES.find((name) => name === word || NAMES[name].others.includes(word));
}

/** `where` says where it was typed, as in " in the settings". */
export function languageNamed(typed: string | undefined, where = ""): LanguageName | undefined {
  if (typed === undefined) return undefined;
  const name = findLanguage(String(typed));
  if (name) return name;
  throw new UserError(
    `${JSON.stringify(typed)}${where} is not a language that tdd-pair has.`,
    `Choose one of ${LANGUAGE_NAMES.join(", ")}.`,
  );
}
