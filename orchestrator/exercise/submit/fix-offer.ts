// Turns LeetCode's failing case into a `fix` command.
import { join } from "node:path";
import { writeAtomically } from "../../../enforcer/disk.ts";
import { causeOf } from "../../../enforcer/errors.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { commandLine } from "../../../enforcer/text.ts";
import { DEFAULT_LANGUAGE } from "../../../languages/registry.ts";
import type { Verdict } from "../problem/leetcode/verdict.ts";
import { readInput, readReportedCase } from "../session/reported-case.ts";
import type { Solution } from "./solution.ts";

/** `input` and `expected` are as `fix` takes them. Without `expected`, the command has a word to replace. */
export interface FixOffer {
  command: string;
  input: string;
  expected?: string;
}

export interface Place {
  root: string;
  /** The workspace as the user named it, if they did. */
  dir?: string;
}

const LONGEST_ARGUMENT = 300;
const PLACEHOLDER = "ANSWER";

/** A value that is long, or that a terminal would not show as it is, goes into a file. */
function argumentFor(text: string, file: string): string {
  if (text.length <= LONGEST_ARGUMENT && !/^@|\p{C}/u.test(text)) return text;
  writeAtomically(file, text);
  return `@${file}`;
}

function causeOfFailure(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/** The case is read as `fix` will read it, so that no command is offered which it would refuse to read. */
export function offerFix(
  { root, dir }: Place,
  { problem, folder, language, hasOthers }: Solution,
  { status, failing }: Verdict,
  id: string,
): { fix?: FixOffer; notes: string[] } {
  if (status === "accepted" || status === "compile-error") return { notes: [] };
  const without = (why: string): { notes: string[] } => ({ notes: [`There is no case for tdd-pair fix. ${why}`] });
  if (!failing) return without("LeetCode did not give the input.");
  if (!problem) return without(`${folder.dir}/README.md cannot be read as a problem.`);
  const text = failing.input.split(/\r?\n/).join(", ");
  const unreadable = causeOfFailure(() => readInput(problem, text));
  if (unreadable) return without(`LeetCode may have cut it short; the submission's page has more. ${unreadable}`);

  const file = join(stateFolder(root), "submissions", id);
  const input = argumentFor(text, `${file}-input.txt`);
  const given = failing.expected && argumentFor(failing.expected, `${file}-expected.txt`);
  const fault = given && causeOfFailure(() => readReportedCase(problem, { input, expected: given }));
  const expected = fault ? undefined : given;
  const command = commandLine([
    ...["tdd-pair", "fix", folder.dir, "--input", input, "--expected", expected ?? PLACEHOLDER],
    ...(hasOthers || language !== DEFAULT_LANGUAGE ? ["--language", language] : []),
    ...(dir === undefined ? [] : ["--dir", dir]),
  ]);
  const notes = [
    !given && `LeetCode gave no expected output. Put the right one in place of ${PLACEHOLDER}.`,
    fault && `fix would refuse the case as LeetCode gave it. ${fault} Check that, and replace ${PLACEHOLDER}.`,
    status.endsWith("-limit") && "fix reopens the problem only if the case fails on this machine too.",
  ].filter((note) => typeof note === "string");
  return { fix: { command, input, expected }, notes };
}
