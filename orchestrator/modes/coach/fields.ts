// Reads the values of the Coach's typed fields.

/** The longest choice with which a value starts, so that "Lean No Hire" is not read as "Lean No". */
export function choiceIn<Choice extends string>(choices: readonly Choice[], value = ""): Choice | undefined {
  const words = (text: string): string =>
    `${text
      .toLowerCase()
      .replace(/[^a-z]+/g, " ")
      .trim()} `;
  return choices
    .filter((choice) => words(value).startsWith(words(choice)))
    .sort((one, other) => other.length - one.length)[0];
}

export function numberIn(value = ""): number | undefined {
  return Number(/\b[1-9]\b/.exec(value)?.[0]) || undefined;
}
