import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  type CallGuard,
  listOf,
  proposeRules,
  type RecoveryPoint,
  RULES_FILE,
  rulesText,
  type SnapshotStore,
  saveRules,
} from "../../../api/enforcer.ts";

const POINTS_A_PAGE = 10;
const OLDER = "Older ones";

export async function offerRules(ctx: ExtensionContext, guard: CallGuard | undefined): Promise<string> {
  const proposal = proposeRules(ctx.cwd);
  const path = join(proposal.root, RULES_FILE);
  const text = rulesText(proposal.rules);
  if (!ctx.hasUI) return `To use these rules, save them as ${path}:\n${text}`;
  const question = `${existsSync(path) ? "Replace" : "Create"} ${path}?`;
  if (!(await ctx.ui.confirm(question, `Proposed from ${proposal.basis}:\n${text}`))) return "Nothing was written.";
  const save = async (): Promise<string | undefined> => saveRules(proposal);
  const backup = await (guard ? guard.asUser(save) : save());
  return `Wrote ${path}.${backup ? ` The old rules are in ${backup}.` : ""} /tdd:on starts the enforcer.`;
}

export async function chooseRecovery(
  ctx: ExtensionContext,
  store: SnapshotStore,
  guard: CallGuard,
  givenId: string,
): Promise<string> {
  const points = await store.recoveryPoints();
  if (points.length === 0) return "The enforcer has removed nothing, so there is nothing to recover.";
  const id = givenId || (await choosePoint(ctx, points));
  if (!id)
    return ["/tdd:recover <id> brings one of these back:", ...points.slice(0, POINTS_A_PAGE).map(describe)].join("\n");
  const changes = await guard.asUser(() => store.recover(id));
  if (changes.length === 0) return "Those files are already as they were then.";
  return `Brought back: ${listOf(changes)}. What this replaced is now first in /tdd:recover's list.`;
}

async function choosePoint(ctx: ExtensionContext, points: RecoveryPoint[]): Promise<string | undefined> {
  const page = points.slice(0, POINTS_A_PAGE);
  const rest = points.slice(POINTS_A_PAGE);
  const choice = await ctx.ui.select("Bring back which files?", [...page.map(describe), ...(rest[0] ? [OLDER] : [])]);
  return choice === OLDER ? choosePoint(ctx, rest) : page.find((point) => describe(point) === choice)?.id;
}

function describe({ id, time, reason, paths }: RecoveryPoint): string {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  return `${id}  ${when}  ${reason}: ${listOf(paths.map((path) => ({ path })))}`;
}
