// The library's types. They import nothing, so that they check under any compiler settings.

export interface Parameter {
  name: string;
  type: string;
}

export interface Problem {
  /** The public number, or 0 when the source gives none. */
  number: number;
  slug: string;
  title: string;
  difficulty: "easy" | "medium" | "hard";
  /** Markdown, with the examples and constraints. */
  statement: string;
  examples: { args: unknown[]; expected: unknown }[];
  signature:
    | { kind: "function"; name: string; params: Parameter[]; returns: string }
    | {
        kind: "class";
        name: string;
        params: Parameter[];
        methods: { name: string; params: Parameter[]; returns: string }[];
      };
  topics: string[];
  url?: string;
  /** What the user should know of how the text was read. */
  warnings?: string[];
  /** The version of the rules by which the text was read. */
  reader?: number;
}

/** A file's path, a LeetCode URL, slug or number, or a problem that has been read. */
export type ProblemSource = string | Problem;
/** A request or a plan in words, or the path of a Markdown plan. */
export type TaskSource = string | { planFile: string };

export type Role = "driver" | "navigator" | "researcher" | "verifier" | "reviewer" | "coach" | "screener" | "planner";

/** What a gate found. `test` is the id of the test that it is about. */
export interface Finding {
  code: string;
  test?: string;
  data: unknown;
}

/** How far verification went: small inputs only, or the constraints' whole range. */
export type Depth = "small" | "full";

export type Verification =
  /** The counts are of inputs. `gap` says why the depth is not full. */
  | {
      status: "passed";
      depth: Depth;
      gap?: string;
      samples: number;
      fullRange: number;
      largest: number;
      largestMs: number;
    }
  | { status: "wrong"; depth: Depth; args: unknown[]; expected: unknown; actual: unknown }
  /** The solution differs from the oracle's second solution, and the brute force cannot decide. */
  | { status: "unsettled"; depth: Depth; args: unknown[]; expected: unknown; actual: unknown }
  | { status: "slow"; depth: Depth; limitMs: number; detail: string; fastMs?: number }
  | { status: "unusable"; reason: string };

/** A later version may add types and fields. `at` is an ISO time. */
export type SessionEvent = { at: string } & (
  | { type: "started"; title: string; dir: string; branch: string }
  | { type: "notice"; text: string }
  | { type: "turn-started"; role: Role; model: string }
  | { type: "request"; role: Role; tokens: number; cost: number }
  /** A write that a lock refused. */
  | { type: "blocked"; role: Role; path: string }
  | { type: "undone"; paths: string[]; reason: string }
  | { type: "tests"; passed: number; failed: number; skipped: number; isIncomplete?: boolean }
  /** `cause` is one line, and `fault` all that the role is told. */
  | { type: "rejected"; role: Role; findings: Finding[]; cause: string; fault: string }
  | { type: "needs-user"; role: Role; reason: string }
  /** What the user said on resuming. With no `question`, it is a remark. */
  | { type: "answered"; question?: string; text: string }
  /** The plan that a task builds, where the Planner wrote it. */
  | {
      type: "planned";
      plan: { steps: { number: number; title: string; files: string[]; acceptanceCriteria: string[] }[] };
    }
  | { type: "researched"; question: string; findings: string }
  /** A test of the Driver's list that did not pass its gate. */
  | { type: "test-dropped"; name: string; findings: Finding[]; cause: string }
  | { type: "red"; confirming: boolean; test: { file: string; name: string }; evidence: string }
  | { type: "green"; approach: string }
  | { type: "refactored"; kept: boolean; reason: string }
  | { type: "disputed"; reason: string }
  | { type: "ruled"; withdrawn: boolean; reason: string }
  | { type: "committed"; commit: string; subject: string; patch?: string }
  | { type: "done-refused"; findings: Finding[]; unmet: string[] }
  | { type: "verification"; result: Verification }
  | { type: "no-oracle"; reason: string }
  /** Words for the learner. */
  | { type: "said"; by: "coach" | "orchestrator"; text: string; isMarkdown?: boolean }
  /** Markdown, after the learner has given up. */
  | { type: "worked-solution"; text: string }
  | { type: "closed"; reason: string }
  | { type: "stopped"; reason: string; limit?: string }
  | { type: "abandoned"; keptOn?: string; point?: string; notes: string[] }
  | { type: "solved"; pullRequest?: string; notes?: string[] }
  | { type: BookkeepingEvent }
);

