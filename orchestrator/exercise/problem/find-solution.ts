import { basename } from "node:path";
import { readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { LANGUAGE_NAMES, LAYOUTS, type LanguageName } from "../../../languages/registry.ts";
import type { ProblemFolder } from "./layout.ts";

export interface LanguageChoice {
  language?: LanguageName;
  /** Decides between several solutions, where `language` does not. */
  preferred?: LanguageName;
}

/** Which of a folder's solutions the user means. `name` is how they named the folder: a solution's path says which. */
export function chooseSolution(
  root: string,
  { dir, slug }: ProblemFolder,
  name: string,
  choice: LanguageChoice,
): { language: LanguageName; file: string; hasOthers: boolean } {
  const nameOf = (language: LanguageName): string => LAYOUTS[language](slug).implementation;
  const present = LANGUAGE_NAMES.filter((one) => readIfThere(root, `${dir}/${nameOf(one)}`) !== undefined);
  const asked = choice.language ?? present.find((one) => nameOf(one) === basename(name));
  if (present.length === 0) {
    const names = (asked ? [asked] : LANGUAGE_NAMES).map(nameOf);
    throw new UserError(`${dir} has no solution.`, `Save it there as ${names.join(" or ")}.`);
  }
  const wanted = asked ?? (present.length === 1 ? present[0] : choice.preferred);
  const language = present.find((one) => one === wanted);
  if (language) return { language, file: `${dir}/${nameOf(language)}`, hasOthers: present.length > 1 };
  throw new UserError(
    asked ? `${dir}/${nameOf(asked)} does not exist.` : `${dir} has solutions in several languages.`,
    `Give ${present.map((one) => `--language ${one}`).join(" or ")}.`,
  );
}
