import { createInterface } from "node:readline/promises";
import { submissionText, submit } from "../../../api/submit.ts";
import { line } from "../../view/line.ts";
import { describeSubmission } from "../../view/submission.ts";
import { EXIT, type SubmitFlags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

/** Ctrl-C and Ctrl-D mean no. */
async function wantsFix({ stream }: Terminal): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: stream });
  prompt.setPrompt("Run that now, with your model? [y/N] ");
  prompt.prompt();
  try {
    for await (const answer of prompt) return /^y(es)?$/i.test(answer.trim());
    stream.write("\n");
    return false;
  } finally {
    prompt.close();
  }
}

async function printCommand(problem: string, flags: SubmitFlags): Promise<number> {
  const text = await submissionText(problem, flags);
  if (flags.json) console.log(JSON.stringify(text));
  else process.stdout.write(process.stdout.isTTY ? line("plain", text.code).text : text.code);
  return EXIT.ok;
}

export async function submitCommand(problem: string, flags: SubmitFlags): Promise<number> {
  if (flags.print) return printCommand(problem, flags);
  const terminal = new Terminal(flags.json);
  const onProgress = (text: string): void => terminal.print(line("quiet", text));
  const submission = await interruptible((signal) => submit(problem, { ...flags, signal, onProgress }));
  terminal.print(...describeSubmission(submission));
  if (flags.json) console.log(JSON.stringify(submission));
  const { status, dir, language, fix } = submission;
  const canAsk = !flags.json && process.stdin.isTTY && terminal.stream.isTTY;
  if (fix?.expected !== undefined && canAsk && (await wantsFix(terminal))) {
    const fixFlags = { dir: flags.dir, language, input: fix.input, expected: fix.expected };
    return (await import("./solve.ts")).fixCommand(dir, fixFlags);
  }
  return status === "accepted" ? EXIT.ok : EXIT.notSolved;
}
