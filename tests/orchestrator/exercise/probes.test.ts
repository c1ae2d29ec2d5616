// Problems whose input is partly held by a function that the judge provides.
import { describe, expect, it } from "vitest";
import { loadLanguage } from "../../../languages/registry.ts";
import { namedAsIn } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { BROKEN_BUILD } from "../../support/broken-build.ts";

describe("the solution's name", () => {
  it.each([
    ["python", "firstBroken"],
    ["java", "firstBroken"],
    ["cpp", "firstBroken"],
    ["typescript", "solution"],
  ] as const)("is the stub's in %s", async (language, name) => {
    expect(namedAsIn(BROKEN_BUILD, await loadLanguage(language)).signature.name).toBe(name);
  });

  it("is the code's where the starter is no longer known, and never a helper's where it is", async () => {
    const python = await loadLanguage("python");
    const code = `${BROKEN_BUILD.starters.python}return 1\n`;
    expect(namedAsIn({ ...BROKEN_BUILD, starters: undefined }, python, code).signature.name).toBe("firstBroken");
    expect(namedAsIn(BROKEN_BUILD, python, `def half(n):\n    return n // 2\n${code}`).signature.name).toBe(
      "firstBroken",
    );
  });
});
