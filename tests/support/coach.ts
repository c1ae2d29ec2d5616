// A scripted Coach and Driver for the Widest Gap problem, and a learner who types and saves on cue.

import { coach, resume } from "../../api/sessions.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import { writeFiles } from "./folders.ts";
import { handoff, red, STATEMENT, suite, TESTS, test, write } from "./gaps.ts";
import { type Move, pair, type Script } from "./pair.ts";
import type { Reply } from "./scripted-model.ts";

const CATEGORIES = ["Problem Solving", "Coding", "Verification", "Communication", "Complexity Analysis"];
export const RIGHT = "One pass; I keep the widest gap so far, and it always covers the posts seen.";

function debrief() {
  const scored = CATEGORIES.flatMap((name) => [
    [name, "4"],
    [`${name} strengths`, "I observed steady work."],
    [`${name} improvement`, "Say more aloud."],
    [`${name} evidence`, 'The learner said "I keep the widest gap so far". They wrote `invented(code)` as well.'],
  ]);
  const prose = [
    "Overview",
    "Key insight",
    "Related problems",
    "Summary",
    "Strengths to build on",
    "Areas for growth",
    "Next steps",
  ];
  const verdict = {
    Pattern: "Linear scan",
    Recommendation: "Recommend",
    "Hiring decision": "Hire",
    "Move forward": "Yes",
    Confidence: "High",
  };
  return handoff({
    ...Object.fromEntries([...scored, ...prose.map((name) => [name, "I observed a calm session."])]),
    ...verdict,
  });
}

/** What the Coach takes these lines for. Any other is an answer, or a question if it ends like one. */
const INTENTS = {
  "me rindo": { Intent: "give-up" },
  "no sé": { Intent: "hint" },
  "the first": { Intent: "hint", TODO: "1" },
  "run my code": { Intent: "run", Arguments: "none" },
  "try it on 3 and 9": { Intent: "run", Arguments: "`[3, 9]`" },
};

function understood(line: string, task: string): Reply {
  if (INTENTS[line]) return { text: handoff(INTENTS[line]) };
  if (line.endsWith("?"))
    return { text: `It is how much memory you use.\n\n${handoff({ Intent: "question", Verdict: "wrong" })}` };
  if (task.includes("`assertion`"))
    return { text: handoff({ Intent: line.startsWith("expect") ? "assertion" : "answer" }) };
  if (!task.includes("`Verdict`")) return { text: `Go on.\n\n${handoff({ Intent: "remark" })}` };
  const Verdict = line.includes("widest") ? "right" : "wrong";
  const miss = task.includes("give a mini-lesson")
    ? "This is a sliding window of two."
    : "What do you need to remember?";
  return {
    text: `${Verdict === "right" ? "That holds at each post." : miss}\n\n${handoff({ Intent: "answer", Verdict })}`,
  };
}

export function coachReply({ role, prompt }: Pick<Move, "role" | "prompt">): Reply | undefined {
  if (role === "Screener") return { text: handoff({ Verdict: "show" }) };
  const task = prompt.slice(prompt.lastIndexOf("# Your turn"));
  if (role === "Driver" && task.includes("Review them"))
    return { calls: [["handoff", { next: "continue", summary: "The names could say more." }]] };
  if (role === "Driver") {
    const [, posts, gap] = /(\[.*?\])\D+(\d+)/.exec(task.slice(task.search(/think it wrong:|Verification says/))) ?? [];
    if (!posts) return { text: red() };
    const shown = /```ts\n(import \{ describe[\s\S]*?)```/.exec(prompt)[1];
    const earlier = shown.match(/^ {2}it\([\s\S]*?^ {2}\}\);\n/gm) ?? [];
    return {
      text: red(),
      calls: [write(TESTS, suite(...earlier, test([`gap of ${posts}`, JSON.parse(posts), Number(gap)])))],
    };
  }
  if (role !== "Coach") return undefined;
  const line = /any language:\n(.*)/.exec(task)?.[1];
  if (line) return understood(line, task);
  if (task.includes("Ask one follow-up")) return { text: "What if the posts came unsorted?" };
  if (task.includes("Give 1 to 3 TODOs"))
    return { text: "TODO: The new input gets its answer.\nTODO: Earlier inputs keep theirs." };
  if (task.includes("Write the debrief")) return { text: debrief() };
  if (task.includes("asks for feedback")) {
    return {
      text: `A clear start.\n\n${handoff({ ...Object.fromEntries(CATEGORIES.map((name) => [name, "3 — `widestGap` reads well."])), "Improvement target": "Longer roads." })}`,
    };
  }
  if (task.includes("Level 3:")) return { text: "set widest to the larger of widest and this gap" };
  if (task.includes("Level 2:")) return { text: "A sliding window of two posts fits here." };
  if (task.includes("All tests pass")) return { text: "That is tidy. Here is a second sentence." };
  return { text: `Which posts are neighbours?\n\n${handoff({ "Broken TODO": "2" })}` };
}

/** A line to type, or files to save before the next line. */
export type Action = string | Record<string, string | ((current: string) => string)>;

export async function coached(script: Script = () => undefined, options = {}) {
  const session = await pair(async (move) => (await script(move)) ?? coachReply(move), options);
  const asked: string[] = [];

  function learner(actions: Action[]) {
    const queue = [...actions];
    return {
      async ask(prompt: string) {
        asked.push(prompt);
        for (let action = queue.shift(); action !== undefined; action = queue.shift()) {
          if (typeof action === "string") return action;
          for (const [path, change] of Object.entries(action)) {
            writeFiles(session.root, { [path]: typeof change === "string" ? change : change(session.read(path)) });
          }
        }
        return undefined;
      },
    };
  }

  return {
    ...session,
    asked,
    interview: async (...actions: Action[]) =>
      coach(parseProblem(STATEMENT), {
        ...(await session.sessionOptions()),
        learner: learner(actions),
        interview: true,
      }),
    coach: async (...actions: Action[]) =>
      coach(parseProblem(STATEMENT), { ...(await session.sessionOptions()), learner: learner(actions) }),
    resume: async (...actions: Action[]) => resume({ ...(await session.sessionOptions()), learner: learner(actions) }),
    said: () =>
      session
        .eventsOf("said")
        .map(({ text }) => text)
        .join("\n"),
  };
}

export function addTest(text: string): Action {
  return { [TESTS]: (current) => current.replace(/\}\);\n$/, () => `\n${text}});\n`) };
}
