import { readFileSync } from "node:fs";
import { Command, CommanderError, Option } from "commander";
import { LEARNER_MODES, messageOf, UserError } from "../../api/basics.ts";
import {
  type CheckFlags,
  type EvaluateFlags,
  EXIT,
  type FixFlags,
  type SessionFlags,
  type SolveFlags,
  type SubmitFlags,
  type WorkspaceFlags,
} from "./flags.ts";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as {
  version: string;
};

const program = new Command("tdd-pair")
  .description("Test-driven pair programming between models. Models propose, code decides.")
  .version(version)
  .showHelpAfterError("See tdd-pair --help.")
  .exitOverride();

const OFFLINE_COMMANDS = ["init", "abandon", "status", "progress", "report", "recover", "demo"];
program.hook("preAction", async (_program, command) => {
  if (!OFFLINE_COMMANDS.includes(command.name())) await (await import("../../api/proxy.ts")).useProxy();
});

function workspaceCommand(usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--dir <folder>", "the workspace (default: the current folder)")
    .option("--json", "print the result as a last line of JSON");
}

function sessionCommand(usage: string, description: string): Command {
  return workspaceCommand(usage, description)
    .addOption(
      new Option("--model <provider/id>", "any model that pi knows (default: pi's own)").conflicts([
        "local",
        "localModel",
      ]),
    )
    .option("--local", "run a small open model on this machine with llama.cpp")
    .option("--local-model <model>", "like --local, with this .gguf file or Hugging Face name")
    .option("--local-fallback", "use --local only when pi has no model")
    .option("--pr", "when solved, push the branch and open a pull request with gh")
    .option("--settings <file>", "a settings file (default: .pi/tdd-pair.yaml)");
}

const INTERVIEW = [
  "--interview",
  "a mock interview: a clock, your plan first, no TODOs, and hints only on request",
] as const;
const LANGUAGE = [
  "--language <language>",
  "typescript, python, java or cpp (default: the setting, or else typescript)",
] as const;
const YES = ["-y, --yes", "accept the Planner's criteria without asking"] as const;

// Each command is imported when it is called, since loading pi takes about a second.
sessionCommand("solve [problem...]", "solve problems test-first: files, LeetCode URLs, slugs or numbers, daily, or -")
  .addOption(
    new Option("--mode <mode>", "coach and practice are the same as those commands").choices([
      "solve",
      "auto",
      ...LEARNER_MODES,
    ]),
  )
  .option(...LANGUAGE)
  .option("--list <file>", "a file that names one problem a line, or the URL of a LeetCode study plan")
  .option("--jobs <n>", "how many problems to solve at once (default: 1)")
  .option("--shard <i/n>", "solve only every nth problem, starting with the ith")
  .addOption(
    new Option("--difficulty <level>", "with no problem named, offer these").choices(["easy", "medium", "hard"]),
  )
  .option("--topic <topic>", "with no problem named, offer these")
  .action(async (problems: string[], flags: SolveFlags) => {
    process.exitCode = await (await import("./commands/solve.ts")).solveCommand(problems, flags);
  });
sessionCommand("coach [problem]", "write the code yourself, with a Coach that cannot do it for you")
  .option(...LANGUAGE)
  .option(...INTERVIEW)
  .addOption(
    new Option("--difficulty <level>", "with no problem named, offer these").choices(["easy", "medium", "hard"]),
  )
  .option("--topic <topic>", "with no problem named, offer these")
  .action(async (problem: string | undefined, flags: SolveFlags) => {
    process.exitCode = await (await import("./commands/solve.ts")).solveCommand(problem ? [problem] : [], {
      ...flags,
      mode: "coach",
    });
  });
