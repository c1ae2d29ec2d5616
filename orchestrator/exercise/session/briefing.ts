import { readFileSync } from "node:fs";
import { join } from "node:path";
import { implementationFrom, oracleFrom, suiteFrom } from "../../../languages/typescript/fenced-files.ts";
import type { Role, WriteScope } from "../../../roles/card.ts";
import { shortAskFor } from "../../../roles/tool-less/short-asks.ts";
import type { AsksShortly } from "../../../roles/tool-less/style.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Scope, Setting } from "../../engine/session.ts";
import { describeCall } from "../judge/describe.ts";
import { openCriteria } from "./examples.ts";
import type { Workbench } from "./exercise.ts";

function oneFile(path: string, toFile: (code: string) => string | undefined): Scope {
  return { description: `only ${path}`, allows: (other) => other === path, fenced: { path, toFile } };
}

function scopeOf({ layout, problem, session }: Workbench, writes: WriteScope): Scope {
  switch (writes) {
    case "tests":
      return oneFile(layout.test, (code) =>
        suiteFrom(problem, readFileSync(join(session.root, layout.test), "utf8"), code),
      );
    case "implementation":
      return oneFile(layout.implementation, (code) => implementationFrom(problem, code));
    case "oracle":
      return oneFile(layout.oracle, oracleFrom);
    default:
      return { description: "nothing", allows: () => false };
  }
}

/** The statement's examples that the implementation gets wrong right now. */
export async function failingExamples(bench: Workbench): Promise<string[]> {
  const { journal, signal } = bench.session;
  const results = await bench.judge.examples(await bench.read("implementation"), {
    oracle: journal.state.oracle.source,
    signal,
  });
  return results
    .filter(({ verdict }) => verdict === "wrong")
    .map(({ args, detail }) => `${describeCall(bench.problem, args)}: ${detail}`);
}

async function briefFor(bench: Workbench, role: Role): Promise<string> {
  const { problem, layout, session } = bench;
  const { stage, cycles } = session.journal.state;
  const choosesTest = role === "driver" && stage === "red";
  // The Verifier's worth is its independence: it gets the statement and nothing else.
  const files = role === "verifier" ? [] : (["test", "implementation"] as const);
  return render("prompts/problem", {
    title: problem.title,
    statement: problem.statement.trim(),
    files: await Promise.all(
      files.map(async (file) => ({ path: layout[file], text: fence(await bench.read(file), "ts") })),
    ),
    progress: choosesTest && {
      failing: await failingExamples(bench),
      open: openCriteria(problem, await bench.suite(), cycles.length),
    },
  }).trimEnd();
}

export function problemSetting(bench: Workbench): Setting & AsksShortly {
  return {
    brief: (role) => briefFor(bench, role),
    shortAsk: (role) => shortAskFor(bench, role),
    scope: (writes) => scopeOf(bench, writes),
    mayRead: (path) => path !== bench.layout.oracle,
    runTests: () => bench.runTests(),
  };
}
