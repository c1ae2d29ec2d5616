import { lazily } from "../../enforcer/lazy.ts";
import { type Card, loadCard, type Role, type ToolName, titleOf } from "../../roles/card.ts";
import { frame } from "../../roles/framing.ts";
import type { RoleModel } from "../../roles/models.ts";
import { hasHandoff } from "../../roles/replies/fields.ts";
import { decodeReply, HANDOFF_FORMS, type HandoffForm, questionIn, type Reply } from "../../roles/replies/reply.ts";
import type { Assignment } from "../../roles/subagent.ts";
import { fencedBlocks } from "../../templates/fence.ts";
import { type Briefing, NO_FILES, type Scope } from "./briefing.ts";
import type { EventOf } from "./events.ts";
import { checkBudget, Stop } from "./limits.ts";
import { promptFor } from "./prompt.ts";
import { checkpointsOf, type Session } from "./session.ts";
import { openAccess, type TurnAccess } from "./turn-access.ts";

export interface TurnRequest {
  role: Role;
  instruction: string;
  /** Whether the role's writes go to the disk. Otherwise they come back as drafts. */
  onDisk?: boolean;
  /** In place of the role's usual handoff. */
  form?: HandoffForm;
  /** For a role with no handoff: the file whose write ends its turn. */
  endsWith?: string;
  /** The labels of fields that follow the reply's prose, by name. */
  fields?: Record<string, string>;
  /** A role outside the pair may consult the Researcher only with this. */
  mayAsk?: boolean;
}

export interface Turn extends Reply, Pick<EventOf<"turn-ended">, "versions" | "drafts"> {
  /** The value of `requestsPerTurn`, if that limit ended the turn. */
  reachedLimit?: number;
}

function cardOf(session: Session, { cards }: Briefing, role: Role): Card {
  return loadCard(role, session.settings.roles[role], cards);
}

function formOf({ role, form }: TurnRequest): HandoffForm | undefined {
  return form ?? (role === "driver" || role === "navigator" ? HANDOFF_FORMS[role] : undefined);
}

function checkRetries({ journal, settings }: Session, role: Role): void {
  const rejections = journal.state.rejections[role] ?? [];
  if (rejections.length <= settings.limits.retries) return;
  const cause = `The limit "retries" is reached: the ${titleOf(role)} was rejected ${rejections.length} times in a row.`;
  throw new Stop(`${cause} Last: ${rejections.at(-1)?.cause}`, "retries");
}

/** Without the tools that could not work in this turn. Drafts are not on the disk, so no test run would see them. */
function usableTools({ tools }: Card, scope: Scope, onDisk: boolean): ToolName[] {
  const unusable = [...(scope === NO_FILES ? ["write", "edit"] : []), ...(onDisk ? [] : ["run_tests"])];
  return tools.filter((name) => !unusable.includes(name));
}

/** A role that wrote nothing may have answered with its file in a code fence. It goes through the same locks. */
async function writeFromFence(access: TurnAccess, { fenced }: Scope, text: string): Promise<void> {
  if (!fenced || access.versions.length > 0 || Object.keys(access.drafts).length > 0) return;
  const content = fencedBlocks(text).map(fenced.toFile).findLast(Boolean);
  if (content === undefined) return;
  access.checkWrite([fenced.path]);
  await access.write(fenced.path, content);
}

/** Undoes the half-done work of a turn that was interrupted. */
export async function abandonTurn(session: Session, briefing: Briefing): Promise<void> {
  const { running } = session.journal.state;
  if (!running) return;
  const { allows } = briefing.scope(cardOf(session, briefing, running.role).writes);
  if (running.snapshot) await session.workspace.rollBack(running.snapshot, allows, "left by an interrupted turn");
  session.journal.record({ type: "turn-abandoned" });
}

/** Only the other role's files are locked: whatever else changed during the turn is the user's own work. */
async function undoLocked({ workspace }: Session, briefing: Briefing, card: Card, before: string): Promise<void> {
  const own = briefing.scope(card.writes);
  const others = briefing.scope(card.writes === "tests" ? "implementation" : "tests");
  const isLocked = (path: string): boolean => others.allows(path) && !own.allows(path);
  await workspace.rollBack(before, isLocked, `locked during the ${titleOf(card.role)}'s turn`);
}

export type Accounting = Pick<Assignment, "cacheKey" | "beforeRequest" | "onRetry" | "onRequest">;

/** Makes a role's requests the session's: they are recorded, and count toward its limits. */
export function accounting(session: Session, role: Role, { model }: RoleModel): Accounting {
  const { journal } = session;
  return {
    cacheKey: checkpointsOf(journal),
    beforeRequest: () => checkBudget(session),
    onRetry: (cause) => journal.record({ type: "notice", text: `The model failed and is tried again: ${cause}` }),
    onRequest(usage) {
      journal.record({ type: "request", role, tokens: usage.totalTokens, cost: usage.cost.total });
      session.onUsage?.(model, usage);
    },
  };
}

async function runTurn(
  session: Session,
  briefing: Briefing,
  request: TurnRequest,
  card: Card,
): Promise<EventOf<"turn-ended">> {
  const { root, journal, settings, workspace, signal } = session;
  const { role, onDisk = false, endsWith } = request;
  const scope = briefing.scope(card.writes);
  const form = formOf(request);
  const model = await session.models(card.model);
  // These load pi, which a mode without turns does not need.
  const { modelName } = await lazily(() => import("../../roles/models.ts"));
  const { runSubagent } = await lazily(() => import("../../roles/subagent.ts"));
  const framed = await frame({
    card: { ...card, tools: usableTools(card, scope, onDisk) },
    override: settings.roles[role],
    model,
    form,
    file: scope.fenced?.path,
    ...promptFor(journal.state, briefing, role, request.instruction),
    outline: async () => briefing.outline?.(role),
  });
  const before = onDisk ? await workspace.checkpoint(journal.state.base ? "turn" : "base") : undefined;
  const access = openAccess(session, briefing, card, onDisk);

  journal.record({ type: "turn-started", role, model: modelName(model), snapshot: before });
  const raw = await runSubagent({
    ...accounting(session, role, model),
    ...framed,
    root,
    access,
    signal,
    limits: settings.limits,
    isFinal: ({ text, call }) =>
      form ? call !== undefined || hasHandoff(text) : endsWith !== undefined && endsWith in access.drafts,
  });
  await writeFromFence(access, scope, raw.text);
  if (before) await undoLocked(session, briefing, card, before);

  const versions = before && access.versions.length === 0 ? [before] : access.versions;
  const question = form || request.mayAsk ? questionIn(raw) : undefined;
  const ended = { type: "turn-ended", role, ...raw, versions, drafts: access.drafts, question } as const;
  journal.record(ended);
  return ended;
}

/** Gives a role its turn. A turn that ended before a crash and has no verdict yet is replayed, not paid for again. */
export async function takeTurn(session: Session, briefing: Briefing, request: TurnRequest): Promise<Turn> {
  const card = cardOf(session, briefing, request.role);
  let { ended } = session.journal.state;
  if (ended?.role === request.role) {
    const left = ended.versions.at(-1);
    const { allows } = briefing.scope(card.writes);
    if (left) await session.workspace.rollBack(left, allows, "changed before the turn was judged");
  } else {
    checkRetries(session, request.role);
    checkBudget(session);
    ended = await runTurn(session, briefing, request, card);
  }
  const { versions, drafts, lookups } = ended;
  const reachedLimit = lookups && session.settings.limits.requestsPerTurn;
  return { ...decodeReply(ended, formOf(request), request.fields), versions, drafts, reachedLimit };
}