workspaceCommand("practice [problem]", "solve a problem yourself, with tests and a clock; needs no model")
  .option(...LANGUAGE)
  .option("--settings <file>", "a settings file (default: .pi/tdd-pair.yaml)")
  .action(async (problem: string | undefined, flags: SolveFlags) => {
    process.exitCode = await (await import("./commands/solve.ts")).solveCommand(problem ? [problem] : [], {
      ...flags,
      mode: "practice",
    });
  });
sessionCommand("fix <problem>", "reopen a solved problem with an input on which its solution fails")
  .requiredOption("--input <arguments>", "as in an example, such as 'nums = [1,2], k = 3', or @file")
  .requiredOption("--expected <answer>", "the right answer, or @file")
  .option("--language <language>", "which solution, where the problem has several")
  .action(async (problem: string, flags: FixFlags) => {
    process.exitCode = await (await import("./commands/solve.ts")).fixCommand(problem, flags);
  });
workspaceCommand(
  "submit <problem>",
  "send a solution to LeetCode, with the cookie in LEETCODE_SESSION and LEETCODE_CSRFTOKEN",
)
  .option("--language <language>", "which solution, where the problem has several")
  .option("--print", "only print the code to paste; needs no cookie and no network")
  .action(async (problem: string, flags: SubmitFlags) => {
    process.exitCode = await (await import("./commands/submit.ts")).submitCommand(problem, flags);
  });
sessionCommand("task [request...]", "build a request or a plan test-first in your own repository")
  .option("--plan <file>", "a plan, as Markdown or plain text")
  .option(...YES)
  .action(async (words: string[], flags: SessionFlags & { plan?: string }) => {
    process.exitCode = await (await import("./commands/task.ts")).taskCommand(words, flags);
  });
sessionCommand("resume", "continue the workspace's unfinished session")
  .option("--say <text>", "answer a blocked role's question, or tell the roles something")
  .addOption(new Option("--language <language>", "must be the session's own").hideHelp())
  .option(...YES)
  .action(async (flags: SessionFlags & { say?: string }) => {
    process.exitCode = await (await import("./commands/solve.ts")).resumeCommand(flags);
  });
workspaceCommand("init", "save the rules that are detected for this project as .pi/tdd/rules.json")
  .option("--force", "replace rules that are there, keeping a copy")
  .action(async (flags: WorkspaceFlags & { force?: boolean }) => {
    process.exitCode = (await import("./commands/init.ts")).initCommand(flags);
  });
workspaceCommand("doctor", "check the model, the tests, the rules, confinement and toolchains")
  .option("--model <provider/id>", "the model to check (default: the one that a session would use)")
  .option("--settings <file>", "a settings file (default: .pi/tdd-pair.yaml)")
  .action(async (flags: SessionFlags) => {
    process.exitCode = await (await import("./commands/doctor.ts")).doctorCommand(flags);
  });
workspaceCommand(
  "abandon [problem]",
  "end the unfinished session, keeping its work, so that it can start afresh",
).action(async (problem: string | undefined, flags: WorkspaceFlags) => {
  process.exitCode = await (await import("./commands/abandon.ts")).abandonCommand(problem, flags);
});
sessionCommand("evaluate <tasks.jsonl>", "compare one direct request with the pair, on tasks with hidden tests")
  .option("--minutes <n>", "start no task after this time", "60")
  .action(async (file: string, flags: EvaluateFlags) => {
    process.exitCode = await (await import("./commands/evaluate.ts")).evaluateCommand(file, flags);
  });
workspaceCommand("status", "show the workspace's session").action(async (flags: WorkspaceFlags) => {
  process.exitCode = await (await import("./commands/status.ts")).status(flags);
});
program
  .command("progress")
  .description("show your scores, weak patterns and due reviews, from all your coach and practice sessions")
  .option("--json", "print the result as a last line of JSON")
  .option("--html [file]", "write a page with charts (default: tdd-pair-progress.html)")
  .option("--force", "with --html, overwrite a file that is not an earlier report")
  .action(async (flags: WorkspaceFlags & { html?: string | true; force?: boolean }) => {
    process.exitCode = await (await import("./commands/progress.ts")).progress(flags);
  });
