import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { UserError } from "../../../api/basics.ts";
import { describeSuggestion, problemFolders, sourceOf, suggestProblems } from "../../../api/problems.ts";

const ANY = "Any";
const DIFFICULTIES = [ANY, "Easy", "Medium", "Hard"];
const TOPICS = [
  ANY,
  ...["Array", "String", "Hash Table", "Two Pointers", "Sliding Window", "Binary Search", "Stack", "Linked List"],
  ...["Tree", "Graph", "Backtracking", "Greedy", "Dynamic Programming"],
];

/** Offers unsolved LeetCode problems in dialogs, and returns the chosen one as a source for loadProblem. */
export async function chooseProblem(ctx: ExtensionContext, root: string, signal: AbortSignal): Promise<string> {
  async function select(title: string, options: string[]): Promise<string | undefined> {
    const choice = ctx.hasUI ? await ctx.ui.select(title, options, { signal }) : undefined;
    if (choice === undefined) throw new UserError("No problem is named.", "Use /tdd-pair <file, URL, slug or number>.");
    return choice === ANY ? undefined : choice;
  }

  const difficulty = await select("Difficulty", DIFFICULTIES);
  const topic = await select("Topic", TOPICS);
  const offers = await suggestProblems({ solved: new Set(problemFolders(root).keys()), difficulty, topic, signal });
  const sources = new Map(offers.map((offer) => [describeSuggestion(offer), sourceOf(offer)]));
  return sources.get((await select("Unsolved problems", [...sources.keys()])) ?? "") ?? "";
}
