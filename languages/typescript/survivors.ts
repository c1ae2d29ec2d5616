// Tries a suite on many mutants in one run of Vitest, since a run for each would take ten times as long.
import { posix } from "node:path";
import { render } from "../../templates/render.ts";
import { survivorsBy } from "../common/survivors.ts";
import type { TestTarget } from "../language.ts";
import { importing, nodesIn, parseSource } from "./syntax.ts";

const STEP = "$countStep()";

/** Counts each round of a loop and each call, since nothing else can stop code that never yields. */
function counted(source: string): string {
  const insertions = [...nodesIn(parseSource(source).program)].flatMap((node): [at: number, text: string][] => {
    const isLoop = /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);
    if (!(isLoop || /Function(Declaration|Expression)$/.test(node.type)) || !("body" in node)) return [];
    if (!node.body || Array.isArray(node.body)) return [];
    const { type, start, end } = node.body;
    if (type === "BlockStatement") return [[start + 1, `${STEP};`]];
    const [open, close] = isLoop ? [`{${STEP};`, "}"] : [`(${STEP}, `, ")"];
    return [
      [start, open],
      [end, close],
    ];
  });
  return insertions
    .sort(([one], [other]) => other - one)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source);
}

/** A copy of both files for each version of the code, and a test file that runs them all. */
function overlayFor(sources: string[], { implementation, test }: TestTarget): Record<string, string> {
  const { dir, name } = posix.parse(implementation.path);
  const copies = sources.flatMap((source, index) => [
    [posix.join(dir, `mutant-${index}.ts`), `const $countStep = globalThis.countStep; ${counted(source)}`],
    [posix.join(dir, `mutant-${index}-tests.ts`), importing(test.source, name, `mutant-${index}.ts`)],
  ]);
  return { ...Object.fromEntries(copies), [test.path]: render("mutants-suite", { versions: sources }) };
}

export const survivors = survivorsBy(overlayFor);
