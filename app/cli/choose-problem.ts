import { createInterface } from "node:readline/promises";
import { UserError } from "../../api/basics.ts";
import { describeSuggestion, problemFolders, sourceOf, suggestProblems, type Wishes } from "../../api/problems.ts";

/** Offers unsolved LeetCode problems, and returns the chosen one as a source for loadProblem. */
export async function chooseProblem(root: string, { difficulty, topic }: Wishes = {}): Promise<string> {
  const offers = await suggestProblems({ solved: new Set(problemFolders(root).keys()), difficulty, topic });
  const list = offers.map((offer) => `  ${describeSuggestion(offer)}`).join("\n");
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UserError("No problem is named.", `Name a file, or the number of one of these unsolved ones:\n${list}`);
  }
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  try {
    const question = `Unsolved problems:\n${list}\nIts number, or Enter for the first: `;
    const answer = (await prompt.question(question)).trim();
    const chosen = answer === "" ? offers[0] : offers.find(({ number }) => number === Number(answer));
    return chosen ? sourceOf(chosen) : answer;
  } finally {
    prompt.close();
  }
}
