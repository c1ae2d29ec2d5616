// Tries a suite on many mutants in one run of Vitest, since a run for each would take ten times as long.
import { posix } from "node:path";
import { render } from "../../templates/render.ts";
import type { Mutant, TestTarget } from "../language.ts";
import { importing, nodesIn, parseSource } from "./syntax.ts";

const BATCH = 40;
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

export async function survivors(mutants: Mutant[], target: TestTarget): Promise<Mutant[] | undefined> {
  const surviving: Mutant[] = [];
  for (let waiting = mutants; waiting.length > 0; ) {
    const batch = waiting.slice(0, BATCH);
    // The solution itself comes first: it shows that the copies work, and how many steps are usual.
    const { tests } = await target.run(
      overlayFor(
        [target.implementation, ...batch].map(({ source }) => source),
        target,
      ),
    );
    const byVersion = Map.groupBy(tests, ({ name }) => Number.parseInt(name, 10));
    const has = (version: number, status: string): boolean =>
      byVersion.get(version)?.some((test) => test.status === status) ?? false;
    if (!has(0, "passed") || has(0, "failed") || has(0, "unfinished")) return undefined;
    // A mutant that runs out of memory or time ends the run, and those after it go into the next.
    const unreached = batch.findIndex((_, index) => has(index + 1, "unfinished") && !has(index + 1, "failed"));
    const tried = unreached < 0 ? batch.length : Math.max(1, unreached);
    surviving.push(...batch.slice(0, tried).filter((_, index) => !has(index + 1, "failed")));
    waiting = waiting.slice(tried);
  }
  return surviving;
}
