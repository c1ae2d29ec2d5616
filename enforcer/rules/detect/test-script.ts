// A package's test script, as the steps that it comes to.
import { basename } from "node:path";
import JSON5 from "json5";
import { z } from "zod";
import { COMPILERS, LINTERS, type Step, stepsIn } from "../../shell/script-steps.ts";
import { readData } from "./layout.ts";

type Scripts = Record<string, string>;

const LINTER = new RegExp(`^(${LINTERS})$`);
const COMPILER = new RegExp(`^(${COMPILERS})$`);
const MOST_DEPTH = 6;

const noEmitSchema = z.object({ compilerOptions: z.object({ noEmit: z.literal(true) }) });

/** The scripts that a step runs, if that is all that it does. */
function scriptsRunBy({ text, words: [program = "", ...args] }: Step, scripts: Scripts): string[] {
  const names = args.filter((arg) => !/^(run|run-script|-s|--silent)$/.test(arg));
  const runsScripts = /^(run-[sp]|npm-run-all2?)$/.test(program) || (/^(npm|pnpm|yarn)$/.test(program) && !names[1]);
  return text.startsWith(program) && runsScripts && names.every((name) => name in scripts) ? names : [];
}

/** With the `pre` and `post` scripts, and with a step that runs other scripts replaced by theirs. */
export function stepsOf(scripts: Scripts, name: string, depth = 0): Step[] {
  return [`pre${name}`, name, `post${name}`]
    .flatMap((each) => (scripts[each] ? stepsIn(scripts[each]) : []))
    .flatMap((step) => {
      const inner = depth < MOST_DEPTH ? scriptsRunBy(step, scripts) : [];
      return inner.length > 0 ? inner.flatMap((each) => stepsOf(scripts, each, depth + 1)) : [step];
    });
}

/** A compiler that writes files is a build step, which the tests may need. */
function onlyChecks(root: string, { words }: Step): boolean {
  const [file = "", ...args] = words[0] === "npx" ? words.slice(1) : words;
  const program = basename(file);
  if (!COMPILER.test(program)) return LINTER.test(program);
  if (args.length > 0) return args.includes("--noEmit");
  return noEmitSchema.safeParse(readData(root, "tsconfig.json", JSON5.parse)).success;
}

/**
 * The test script without its linters and type checkers, which would stop it at a test that awaits its source.
 * Undefined if it has none, or if its steps may not work apart.
 */
export function withoutCheckers(root: string, scripts: Scripts): string | undefined {
  const steps = stepsOf(scripts, "test");
  const kept = steps.filter((step) => !onlyChecks(root, step));
  const standsAlone = ({ text, words: [program] }: Step): boolean => program !== undefined && !/\$\{?npm_/.test(text);
  const isSafe = kept.length > 0 && kept.length < steps.length && kept.every(standsAlone);
  return isSafe ? kept.map(({ text }) => text).join(" && ") : undefined;
}
