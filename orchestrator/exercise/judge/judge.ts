import pLimit from "p-limit";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import type { Print } from "../../../enforcer/process/prints.ts";
import { CALL_LIMIT_MS, type Failed, type Harness, type JobResult, type Sealing } from "../../../languages/harness.ts";
import { isSameCode, type Language, type Mutant } from "../../../languages/language.ts";
import type { Shape } from "../../../languages/shape.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { Example, Problem } from "../problem/problem.ts";
import { isAnswer, readAnswer, sameAnswer } from "./compare.ts";
import { describeCall, describeValue } from "./describe.ts";
import { compareWithOracle, depthOf } from "./differential.ts";
import { type Examined, examineOracle, exampleTrials } from "./examine.ts";
import { type Bench, passes, type Times } from "./failures.ts";
import { FAST_LIMIT_MS } from "./full-range.ts";
import { measureGrowth } from "./growth.ts";
import { type Distinguished, distinguish } from "./mutation.ts";
import * as oracles from "./oracle.ts";
import { unlessOracleFault } from "./oracle.ts";
import { inputFault, shapeOf, whyUnjudgeable } from "./shape.ts";
import type { CaseResult, Growth, OracleOpinion, Tried, Verification } from "./verification.ts";

/** Many mutants never end, and the solution itself needs a thousandth of this for a sample. */
const MUTANT_SAMPLE_MS = 100;

interface Options {
  /** An abort ends the running code, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface Timed extends Options {
  /** The CPU time that a solution has for a large input. */
  timeoutMs: number;
}

/** `fault` continues a sentence about the code, and stands in place of an answer. */
export interface Watched {
  prints: Print[];
  answer?: unknown;
  fault?: string;
  timedOut?: boolean;
}

/** Judges source text against one problem. Calls may overlap: they run in turn. It must be closed. */
export class Judge {
  private readonly problem: Problem;
  private readonly shape: Shape;
  private readonly language: Language;
  private readonly oracleLanguage: Language;
  private readonly solutions: Harness;
  /** Another process, so that a solution cannot read or change the oracle. */
  private readonly oracles: Harness;
  private readonly checkTypes: (source: string, signal?: AbortSignal) => Promise<string[]>;
  private typed: { source: string; errors: string[] } | undefined;
  private readonly queue = pLimit(1);
  /** This and `timed` outlast a change of layout, since the wrap-up formats both files and then uses them again. */
  private examined: { source: string; data: Examined } | undefined;
  private timed: { solution: string; examined: Examined; times: Times } | undefined;

  constructor(
    problem: Problem,
    language: Language,
    oracleLanguage: Language,
    seal: Sealing = { setting: DEFAULT_CONFINEMENT },
  ) {
    this.problem = problem;
    this.shape = shapeOf(problem);
    this.language = language;
    this.oracleLanguage = oracleLanguage;
    this.solutions = language.harness(seal);
    this.oracles = oracleLanguage.harness(seal);
    this.checkTypes = async (source, signal) => (await language.typeCheck?.(source, { seal, signal })) ?? [];
    // The children start while the caller does other work. If one fails to, its first call tries again and reports it.
    void this.queue(() => Promise.allSettled([this.solutions.start(), this.oracles.start()]));
  }

  /** One result for each example, in order. The oracle only serves to accept other valid answers. */
  examples(solution: string, options: Options & { oracle?: string } = {}): Promise<CaseResult[]> {
    return this.inTurn(options, async () => {
      const { examples } = this.problem;
      const all = (verdict: CaseResult["verdict"], detail: string): CaseResult[] =>
        examples.map(({ args, expected }) => ({ args, expected, verdict, detail }));
      const reason = whyUnjudgeable(this.problem);
      if (reason) return all("unjudged", reason);
      const failed = await this.loadSolution(solution);
      if (failed) return all(failed.isUnjudged ? "unjudged" : "wrong", `The solution ${failed.fault}.`);
      const oracle = options.oracle ? await this.loadOracle(options.oracle).catch(unlessOracleFault) : undefined;
      const results: CaseResult[] = [];
      for (const example of examples) {
        const { verdict, detail } = await this.judgeExample(example, oracle);
        results.push({ ...example, verdict, detail });
      }
      return results;
    });
  }

  /** Why LeetCode would not compile the solution. It needs neither process, so it does not wait its turn. */
  async typeErrors(source: string, { signal }: Options = {}): Promise<string[]> {
    if (this.typed?.source !== source) this.typed = { source, errors: await this.checkTypes(source, signal) };
    return this.typed.errors;
  }

  /** The solution on one input, against an answer that somebody gives for it. */
  tryClaim(solution: string, { args, answer }: Claim, options: Options & { oracle?: string } = {}): Promise<Tried> {
    return this.inTurn(options, async () => {
      const example = { args, expected: answer };
      const failed = await this.loadSolution(solution);
      if (failed) return { verdict: failed.isUnjudged ? "unjudged" : "wrong", detail: `The solution ${failed.fault}.` };
      const oracle = options.oracle ? await this.loadOracle(options.oracle).catch(unlessOracleFault) : undefined;
      return this.judgeExample(example, oracle);
    });
  }