/** Events whose other fields are the journal's own, and may change. */
export type BookkeepingEvent =
  | ("resumed" | "prepared" | "turn-ended" | "turn-abandoned" | "done-requested" | "done")
  | ("oracle" | "oracle-doubted" | "wrap-up-started" | "linted" | "fix-proposed" | "fix-judged" | "code-checked")
  | ("objected" | "objection-ruled" | "case-due" | "case-started" | "case-dropped" | "suspected" | "suspicion-settled")
  | ("tests-listed" | "test-entered" | "edit-undone" | "conventions" | "plan-drafted" | "rules-detected")
  | ("reviewed" | "mutated" | "cases-committed" | "growth-measured")
  | ("written-up" | "post-mortem-saved" | "final-commit" | "surveyed" | "baseline" | "red-run" | "edited" | "covered")
  | ("criterion-met" | "commit-refused" | "flaky" | "review-passed" | "checkout-untested")
  | (
      | "heard"
      | "handled"
      | "eased"
      | "challenge-passed-on"
      | "value-questioned"
      | "suite-agreed"
      | "test-owned"
      | "todos"
    )
  | ("checkpoint" | "hint" | "attempt" | "feedback" | "coach-handoff" | "closing" | "explained" | "debrief")
  | ("understood" | "tests-waiting" | "tests-reviewed" | "adding-test" | "ahead" | "gave-up" | "followed-up");

/** Where the session stands after an event. */
export interface SessionState {
  readonly mode: "solve" | "coach" | "practice" | "task";
  readonly status: "running" | "stopped" | "solved";
  readonly stage: "red" | "green" | "dispute" | "refactor" | "commit" | "done" | "wrap-up";
  /** The committed ones. */
  readonly cycles: readonly { number: number; confirming: boolean; test: { file: string; name: string } }[];
  readonly usage: Readonly<{ requests: number; tokens: number; cost: number }>;
}

export interface SessionOptions {
  /** The workspace. By default, the current folder. */
  dir?: string;
  /** Any model that pi knows, as `provider/id` or `provider/id:level`. By default the one in the settings, or else pi's own. */
  model?: string;
  /** A local model: true for the default one, or else a .gguf path or a Hugging Face name. */
  local?: boolean | string;
  /** For a problem: `typescript`, `python`, `java` or `cpp`. By default that of its unfinished session, or of the settings. */
  language?: string;
  /** A settings file in place of `.pi/tdd-pair.yaml`. */
  settings?: string;
  pullRequest?: boolean;
  /** Stops the session cleanly, so that it can be resumed. */
  signal?: AbortSignal;
  onEvent?: (event: SessionEvent, state: SessionState) => void;
  /** A local model's download and start, and a test framework's first download or build. */
  onProgress?: (text: string) => void;
}

export interface Learner {
  /** Shows what is expected, and gives the learner's next line. `undefined` pauses the session. */
  ask(prompt: string, signal: AbortSignal): Promise<string | undefined>;
}

/** What `--json` prints. */
export interface Summary {
  status: "solved" | "stopped";
  verified: boolean;
  /** The verification's counts, or why there was none. */
  verification: string;
  /** Where it is verified. */
  depth?: Depth;
  title: string;
  dir: string;
  branch: string;
  cycles: { red: number; confirming: number; other?: number };
  blockedWrites: number;
  requests: number;
  tokens: number;
  costUsd: number;
  pullRequest?: string;
  /** What the wrap-up left undone. */
  notes?: string[];
  /** Why the session stopped, and the name of the limit if it reached one. */
  reason?: string;
  limit?: string;
  /** What a blocked role asks. `resume({ say })` answers it. */
  question?: string;
  /** The learner has left for now. */
  paused?: boolean;
  /** It cannot be resumed. */
  abandoned?: boolean;
  /** It has ended unsolved, as when a learner gives up. */
  closed?: boolean;
  /** For a task. */
  criteria?: {
    step: number;
    kind: "add" | "change" | "refactor" | "remove" | "chore";
    criterion: string;
    met: boolean;
    tests: string[];
    /** The last of `commits`. */
    commit?: string;
    commits: string[];
    confirming?: boolean;
  }[];
  /** The earlier tests that were altered, unskipped or deleted. */
  changedTests?: string[];
  /** The faults that the Reviewer showed with a test, and what it said at the end. */
  fixes?: { tests: string[]; commit: string }[];
  review?: string;
  dismissedFindings?: string[];
  flakyTests?: string[];
  olderFailures?: string[];
  weakerGate?: string;
}

export interface AbandonOptions {
  dir?: string;
  /** A title, slug or number. By default, the latest unfinished session. */
  problem?: string;
  signal?: AbortSignal;
}

export interface Abandoned {
  status: "abandoned";
  title: string;
  /** The branch that now holds the session's commits. */
  keptOn?: string;
  /** The recovery point that holds its uncommitted files. */
  point?: string;
  notes: string[];
}

export interface ReadOptions {
  /** The folder that a relative path is read from. */
  cwd?: string;
  signal?: AbortSignal;
}