sessionCommand("review [slug]", "do a problem again from a clean stub, in its workspace (default: the most overdue)")
  .addOption(new Option("--mode <mode>", "default: that of your last session on it").choices(LEARNER_MODES))
  .option("--language <language>", "default: that of your last session on it")
  .option(...INTERVIEW)
  .action(async (slug: string | undefined, flags: SolveFlags) => {
    process.exitCode = await (await import("./commands/next.ts")).review(slug, flags);
  });
sessionCommand("next", "offer what to work on now: a paused session, a due review or a new problem")
  .addOption(new Option("--mode <mode>", "offer only this mode").choices(LEARNER_MODES))
  .option("--language <language>", "default: the setting, or else that of your last session")
  .option(...INTERVIEW)
  .action(async (flags: SolveFlags) => {
    process.exitCode = await (await import("./commands/next.ts")).next(flags);
  });
workspaceCommand("report [problem]", "write a page that plays a session back (default: the latest)")
  .option("--out <file>", "where to write it (default: tdd-pair-report.html)")
  .option("--force", "overwrite a file that is not an earlier report")
  .action(async (problem: string | undefined, flags: WorkspaceFlags & { out?: string; force?: boolean }) => {
    process.exitCode = await (await import("./commands/report.ts")).report(problem, flags);
  });
workspaceCommand("recover [id]", "list what rollbacks have removed, or restore it").action(
  async (id: string | undefined, flags: WorkspaceFlags) => {
    process.exitCode = await (await import("./commands/recover.ts")).recover(id, flags);
  },
);
program
  .command("show <problem...>")
  .description("print how problems are read, a line each; needs no model")
  .option("--json", "print each problem whole, as a line of JSON")
  .action(async (problems: string[], flags: WorkspaceFlags) => {
    process.exitCode = await (await import("./commands/show.ts")).show(problems, flags);
  });
program
  .command("check [problem] [solution]")
  .description("judge a solution file, also one pasted from LeetCode; needs no model")
  .addOption(new Option("--all", "judge every solution in the workspace again").conflicts("oracle"))
  .option("--dir <folder>", "with --all, the workspace (default: the current folder)")
  .option("--oracle <file>", "verify against this oracle (default: {name}.oracle.ts beside the solution)")
  .option("--json", "print the result as a last line of JSON")
  .action(async (problem: string | undefined, solution: string | undefined, flags: CheckFlags) => {
    process.exitCode = await (await import("./commands/check.ts")).checkCommand(problem, solution, flags);
  });
program
  .command("demo")
  .description("watch the real loop, locks and tests with a scripted model, in a temporary folder")
  .option("--json", "print the result as a last line of JSON")
  .action(async (flags: WorkspaceFlags) => {
    process.exitCode = await (await import("./commands/demo.ts")).demo(flags);
  });

async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (process.argv.includes("--local-fallback")) {
    // The checkout's launcher fetches llama.cpp on this code, and tries again.
    const { LlamaMissing } = await import("../../api/sessions.ts");
    if (error instanceof LlamaMissing) {
      console.error(error.message);
      return EXIT.needsLlama;
    }
  }
  const interrupted = error instanceof Error && error.name === "AbortError";
  const message = interrupted ? "Stopped by you." : messageOf(error);
  const isAdvice = error instanceof UserError && process.stderr.isTTY;
  console.error(isAdvice ? (await import("./typeset.ts")).wrap(message, process.stderr) : message);
  return error instanceof UserError ? EXIT.usage : EXIT.notSolved;
}

// A reader that goes away, as `head` does, must not end a session half-way.
process.stdout.on("error", () => {});
await program.parseAsync().catch(async (error: unknown) => {
  process.exitCode = await report(error);
});
// The user's pi extensions may have left timers running.
process.stdout.write("", () => process.exit());
