// From a learner's save to the result in a practice session, against the framework's own command in that workspace.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { practice } from "../api/sessions.ts";
import { LAYOUTS } from "../languages/registry.ts";
import { SAMPLE as CPP } from "../tests/languages/cpp/sample.ts";
import { SAMPLE as JAVA } from "../tests/languages/java/sample.ts";
import { SAMPLE as PYTHON } from "../tests/languages/python/sample.ts";
import { folder, repository } from "../tests/support/folders.ts";
import { DIR, STATEMENT } from "../tests/support/gaps.ts";
import { median, millisecondsOf } from "./measure.ts";

const SAVES = 5;
/** A person takes longer than this between two saves. */
const PAUSE_MS = 2500;
const LANGUAGES = {
  python: { solution: PYTHON.solution, byHand: ["python3", "-m", "pytest", DIR] },
  java: { solution: JAVA.solution, byHand: ["mvn", "-q", "-f", "support/java", "test", `-Dproblem=${DIR}`] },
  cpp: { solution: CPP.solution, byHand: ["make", "-f", "support/cpp/Makefile", `DIR=${DIR}`] },
};

/** Medians. Each save has other code, and passes, so the examples run after the tests. */
export async function saveTimes(language: keyof typeof LANGUAGES): Promise<{ ownMs: number; coldMs: number }> {
  const {
    solution,
    byHand: [program = "", ...args],
  } = LANGUAGES[language];
  const root = repository({ ".pi/tdd-pair.yaml": "runOnSave: true" });
  const file = join(root, DIR, LAYOUTS[language]("widest-gap").implementation);
  const [own, cold]: [number[], number[]] = [[], []];
  let onNote = (_: string): void => {};
  async function save(nth: number): Promise<void> {
    const shown = new Promise<string>((resolve) => (onNote = resolve));
    writeFileSync(file, solution.replace(/\bwidest\b/g, `widest${nth}`));
    const result = await shown;
    if (!result.includes("hand it in")) throw new Error(result);
  }
  async function ask(): Promise<undefined> {
    for (let nth = 0; nth < SAVES; nth++) {
      await sleep(PAUSE_MS);
      own.push(await millisecondsOf(() => save(nth)));
    }
  }
  await practice(join(folder({ "gap.md": STATEMENT }), "gap.md"), {
    dir: root,
    language,
    learner: { ask },
    onEvent: (event) => event.type === "said" && onNote(event.text),
  });
  // The first run fetches Maven's plug-ins, or compiles the support files.
  await execa(program, args, { cwd: root });
  for (let nth = 0; nth < SAVES; nth++) {
    writeFileSync(file, `${readFileSync(file, "utf8")}\n`);
    cold.push(await millisecondsOf(() => execa(program, args, { cwd: root })));
  }
  return { ownMs: median(own), coldMs: median(cold) };
}
