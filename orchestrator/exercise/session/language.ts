// Which language a session is in.
import { UserError } from "../../../enforcer/errors.ts";
import { findLanguage, languageNamed, languageTitle } from "../../../languages/names.ts";
import { DEFAULT_LANGUAGE, type LanguageName } from "../../../languages/registry.ts";
import type { Settings } from "../../engine/settings.ts";
import type { State } from "../../engine/state.ts";

export function languageSet({ language }: Settings): LanguageName | undefined {
  return languageNamed(language, " in the settings");
}

/** The first journals name none. */
export function languageOf({ subject }: State["start"]): LanguageName {
  return findLanguage(String(subject.language)) ?? DEFAULT_LANGUAGE;
}

export function languageToStart(settings: Settings, asked?: LanguageName): LanguageName {
  return asked ?? languageSet(settings) ?? DEFAULT_LANGUAGE;
}

/** A session keeps its language, whatever the settings say by now. */
export function languageToResume(unfinished: State["start"], asked: LanguageName | undefined): LanguageName {
  const language = languageOf(unfinished);
  if (asked === undefined || asked === language) return language;
  throw new UserError(
    `"${unfinished.title}" has an unfinished session in ${languageTitle(language)}, so it cannot go on in ${languageTitle(asked)}.`,
    "Leave out --language to finish that session, or end it with tdd-pair abandon, which keeps its work.",
  );
}
