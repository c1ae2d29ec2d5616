import type { Language } from "../language.ts";

export const fileNames: Language["layout"] = () => ({ implementation: "Solution.java", test: "SolutionTest.java" });