  /** The solution on one input, with what it prints as it loads and runs. Nothing is judged. */
  watch(solution: string, args: unknown[], options: Options = {}): Promise<Watched> {
    return this.inTurn(options, async () => {
      const { solutions, shape } = this;
      const loaded = await solutions.watched(() => solutions.load("solution", solution, shape));
      const fault = this.loadFault(loaded)?.fault;
      if (fault) return { prints: loaded.printed ? [loaded.printed] : [], fault };
      const ran = await solutions.watched(() => this.call(JSON.stringify(args)));
      const prints = [loaded, ran].flatMap(({ printed }) => printed ?? []);
      return ran.ok ? { prints, answer: JSON.parse(ran.json) } : { prints, fault: ran.fault, timedOut: ran.timedOut };
    });
  }

  /** What to send back to the oracle's author: the fault that makes it unusable, or else why its depth is small. */
  checkOracle(oracle: string, options: Options = {}): Promise<{ fault?: string; gap?: string }> {
    return this.inTurn(options, () =>
      this.examine(oracle).then(
        ({ gap }) => ({ gap }),
        (error) => ({ fault: faultOf(error) }),
      ),
    );
  }

  /** Whether a test has to ask the oracle's `accepts`, because it cannot expect one answer. */
  usesAccepts(source: string, options: Options = {}): Promise<boolean> {
    return this.inTurn(
      options,
      async () => (await this.loadOracle(source).then(oracles.canValidate, unlessOracleFault)) ?? false,
    );
  }

  /** The plain value that a model's module exports as `name`, or why it has none. It runs where an oracle does. */
  evaluate(source: string, name: string, options: Options = {}): Promise<{ value?: unknown; fault?: string }> {
    return this.inTurn(options, async () => {
      const loaded = await this.oracles.load("oracle", `${source}\nexport const largest = () => ${name};`, this.shape);
      const outcome = loaded.ok ? await this.oracles.run({ kind: "input", recipe: { from: "largest" } }) : loaded;
      return outcome.ok ? { value: JSON.parse(outcome.json) } : { fault: outcome.fault };
    });
  }

  /** Whether `claimed` is a right answer to `args`. Input outside the constraints has no right answer: "unknown". */
  askOracle(source: string, args: unknown[], claimed: unknown, options: Options = {}): Promise<OracleOpinion> {
    const ask = async (): Promise<OracleOpinion | undefined> => {
      if (whyUnjudgeable(this.problem) || oracles.invalidity(this.problem, args)) return undefined;
      const oracle = await this.loadOracle(source);
      const input = JSON.stringify(args);
      const trustsFast = async (): Promise<boolean> =>
        oracle.exports.includes("fast") && !(await this.examine(source)).gap;
      const json =
        (await oracles.tryAnswer(oracle, "solve", input)) ??
        ((await trustsFast()) ? await oracles.tryAnswer(oracle, "fast", input, FAST_LIMIT_MS) : undefined);
      if (!json) return undefined;
      const answer: unknown = JSON.parse(json);
      const countsRight = this.shape.style === "prefix" && sameAnswer(this.problem, claimed, answer);
      if (countsRight || (await oracles.isRight(oracle, input, json, JSON.stringify(claimed ?? null)))) {
        return { verdict: "agrees", answer };
      }
      const isOpen = this.shape.severalAnswers && !oracles.canValidate(oracle);
      const isComparable = isAnswer(this.shape, readAnswer(this.shape, claimed));
      return { verdict: isOpen || !isComparable ? "unknown" : "contradicts", answer };
    };
    return this.inTurn(options, async () => (await ask().catch(unlessOracleFault)) ?? { verdict: "unknown" });
  }

  verify(solution: string, source: string, options: Timed): Promise<Verification> {
    const verify = async (): Promise<Verification> => {
      const bench = await this.bench(source, options);
      const failed = await this.loadSolution(solution);
      if (failed?.isUnjudged) return { status: "unusable", reason: `The solution ${failed.fault}.` };
      for (const example of exampleTrials(this.problem)) {
        const { args, expected } = example;
        const outcome = failed ?? (await this.call(args));
        if (await passes(bench, example, outcome)) continue;
        const actual: unknown = outcome.ok ? JSON.parse(outcome.json) : outcome.fault;
        return {
          status: "wrong",
          depth: depthOf(bench),
          args: JSON.parse(args),
          expected: JSON.parse(expected),
          actual,
        };
      }
      this.timed = { solution, examined: bench.examined, times: new Map() };
      return compareWithOracle(bench, this.timed.times);
    };
    return this.inTurn(options, () => verify().catch((error) => ({ status: "unusable", reason: faultOf(error) })));
  }

