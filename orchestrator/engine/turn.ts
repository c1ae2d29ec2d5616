import { type Card, loadCard, type Role, titleOf } from "../../roles/card.ts";
import { modelName } from "../../roles/models.ts";
import { questionIn } from "../../roles/replies/blocks.ts";
import { hasHandoff } from "../../roles/replies/fields.ts";
import { runSubagent } from "../../roles/subagent.ts";
import { type AsksShortly, shortTurn } from "../../roles/tool-less/style.ts";
import { fencedBlocks } from "../../templates/fence.ts";
import { render } from "../../templates/render.ts";
import type { EventOf } from "./events.ts";
import { checkBudget, Stop } from "./limits.ts";
import type { Scope, Session, Setting } from "./session.ts";
import { pinSnapshot, rollBack } from "./tree.ts";
import { openDesk, type TurnDesk } from "./turn-access.ts";

export type Turn = EventOf<"turn-ended">;

export interface TurnRequest {
  role: Role;
  instruction: string;
  /** Whether the role's writes go to the disk. Otherwise they come back as drafts. */
  onDisk?: boolean;
}

const PAIR: Role[] = ["driver", "navigator"];

function cardOf(session: Session, role: Role): Card {
  return loadCard(role, session.settings.roles[role]);
}

function checkRetries({ journal, settings }: Session, role: Role): void {
  const rejections = journal.state.rejections[role] ?? [];
  if (rejections.length <= settings.limits.retries) return;
  const cause = `The limit "retries" is reached: the ${titleOf(role)} was rejected ${rejections.length} times running.`;
  throw new Stop(`${cause} Last: ${rejections.at(-1)?.fault.split("\n")[0]}`, "retries");
}

async function promptFor(
  session: Session,
  setting: Setting,
  request: TurnRequest,
  fenceFile?: string,
): Promise<string> {
  const { state } = session.journal;
  const inPair = PAIR.includes(request.role);
  return render("prompts/turn", {
    brief: await setting.brief(request.role),
    handoff: inPair && state.handoff,
    findings: inPair && state.findings,
    message: inPair && state.message,
    rejection: state.rejections[request.role]?.at(-1) ?? false,
    instruction: request.instruction,
    fenceFile,
    inPair,
  });
}

/** A role that wrote nothing may have answered with its file in a code fence. It goes through the same locks. */
async function writeFromFence(desk: TurnDesk, { fenced }: Scope, reply: string): Promise<void> {
  if (!fenced || desk.versions.length > 0 || Object.keys(desk.drafts).length > 0) return;
  const content = fencedBlocks(reply).map(fenced.toFile).findLast(Boolean);
  if (content === undefined) return;
  desk.checkWrite([fenced.path]);
  await desk.write(fenced.path, content);
}

/** Undoes the half-done work of a turn that was interrupted. */
export async function abandonTurn(session: Session, setting: Setting): Promise<void> {
  const { running } = session.journal.state;
  if (!running) return;
  const scope = setting.scope(cardOf(session, running.role).writes);
  if (running.snapshot) await rollBack(session, running.snapshot, scope.allows, "left by an interrupted turn");
  session.journal.record({ type: "turn-abandoned" });
}

/** The tree check. Only the pair's files are at stake: whatever else changed meanwhile is the user's own work. */
async function checkTree(session: Session, setting: Setting, card: Card, before: string): Promise<void> {
  const own = setting.scope(card.writes);
  const others = setting.scope(card.writes === "tests" ? "implementation" : "tests");
  const isLocked = (path: string): boolean => others.allows(path) && !own.allows(path);
  await rollBack(session, before, isLocked, `locked during the ${titleOf(card.role)}'s turn`);
}

async function runTurn(
  session: Session,
  setting: Setting & AsksShortly,
  request: TurnRequest,
  card: Card,
): Promise<Turn> {
  const { journal, settings } = session;
  const { role } = request;
  const scope = setting.scope(card.writes);
  const model = await session.models(card.model);
  const writesByTool = model.callsTools && card.tools.includes("write");
  const shortAsk = model.callsTools ? undefined : await setting.shortAsk?.(role);
  const asked = shortAsk
    ? shortTurn(role, settings.roles[role], model, shortAsk)
    : {
        card,
        model,
        prompt: await promptFor(session, setting, request, writesByTool ? undefined : scope.fenced?.path),
      };
  const before = request.onDisk ? await pinSnapshot(session, journal.state.base ? "turn" : "base") : undefined;
  const desk = openDesk(session, setting, card, before);

  journal.record({ type: "turn-started", role, model: modelName(model), snapshot: before });
  const text = await runSubagent({
    ...asked,
    desk,
    signal: session.signal,
    limits: settings.limits,
    isFinal: (reply) => (PAIR.includes(role) ? hasHandoff(reply) : Object.keys(desk.drafts).length > 0 && reply !== ""),
    beforeRequest: () => checkBudget(session),
    onRetry: (cause) => journal.record({ type: "notice", text: `The model failed and is tried again: ${cause}` }),
    onRequest(usage) {
      journal.record({ type: "request", role, tokens: usage.totalTokens, cost: usage.cost.total });
      session.onUsage?.(model.model, usage);
    },
  });
  await writeFromFence(desk, scope, text);
  if (before) await checkTree(session, setting, card, before);

  const versions = before && desk.versions.length === 0 ? [before] : desk.versions;
  const question = PAIR.includes(role) || role === "coach" ? questionIn(text) : undefined;
  const turn: Turn = { type: "turn-ended", role, text, versions, drafts: desk.drafts, question };
  journal.record(turn);
  return turn;
}

/** Gives a role its turn. A turn that ended before a crash and has no verdict yet is replayed, not paid for again. */
export async function takeTurn(session: Session, setting: Setting, request: TurnRequest): Promise<Turn> {
  const card = cardOf(session, request.role);
  const { ended } = session.journal.state;
  if (ended?.role === request.role) {
    const left = ended.versions.at(-1);
    if (left) await rollBack(session, left, setting.scope(card.writes).allows, "changed before the turn was judged");
    return ended;
  }
  checkRetries(session, request.role);
  checkBudget(session);
  return runTurn(session, setting, request, card);
}
