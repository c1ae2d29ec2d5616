import type { Language } from "../language.ts";

/** A module's name cannot start with a digit, and a single word may be a keyword or one of Python's own modules. */
export const fileNames: Language["layout"] = (slug) => {
  const name = slug.replaceAll("-", "_");
  const module = /^(\d|test_|[a-z0-9]+$)|_test$/.test(name) ? `solve_${name.replace(/_test$/, "_test_")}` : name;
  return { implementation: `${module}.py`, test: `test_${module}.py` };
};