  /** For a solution that has passed verification. */
  growth(solution: string, source: string, options: Timed): Promise<Growth> {
    return this.inTurn(options, async () => {
      const bench = await this.bench(source, options);
      await this.loadSolution(solution);
      const { timed } = this;
      const isTimed = timed?.examined === bench.examined && isSameCode(this.language, timed.solution, solution);
      const times: Times = isTimed ? timed.times : new Map();
      if (times.size === 0) await compareWithOracle(bench, times);
      return measureGrowth(bench, times);
    });
  }

  /** For a solution that has passed verification. */
  distinguish(solution: string, mutants: Mutant[], source: string, options: Timed): Promise<Distinguished> {
    return this.inTurn(options, async () => {
      const bench = { ...(await this.bench(source, options)), smallMs: this.language.slowness * MUTANT_SAMPLE_MS };
      return distinguish(bench, solution, mutants, async (code) => !(await this.loadSolution(code)));
    });
  }

  async close(): Promise<void> {
    await this.inTurn({}, () => Promise.all([this.solutions.stop(), this.oracles.stop()]));
  }

  private inTurn<T>({ signal }: Options, work: () => Promise<T>): Promise<T> {
    return this.queue(() => {
      signal?.throwIfAborted();
      this.solutions.signal = signal;
      this.oracles.signal = signal;
      return work();
    });
  }

  private async loadSolution(source: string): Promise<Failed | undefined> {
    return this.loadFault(await this.solutions.load("solution", source, this.shape));
  }

  private loadFault(outcome: JobResult): Failed | undefined {
    if (outcome.ok)
      return outcome.json === "[]" ? { ok: false, timedOut: false, fault: `defines no ${this.shape.name}` } : undefined;
    const fault = `${outcome.isUnjudged ? "cannot be judged" : "does not load"}: it ${outcome.fault}`;
    return { ...outcome, timedOut: false, fault };
  }

  /** The loaded solution on a small input. */
  private call(args: string): Promise<JobResult> {
    return this.solutions.run({ kind: "solution", args }, this.language.slowness * CALL_LIMIT_MS);
  }

  private loadOracle(source: string): Promise<oracles.Oracle> {
    return oracles.loadOracle(this.problem, this.oracles, source);
  }

  private async examine(source: string): Promise<Examined> {
    const reason = whyUnjudgeable(this.problem);
    if (reason) throw new oracles.OracleFault(reason);
    const oracle = await this.loadOracle(source);
    if (!this.examined || !isSameCode(this.oracleLanguage, this.examined.source, source))
      this.examined = { source, data: await examineOracle(oracle) };
    return this.examined.data;
  }

  private async bench(source: string, { timeoutMs }: Timed): Promise<Bench> {
    const { slowness } = this.language;
    const limits = { slowness, smallMs: slowness * CALL_LIMIT_MS, limitMs: slowness * timeoutMs };
    return { solution: this.solutions, examined: await this.examine(source), ...limits };
  }

  private async judgeExample(example: Example, oracle?: oracles.Oracle): Promise<Tried> {
    const { problem, shape } = this;
    const { args } = example;
    const expected = readAnswer(shape, example.expected);
    const badInput = inputFault(shape, args);
    if (badInput) return { verdict: "unjudged", detail: `The input does not match the signature: ${badInput}.` };
    if (!isAnswer(shape, expected)) {
      return { verdict: "unjudged", detail: `The output ${describeValue(expected)} does not match the signature.` };
    }
    const call = describeCall(problem, args);
    const input = JSON.stringify(args);
    const outcome = await this.call(input);
    if (!outcome.ok)
      return {
        verdict: outcome.isUnjudged ? "unjudged" : "wrong",
        detail: `${call} ${outcome.fault}.`,
        actual: `nothing (it ${outcome.fault})`,
        timedOut: outcome.timedOut,
      };
    const actual: unknown = JSON.parse(outcome.json);
    const gave = `${call} gave ${describeValue(actual)}`;
    if (sameAnswer(problem, expected, actual)) return { verdict: "right", detail: `${gave}.` };

    const canAsk = oracle && oracles.canValidate(oracle);
    const accepted = canAsk ? await oracles.accepts(oracle, input, outcome.json).catch(unlessOracleFault) : undefined;
    if (accepted) return { verdict: "right", detail: `${gave}, which the oracle accepts.`, isOtherAnswer: true };
    if (accepted === undefined && shape.severalAnswers && isAnswer(shape, actual)) {
      const detail = `${gave}; the statement shows ${describeValue(expected)}, but allows other answers.`;
      return { verdict: "unjudged", detail };
    }
    return { verdict: "wrong", detail: `${gave}, expected ${describeValue(expected)}.`, actual: describeValue(actual) };
  }
}

function faultOf(error: unknown): string {
  if (error instanceof oracles.OracleFault) return error.message;
  throw error;
}
