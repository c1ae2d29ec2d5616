// Tests the tests, and adds the cases that they lack as one table.
import { isDeepStrictEqual } from "node:util";
import { inGit } from "../../../enforcer/git/versions.ts";
import type { Mutant } from "../../../languages/language.ts";
import type { WrittenCase } from "../../../languages/pattern.ts";
import { type Distinguished, TIME_MARGIN } from "../judge/mutation.ts";
import type { Mutation } from "../judge/verification.ts";
import { testOf } from "../session/case-test.ts";
import type { Exercise } from "../session/exercise.ts";
import { timeLimit } from "../session/oracle.ts";
import { commitBody } from "../session/set-up.ts";
import { suspect } from "../session/suspicions.ts";

const TABLE = "answers the cases that verification found";

/** At most `limit`, from all over the code. */
function spread(mutants: Mutant[], limit: number): Mutant[] {
  const nth = (index: number): number => Math.floor((index * limit) / mutants.length);
  return mutants.filter((_, index) => nth(index + 1) > nth(index));
}

/** The inputs that were once too slow or too deep, each with a limit that the code now keeps with room to spare. */
function slowCases({ state: { faults, verification } }: Exercise): WrittenCase[] {
  if (verification?.status !== "passed") return [];
  return faults.slowCases
    .filter(({ args }, at, all) => all.findLastIndex((other) => isDeepStrictEqual(other.args, args)) === at)
    .map((slow) => ({
      ...slow,
      limitMs: Math.max(slow.limitMs ?? 0, TIME_MARGIN * verification.largestMs),
      note: "Too slow or too deep for an earlier solution.",
    }));
}

/** Undefined where the tests cannot be tried on mutants. */
async function tryMutants(
  exercise: Exercise,
  mutants: Mutant[],
): Promise<(Distinguished & { killed: number }) | undefined> {
  const { language, judge, state } = exercise;
  const solution = exercise.read("implementation");
  const survivors = await language.survivors(mutants, exercise.target());
  if (!survivors) return undefined;
  const killed = mutants.length - survivors.length;
  const oracle = state.verification?.status === "passed" && state.oracle.source;
  if (oracle) return { killed, ...(await judge.distinguish(solution, survivors, oracle, timeLimit(exercise))) };
  return { killed, cases: [], suspects: [], caught: 0, equivalent: 0, missed: [], untried: survivors.length };
}

/** The table is proposed like any other fix, and so stays only if the tests pass with it. */
export async function mutationStep(exercise: Exercise): Promise<void> {
  const { language, layout, session } = exercise;
  const before = exercise.read("test");
  const mutants = spread(language.mutants(exercise.read("implementation")), session.settings.limits.mutants);
  const tried = mutants.length > 0 ? await tryMutants(exercise, mutants) : undefined;
  const why = "The oracle gave this answer while mutants were tried.";
  const suspected = await suspect(
    exercise,
    (tried?.suspects ?? []).map((claim) => ({ claim, why })),
  );
  if (suspected.length > 0) return session.journal.record(...suspected);

  const cases = [...slowCases(exercise), ...(tried?.cases ?? [])];
  const table = cases.length > 0 ? await testOf(exercise, before, TABLE, cases) : undefined;
  const score: Mutation | undefined = tried && {
    mutants: mutants.length,
    killed: tried.killed,
    caught: table ? tried.caught : 0,
    equivalent: tried.equivalent,
    missed: tried.missed,
    untried: tried.untried + (table ? 0 : tried.caught),
    cases: table ? cases.length : 0,
  };
  const notes = [
    mutants.length > 0 &&
      !tried &&
      "The tests were not tried on mutants, since they do not pass on a copy of the solution.",
    cases.length > 0 &&
      !table &&
      "The cases that verification found are not in the tests: no test can build their values.",
  ].flatMap((note) => note || []);
  const changes = table ? [{ path: layout.test, before, after: language.addTest(before, table) }] : [];
  session.journal.record({ type: "mutated", score, notes }, { type: "fix-proposed", by: "cases", changes });
}

export async function commitCases({ session: { root, workspace, journal }, layout, problem }: Exercise): Promise<void> {
  // The linter's changes to the solution wait for the final commit.
  const path = layout.implementation;
  const commit = await workspace.commit(
    `test: add the cases that verification found\n\n${commitBody(problem, TABLE)}`,
    [{ path, to: await inGit(root, "HEAD", path) }],
  );
  journal.record({ type: "cases-committed", commit });
}
