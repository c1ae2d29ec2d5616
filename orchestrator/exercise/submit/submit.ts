// Sends one solution to LeetCode. Only the user's own command leads here: no session or batch imports it.

import { readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import type { LanguageChoice } from "../problem/find-solution.ts";
import { signedRequests } from "../problem/leetcode/cookie.ts";
import { dailySlug } from "../problem/leetcode/daily.ts";
import { LEETCODES_PACE, type Pace } from "../problem/leetcode/pace.ts";
import { DAILY, problemSlugIn, sourceOf } from "../problem/leetcode/reference.ts";
import {
  awaitVerdict,
  type Connection,
  findTarget,
  postSolution,
  submissionUrl,
  type Target,
} from "../problem/leetcode/submission.ts";
import type { Verdict, VerdictName } from "../problem/leetcode/verdict.ts";
import { findTrackProblem } from "../problem/track.ts";
import { type FixOffer, offerFix, type Place } from "./fix-offer.ts";
import { type Recorded, recordVerdict } from "./record.ts";
import { findSolution, type Solution } from "./solution.ts";

export interface SubmitOptions extends Place, LanguageChoice {
  signal?: AbortSignal;
  onProgress?(text: string): void;
  pace?: Pace;
}

export interface Submission extends Omit<Verdict, "status">, Recorded {
  /** With `unjudged`, LeetCode has the code and `reason` says why we have no verdict. */
  status: VerdictName | "unjudged";
  reason?: string;
  id: string;
  url: string;
  dir: string;
  file: string;
  language: string;
  fix?: FixOffer;
}

/** The README's link says which problem it is. Without one, the folder's slug must agree with the number. */
async function targetOf(connection: Connection, { folder, problem, lang }: Solution): Promise<Target> {
  const notLeetCodes = (evidence: string): UserError =>
    new UserError(
      `${folder.dir} is not a LeetCode problem: ${evidence}.`,
      "If it is one, give its address under the title of its README.md, as **Link:** <https://leetcode.com/problems/…/>.",
    );
  const linked = problem?.url && problemSlugIn(problem.url);
  if (problem?.url && !linked) throw notLeetCodes("its README links to another site");
  if (!linked && findTrackProblem(folder.slug)?.number === folder.number) {
    throw new UserError(
      `${folder.slug} comes with tdd-pair, and is not a LeetCode problem.`,
      "tdd-pair check --all judges it.",
    );
  }
  const slug = linked || encodeURIComponent(folder.slug);
  const target = await findTarget(connection, slug, lang);
  if (!target) throw notLeetCodes(`LeetCode has no ${slug}`);
  // Sync tools file problems under the internal id.
  const numbers = [0, Number(target.questionFrontendId), Number(target.questionId)];
  if (linked || numbers.includes(folder.number)) return target;
  throw notLeetCodes(`LeetCode's ${slug} has the number ${target.questionFrontendId}`);
}

export async function submitSolution(name: string, options: SubmitOptions): Promise<Submission> {
  const { root, signal, onProgress = () => {}, pace = LEETCODES_PACE } = options;
  const isDaily = name === DAILY && readIfThere(process.cwd(), name) === undefined;
  const solution = await findSolution(root, isDaily ? sourceOf({ slug: await dailySlug(signal, 1) }) : name, options);
  const { folder, file, language, lang, code } = solution;
  const connection = { request: signedRequests(), pace, signal, onProgress };
  const target = await targetOf(connection, solution);
  const id = await postSolution(connection, target, lang, code);
  const sent = { id, url: submissionUrl(id), dir: folder.dir, file, language };
  onProgress(`Submitted ${file}: ${sent.url}`);
  const verdict = await awaitVerdict(connection, target, id);
  if ("reason" in verdict) return { status: "unjudged", ...verdict, ...sent, recordedIn: [], notes: [] };
  const recorded = await recordVerdict(root, solution, { ...verdict, ...sent }, signal);
  const { fix, notes } = offerFix(options, solution, verdict, id);
  return { ...verdict, ...sent, ...recorded, fix, notes: [...recorded.notes, ...notes] };
}
