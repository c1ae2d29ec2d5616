// A package's test script, as the steps that it comes to.
import { basename } from "node:path";
import JSON5 from "json5";
import { parse } from "unbash";
import { z } from "zod";
import { nodesOf } from "../../shell/words.ts";
import { readData } from "./layout.ts";

type Scripts = Record<string, string>;

export interface Step {
  text: string;
  /** The program and its arguments. Empty for anything but one plain command. */
  words: string[];
}

const LINTER =
  /^(xo|eslint|oxlint|tslint|jshint|standard|semistandard|ts-standard|biome|prettier|dprint|stylelint|markdownlint(-cli2)?|cspell|knip|publint|attw|tsd|tstyche|flow|svelte-check)$/;
const COMPILER = /^(tsc|tsgo|vue-tsc)$/;
const MOST_DEPTH = 6;

const noEmitSchema = z.object({ compilerOptions: z.object({ noEmit: z.literal(true) }) });

/** The words of each command in a shell script, however the commands are joined. */
export function commandsIn(script: string): string[][] {
  return nodesOf(parse(script)).flatMap((node) =>
    node.type === "Command" && node.name
      ? [[node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text))]
      : [],
  );
}

function chainOf(script: string): Step[] {
  const [statement, ...more] = parse(script).commands;
  const whole = statement?.command;
  const isChain = whole?.type === "AndOr" && whole.operators.every((operator) => operator === "&&");
  if (!whole || more.length > 0 || (!isChain && whole.type !== "Command")) return [{ text: script, words: [] }];
  return (isChain ? whole.commands : [whole]).map((node) => {
    const text = script.slice(node.pos, node.end);
    return { text, words: node.type === "Command" ? (commandsIn(text)[0] ?? []) : [] };
  });
}

/** The scripts that a step runs, if that is all that it does. */
function scriptsRunBy({ text, words: [program = "", ...args] }: Step, scripts: Scripts): string[] {
  const names = args.filter((arg) => !/^(run|run-script|-s|--silent)$/.test(arg));
  const runsScripts = /^(run-[sp]|npm-run-all2?)$/.test(program) || (/^(npm|pnpm|yarn)$/.test(program) && !names[1]);
  return text.startsWith(program) && runsScripts && names.every((name) => name in scripts) ? names : [];
}

/** With the `pre` and `post` scripts, and with a step that runs other scripts replaced by theirs. */
export function stepsOf(scripts: Scripts, name: string, depth = 0): Step[] {
  return [`pre${name}`, name, `post${name}`]
    .flatMap((each) => (scripts[each] ? chainOf(scripts[each]) : []))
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
  const standsAlone = ({ text, words: [program] }: Step): boolean =>
    program !== undefined && !/^(cd|pushd|export|set|source|\.)$/.test(program) && !/\$\{?npm_/.test(text);
  const isSafe = kept.length > 0 && kept.length < steps.length && kept.every(standsAlone);
  return isSafe ? kept.map(({ text }) => text).join(" && ") : undefined;
}
