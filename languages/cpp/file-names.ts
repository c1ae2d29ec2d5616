import type { Language } from "../language.ts";

export const fileNames: Language["layout"] = (slug) => ({ implementation: `${slug}.cpp`, test: `${slug}.test.cpp` });
