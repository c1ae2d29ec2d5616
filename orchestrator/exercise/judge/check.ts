import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { languageTitle } from "../../../languages/names.ts";
import {
  DEFAULT_LANGUAGE,
  LANGUAGE_NAMES,
  type LanguageName,
  loadLanguage,
  ORACLE_LANGUAGE,
} from "../../../languages/registry.ts";
import { requireTools } from "../../../languages/toolchains.ts";
import { oracleName } from "../problem/layout.ts";
import { type LoadOptions, loadProblem } from "../problem/load.ts";
import type { Problem } from "../problem/problem.ts";
import { trackMaterial } from "../problem/track.ts";
import { Judge } from "./judge.ts";
import { bareCode, languageOfSolution } from "./packaging.ts";
import { whyUnjudgeable } from "./shape.ts";
import type { CaseResult, Verification } from "./verification.ts";

export interface CheckResult {
  status: "right" | "wrong" | "slow" | "unjudged";
  verified: boolean;
  examples: CaseResult[];
  /** Why LeetCode would not compile it. */
  typeErrors?: string[];
  verification?: Verification;
}

interface CheckOptions {
  oracle?: string;
  signal?: AbortSignal;
  hidden?: string[];
  language?: LanguageName;
  /** False for JavaScript. */
  isTyped?: boolean;
}

const LARGEST_INPUT_LIMIT_MS = 2000;

/** With the default confinement. It must be closed. */
export async function judgeFor(problem: Problem, hidden?: string[], name = DEFAULT_LANGUAGE): Promise<Judge> {
  const [language, oracleLanguage] = [await loadLanguage(name), await loadLanguage(ORACLE_LANGUAGE)];
  await requireTools(language, "judge");
  return new Judge(problem, language, oracleLanguage, { setting: DEFAULT_CONFINEMENT, hidden });
}

/** Judges one solution: on the examples and, given an oracle, by full verification. */
export async function checkSolution(
  problem: Problem,
  solution: string,
  { oracle, signal, hidden, language, isTyped }: CheckOptions,
): Promise<CheckResult> {
  const judge = await judgeFor(problem, hidden, language);
  try {
    const [examples, typeErrors] = await Promise.all([
      judge.examples(solution, { oracle, signal }),
      isTyped && !whyUnjudgeable(problem) ? judge.typeErrors(solution, { signal }) : [],
    ]);
    const has = (verdict: CaseResult["verdict"]): boolean => examples.some((result) => result.verdict === verdict);
    if (typeErrors.length > 0) return { status: "wrong", verified: false, examples, typeErrors };
    if (has("wrong")) return { status: "wrong", verified: false, examples };
    const onExamples = has("unjudged") ? "unjudged" : "right";
    if (!oracle) return { status: onExamples, verified: false, examples };
    const verification = await judge.verify(solution, oracle, { signal, timeoutMs: LARGEST_INPUT_LIMIT_MS });
    const status = {
      passed: "right",
      wrong: "wrong",
      slow: "slow",
      unsettled: "unjudged",
      unusable: onExamples,
    } as const;
    return { status: status[verification.status], verified: verification.status === "passed", examples, verification };
  } finally {
    await judge.close();
  }
}

async function readSource(file: string, role: string): Promise<string> {
  const code = await readFile(file, "utf8").catch((error) => {
    throw new UserError(`The ${role} ${file} cannot be read (${messageOf(error)}).`, "Check its path.");
  });
  if (code.trim() !== "" && !code.includes("\0")) return code;
  throw new UserError(`The ${role} ${file} is empty, or is not UTF-8 text.`, "Save the code in it as UTF-8.");
}

/** A statement without a signature, as LeetCode's are, takes the solution's. */
export async function loadProblemFor(source: string, solutionFile: string, options: LoadOptions): Promise<Problem> {
  const written = await readSource(solutionFile, "solution");
  const code = bareCode(written);
  const signatures = (await loadLanguage(languageOfSolution(solutionFile, written).language)).readSignatures?.(code);
  return loadProblem(source, { ...options, solution: { code, signatures } });
}

/** `oracle` is a file too. By default it is the one beside the solution, or else the track's. */
export async function checkFile(
  problem: Problem,
  file: string,
  options: { oracle?: string; signal?: AbortSignal },
): Promise<CheckResult> {
  const written = await readSource(file, "solution");
  const { language, unsupported } = languageOfSolution(file, written);
  if (unsupported) {
    const detail = `The judge runs ${LANGUAGE_NAMES.map(languageTitle).join(", ")} and JavaScript, and this file is ${unsupported}.`;
    const examples = problem.examples.map((example): CaseResult => ({ ...example, verdict: "unjudged", detail }));
    return { status: "unjudged", verified: false, examples };
  }
  const beside = [`${problem.slug}.${language}`, basename(file, extname(file)), problem.slug].map((name) =>
    join(dirname(file), oracleName(name)),
  );
  const oracleFile = options.oracle ?? beside.find(existsSync);
  const oracle =
    oracleFile === undefined ? trackMaterial(problem)?.oracle : bareCode(await readSource(oracleFile, "oracle"));
  const hidden = [file, oracleFile ?? file].map((path) => dirname(resolve(path)));
  return checkSolution(problem, bareCode(written), {
    oracle,
    signal: options.signal,
    hidden,
    language,
    isTyped: /^\.[cm]?ts$/i.test(extname(file)),
  });
}
