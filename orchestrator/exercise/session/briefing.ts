import { ORACLE_EXPORTS } from "../../../languages/harness-messages.ts";
import type { Role, WriteScope } from "../../../roles/card.ts";
import { fence } from "../../../templates/fence.ts";
import { type Briefing, NO_FILES, type Scope } from "../../engine/briefing.ts";
import { isOracle } from "../problem/layout.ts";
import type { Exercise } from "./exercise.ts";
import { outlineOf } from "./outline.ts";

function oneFile(path: string, toFile: (code: string) => string | undefined): Scope {
  return { description: `only ${path}`, allows: (other) => other === path, fenced: { path, toFile } };
}

function scopeOf(exercise: Exercise, writes: WriteScope): Scope {
  const { layout, problem, language, oracleLanguage } = exercise;
  switch (writes) {
    case "tests":
      return oneFile(layout.test, (code) => language.fromFence.tests(exercise.read("test"), code));
    case "implementation":
      return oneFile(layout.implementation, (code) => language.fromFence.code(code, [problem.signature.name]));
    case "oracle":
      return oneFile(layout.oracle, (code) => oracleLanguage.fromFence.code(code, ORACLE_EXPORTS));
    case "post-mortem": {
      // A post-mortem holds fences of its own, so no fence stands for the file.
      const paths = [layout.postMortem, layout.findings];
      return { description: `only ${paths.join(" and ")}`, allows: (path) => paths.includes(path) };
    }
    case "nothing":
      return NO_FILES;
  }
}

/** The Verifier must be independent, so it gets the statement and nothing else. */
function filesFor(exercise: Exercise, role: Role): string {
  const { layout, language } = exercise;
  if (role === "verifier") return "";
  const { guide } = language.terms;
  const files = (["test", "implementation"] as const).map(
    (file) => `# ${layout[file]}\n\n${fence(exercise.read(file), language.fence)}`,
  );
  return [...(guide ? [`# The language\n\n${guide}`] : []), ...files].join("\n\n");
}

export function exerciseBriefing(exercise: Exercise): Briefing {
  const { problem, language, scaffold } = exercise;
  return {
    task: `# The task: ${problem.title}\n\n${problem.statement.trim()}`,
    brief: async (role) => filesFor(exercise, role),
    outline: async (role) => outlineOf(exercise, role),
    scope: (writes) => scopeOf(exercise, writes),
    mayRead: (path) => !isOracle(path),
    runTests() {
      const source = exercise.read("test");
      return exercise.runTests(language.finishSuite({ source, leftOut: [], scaffold: scaffold.test, kept: source }));
    },
  };
}