export interface CheckOptions {
  /** The oracle's file. By default, `{name}.oracle.ts` beside the solution. */
  oracle?: string;
  signal?: AbortSignal;
}

export interface CheckResult {
  status: "right" | "wrong" | "slow" | "unjudged";
  verified: boolean;
  examples: { args: unknown[]; expected: unknown; verdict: "right" | "wrong" | "unjudged"; detail: string }[];
  /** Why LeetCode would not compile it. */
  typeErrors?: string[];
  verification?: Verification;
}

/** What `check --all --json` prints. */
export interface WorkspaceResult {
  /** `right` when every solution holds. */
  status: "right" | "wrong";
  /** One holds when it is right, and verified as deeply as its post-mortem says. */
  solutions: (CheckResult & { file: string; holds: boolean; reason?: string })[];
  skipped: { dir: string; reason: string }[];
}

/** Each is written as a statement's example is, or is `@` and the path of a file that holds it. */
export interface FailingCase {
  input: string;
  expected: string;
}

export interface SubmitOptions {
  dir?: string;
  /** Which solution, where the problem has several. */
  language?: string;
  signal?: AbortSignal;
  /** A wait for LeetCode's pace, and the submission's address. */
  onProgress?: (text: string) => void;
}

export interface SubmissionText {
  /** The solution, relative to the workspace. */
  file: string;
  language: string;
  /** As LeetCode takes it. */
  code: string;
}

/** What `submit --json` prints. */
export interface Submission {
  /** With `unjudged`, LeetCode has the code, and `reason` says why no verdict came. */
  status:
    | ("accepted" | "wrong-answer" | "runtime-error" | "compile-error")
    | ("time-limit" | "memory-limit" | "output-limit" | "unjudged");
  reason?: string;
  id: string;
  url: string;
  dir: string;
  file: string;
  language: string;
  /** Counts of LeetCode's test cases. */
  passed?: number;
  total?: number;
  runtime?: string;
  runtimePercentile?: number;
  memory?: string;
  memoryPercentile?: number;
  /** The compiler's or the runtime's message. */
  error?: string;
  /** As LeetCode gave it, with one argument on each line of `input`. */
  failing?: { input: string; expected?: string; actual?: string };
  /** That case as `fix` takes it. Without `expected`, the command has the word ANSWER to replace. */
  fix?: { command: string; input: string; expected?: string };
  /** The files that hold the verdict. */
  recordedIn: string[];
  commit?: string;
  notes: string[];
}

/** A fault in the input or the configuration. Its message gives the cause, and ends with `hint`, the next step. */
export class UserError extends Error {
  constructor(cause: string, hint: string);
  readonly hint: string;
}

/** Has the pair solve a problem, or goes on with its unfinished session. */
export function solve(problem: ProblemSource, options?: SessionOptions): Promise<Summary>;
/** Reopens a solved problem, named by its folder, slug or number, with a case on which its solution fails. */
export function fix(problem: string, failing: FailingCase, options?: SessionOptions): Promise<Summary>;
/** Coaches a learner through a problem. What they should read comes as `said` events and as prompts to `ask`. */
export function coach(
  problem: ProblemSource,
  options: SessionOptions & { learner: Learner; interview?: boolean },
): Promise<Summary>;
/** A learner's session with no model: tests, `run`, a clock, and the problem's own oracle and hints if it has any. */
export function practice(problem: ProblemSource, options: SessionOptions & { learner: Learner }): Promise<Summary>;
/** Builds a request or a plan test-first in the repository at `dir`. */
export function task(work: TaskSource, options?: SessionOptions): Promise<Summary>;
/** Continues the workspace's latest unfinished session. A coach or practice session needs its learner. `say` answers its question. */
export function resume(options?: SessionOptions & { learner?: Learner; say?: string }): Promise<Summary>;
/** Ends an unfinished session, keeping its work, so that its problem or task can start afresh. */
export function abandon(options?: AbandonOptions): Promise<Abandoned>;
/** Judges a solution file, with no model. */
export function check(problem: ProblemSource, solutionFile: string, options?: CheckOptions): Promise<CheckResult>;
/** Judges every solution in the workspace again, with no model. */
export function checkAll(options?: { dir?: string; signal?: AbortSignal }): Promise<WorkspaceResult>;
/** Sends a solution to LeetCode with the cookie in the environment, and records the verdict. It names a problem as `fix` does. */
export function submit(problem: string, options?: SubmitOptions): Promise<Submission>;
/** The code that `submit` would send. It needs no cookie and no network. */
export function submissionText(problem: string, options?: SubmitOptions): Promise<SubmissionText>;
export function readProblem(source: ProblemSource, options?: ReadOptions): Promise<Problem>;
