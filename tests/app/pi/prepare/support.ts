import { RECAP_SECTIONS } from "../../../../orchestrator/modes/prepare/recap.ts";
import { repository } from "../../../support/folders.ts";
import { startPi } from "../../../support/pi.ts";
import { type Reply, scriptedModel, textOf } from "../../../support/scripted-model.ts";

export const PLAN = `## Decisions
Names are trimmed first.

### Step 1 — Trim names
- Files — src/user.ts
- Acceptance Criteria — Spaces go

### Step 2 — Reject empty names
- Dependencies — Step 1`;
export const PROPOSAL: Reply = { text: PLAN, calls: [["propose_completed_plan", {}]] };
export const RECAP = RECAP_SECTIONS.map((section) => `## ${section}\nScripted.`).join("\n");

/** A project, and a scripted model that gives the queued replies and then says "done". */
export async function scene(cwd = repository({ "a.txt": "b\na\n" })) {
  const replies: Reply[] = [];
  const answers: (string | undefined)[] = [];
  const model = await scriptedModel(() => replies.shift() ?? { text: "done" });
  const answer = () => (answers.length > 0 ? { value: answers.shift() } : undefined);
  const lastRequest = () => model.requests.at(-1);
  const context = () =>
    lastRequest()
      .messages.map(({ content }) => textOf(content))
      .join("\n");

  function start(args?: string[]) {
    const pi = startPi({ cwd, env: model.env, args, answer });
    async function play(...script: Reply[]) {
      replies.push(...script);
      return pi.say("go on");
    }
    async function call(name: string, input: object = {}) {
      const { result, isError } = (await play({ calls: [[name, input]] })).find(
        ({ type }) => type === "tool_execution_end",
      );
      return { text: textOf(result.content), details: result.details, isError };
    }
    async function tools() {
      await play();
      return lastRequest().tools.toSorted();
    }
    const status = () => pi.events.findLast(({ statusKey }) => statusKey === "prepare")?.statusText;
    const notice = () => pi.events.findLast(({ method }) => method === "notify")?.message;
    return { ...pi, play, call, tools, status, notice };
  }
  return { cwd, model, replies, answers, lastRequest, context, start };
}
