// The two ways through a gate that only the user can allow.
import { UserError } from "../errors.ts";
import { type Phase, phaseLock } from "../rules/rules.ts";
import type { TestCase } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";
import { partOf } from "../snapshots/tree.ts";
import { listed, plural } from "../text.ts";
import { paragraphs } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";
import type { TestTexts } from "./test-texts.ts";
import { isInOtherWorktree } from "./worktrees.ts";

const MOST_NAMED = 20;

export type Confirm = (title: string, message: string) => Promise<boolean>;

interface Passage {
  retired: TestCase[];
  /** The files before the test run and after it, since a background job may write at any time. */
  texts: TestTexts[];
  to: Phase;
}

interface Question {
  title: string;
  /** What happened to the tests. */
  fact: string;
  names: string[];
  /** What the agent can do without consent. */
  advice(): string;
}

function aboutRetired(retired: TestCase[]): Question {
  return {
    title: `Retire ${plural(retired.length, "test")}?`,
    fact: "Deleted or skipped",
    names: retired.map(testId),
    advice: () => "Bring these tests back. If they are locked, call previous_tdd_phase first.",
  };
}

async function aboutRewritten(project: Project, enforced: Enforced, texts: TestTexts[]): Promise<Question> {
  const isTestFile = phaseLock(enforced.rules, "green");
  const isGenerated = project.isGenerated(enforced);
  const counts = (path: string): boolean => !isGenerated(path) && !isInOtherWorktree(project.root, path);
  const found = enforced.visit.phase === "green" ? texts.map((one) => one.rewritten(isTestFile, counts)) : [];
  const rewritten = (await Promise.all(found)).flat();
  const paths = rewritten.map(({ path }) => path);
  return {
    title: "Accept GREEN with changed tests?",
    fact: "Changed since RED",
    names: [...new Set(rewritten.map(({ name }) => name))],
    advice() {
      const point = texts[0]?.store.preserve(partOf(texts[0].start, paths), "the tests as they were in RED");
      return `Call previous_tdd_phase to see them fail again${point ? `, or ask the user to type /tdd:recover ${point}, which brings back their text from RED` : ""}.`;
    },
  };
}

/** Throws unless the user agrees. Returns what they agreed to, for the agent. */
export async function obtainConsent(
  project: Project,
  enforced: Enforced,
  { retired, texts, to }: Passage,
  confirm: Confirm | undefined,
): Promise<string> {
  const questions = [await aboutRewritten(project, enforced, texts), aboutRetired(retired)];
  const agreed: string[] = [];
  for (const { title, fact, names, advice } of questions.filter(({ names }) => names.length > 0)) {
    const list = `${fact}:\n${listed(names, "\n", MOST_NAMED)}`;
    if (!(await confirm?.(title, list))) {
      const answer = confirm ? "The user did not agree." : "That needs the user's consent, and no dialog can be shown.";
      throw new UserError(
        `Still in ${enforced.visit.phase.toUpperCase()}.`,
        paragraphs(list, `${answer} ${advice()} To accept this, the user can type /tdd:${to}.`),
      );
    }
    agreed.push(`${fact}, with the user's consent: ${listed(names)}.`);
  }
  return paragraphs(...agreed);
}
