import type { Language } from "../language.ts";

export const fileNames: Language["layout"] = (slug) => ({ implementation: `${slug}.ts`, test: `${slug}.test.ts` });
