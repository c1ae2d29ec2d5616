import pLimit from "p-limit";
import type { Seal } from "../../../enforcer/confinement/sealed.ts";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import type { Language } from "../../../languages/language.ts";
import type { Shape } from "../../../languages/shape.ts";
import type { Example, Problem } from "../problem/problem.ts";
import { isAnswer, readAnswer, sameAnswer } from "./compare.ts";
import { describeCall, describeValue } from "./describe.ts";
import { compareWithOracle } from "./differential.ts";
import { HarnessProcess } from "./harness-process.ts";
import * as oracles from "./oracle.ts";
import { inputFault, shapeOf, whyUnjudgeable } from "./shape.ts";
import type { CaseResult, OracleOpinion, Verification } from "./verification.ts";

interface Options {
  /** An abort ends the running code, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Judges source text against one problem. Calls may overlap: they run in turn. It must be closed. */
export class Judge {
  private readonly problem: Problem;
  private readonly shape: Shape;
  private readonly solutions: HarnessProcess;
  /** Another process, so that a solution cannot read or change the oracle. */
  private readonly oracles: HarnessProcess;
  private readonly queue = pLimit(1);
  private examined: { source: string; data: oracles.OracleData } | undefined;

  constructor(
    problem: Problem,
    language: Language,
    oracleLanguage: Language,
    seal: Omit<Seal, "scratch"> = { setting: DEFAULT_CONFINEMENT },
  ) {
    this.problem = problem;
    this.shape = shapeOf(problem);
    this.solutions = new HarnessProcess(language.harness, seal);
    this.oracles = new HarnessProcess(oracleLanguage.harness, seal);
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
      const fault = await this.loadSolution(solution);
      if (fault) return all("wrong", `The solution ${fault}.`);
      const oracle = options.oracle ? await this.loadOracle(options.oracle).catch(unlessOracleFault) : undefined;
      const results: CaseResult[] = [];
      for (const example of examples) results.push({ ...example, ...(await this.judgeExample(example, oracle)) });
      return results;
    });
  }

  /** The fault to send back to the oracle's author, if there is one. */
  checkOracle(oracle: string, options: Options = {}): Promise<string | undefined> {
    return this.inTurn(options, () => this.examine(oracle).then(() => undefined, faultOf));
  }

  /** Whether `claimed` is a right answer to `args`. Input outside the constraints has no right answer: "unknown". */
  askOracle(source: string, args: unknown[], claimed: unknown, options: Options = {}): Promise<OracleOpinion> {
    const ask = async (): Promise<OracleOpinion | undefined> => {
      if (whyUnjudgeable(this.problem) || oracles.invalidity(this.problem, args)) return undefined;
      const oracle = await this.loadOracle(source);
      const answer = await oracles.solve(oracle, args);
      const countsRight = this.shape.style === "prefix" && sameAnswer(this.problem, claimed, answer);
      if (countsRight || (await oracles.isRight(oracle, args, answer, claimed))) return { verdict: "agrees", answer };
      const isOpen = this.shape.severalAnswers && !oracles.canValidate(oracle);
      const isComparable = isAnswer(this.shape, readAnswer(this.shape, claimed));
      return { verdict: isOpen || !isComparable ? "unknown" : "contradicts", answer };
    };
    return this.inTurn(options, async () => (await ask().catch(unlessOracleFault)) ?? { verdict: "unknown" });
  }

  /** `timeoutMs` is the time that the solution has for the largest input. */
  verify(solution: string, source: string, options: Options & { timeoutMs: number }): Promise<Verification> {
    const verify = async (): Promise<Verification> => {
      const { oracle, data } = await this.examine(source);
      const fault = await this.loadSolution(solution);
      for (const { args, expected } of this.readableExamples()) {
        const outcome = fault ? { ok: false as const, fault } : await this.solutions.run({ kind: "solution", args });
        if (outcome.ok && (await oracles.isRight(oracle, args, expected, outcome.value))) continue;
        return { status: "wrong", args, expected, actual: outcome.ok ? outcome.value : outcome.fault };
      }
      return compareWithOracle(this.solutions, oracle, data, options.timeoutMs);
    };
    return this.inTurn(options, () => verify().catch((error) => ({ status: "unusable", reason: faultOf(error) })));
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

  private readableExamples(): Example[] {
    return this.problem.examples
      .map(({ args, expected }) => ({ args, expected: readAnswer(this.shape, expected) }))
      .filter(({ args, expected }) => !inputFault(this.shape, args) && isAnswer(this.shape, expected));
  }

  private async loadSolution(source: string): Promise<string | undefined> {
    const outcome = await this.solutions.load("solution", source, this.shape);
    if (!outcome.ok) return `does not load: it ${outcome.fault}`;
    return Array.isArray(outcome.value) && outcome.value.length > 0 ? undefined : `defines no ${this.shape.name}`;
  }

  private loadOracle(source: string): Promise<oracles.Oracle> {
    return oracles.loadOracle(this.problem, this.oracles, source);
  }

  private async examine(source: string): Promise<{ oracle: oracles.Oracle; data: oracles.OracleData }> {
    const reason = whyUnjudgeable(this.problem);
    if (reason) throw new oracles.OracleFault(reason);
    const oracle = await this.loadOracle(source);
    if (this.examined?.source !== source) this.examined = { source, data: await oracles.examineOracle(oracle) };
    return { oracle, data: this.examined.data };
  }

  private async judgeExample(
    example: Example,
    oracle?: oracles.Oracle,
  ): Promise<Pick<CaseResult, "verdict" | "detail">> {
    const { problem, shape } = this;
    const { args } = example;
    const expected = readAnswer(shape, example.expected);
    const badInput = inputFault(shape, args);
    if (badInput) return { verdict: "unjudged", detail: `The input does not match the signature: ${badInput}.` };
    if (!isAnswer(shape, expected)) {
      return { verdict: "unjudged", detail: `The output ${describeValue(expected)} does not match the signature.` };
    }
    const call = describeCall(problem, args);
    const outcome = await this.solutions.run({ kind: "solution", args });
    if (!outcome.ok) return { verdict: "wrong", detail: `${call} ${outcome.fault}.` };
    const gave = `${call} gave ${describeValue(outcome.value)}`;
    if (sameAnswer(problem, expected, outcome.value)) return { verdict: "right", detail: `${gave}.` };

    const canAsk = oracle && oracles.canValidate(oracle);
    const accepted = canAsk ? await oracles.accepts(oracle, args, outcome.value).catch(unlessOracleFault) : undefined;
    if (accepted) return { verdict: "right", detail: `${gave}, which the oracle accepts.` };
    if (accepted === undefined && shape.severalAnswers && isAnswer(shape, outcome.value)) {
      const detail = `${gave}; the statement shows ${describeValue(expected)}, but allows other answers.`;
      return { verdict: "unjudged", detail };
    }
    return { verdict: "wrong", detail: `${gave}, expected ${describeValue(expected)}.` };
  }
}

function faultOf(error: unknown): string {
  if (error instanceof oracles.OracleFault) return error.message;
  throw error;
}

function unlessOracleFault(error: unknown): undefined {
  if (error instanceof oracles.OracleFault) return undefined;
  throw error;
}
