// A glob that matches no file locks nothing, and nothing else would tell the user so.
import { UserError } from "../errors.ts";
import { matcher } from "../globs.ts";
import { filesIn } from "../snapshots/walker.ts";
import { RULES_FILE } from "./location.ts";
import { findProposal } from "./propose.ts";
import { lockingGlobs, phaseLock, type Rules } from "./rules.ts";

const LISTS = { red: "source", green: "test" } as const;

function likelyFix(glob: string, files: string[]): string | undefined {
  const bare = glob.replace(/^\.\//, "").replace(/\/$/, "");
  const candidates = [
    bare === "." ? "**" : `${bare}/**`,
    bare.replace(/\/(?=[^/]*$)/, "/**/"),
    glob.replace(/\btests?(?=\/|$)/, (name) => (name === "test" ? "tests" : "test")),
    `**/${bare}`,
    `**/${bare}/**`,
  ];
  return candidates.find((candidate) => files.some(matcher([candidate])));
}

/** Those also cover tests of kinds that the project does not have yet. */
function proposedGlobs(root: string): string[] {
  try {
    const { blockedInRed = [], blockedInGreen = [] } = findProposal(root)?.rules ?? {};
    return [...blockedInRed, ...blockedInGreen];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

function describeGlob(glob: string, files: string[]): string[] {
  const [, not = "", pattern = ""] = /^(!?)(.*)$/s.exec(glob) ?? [];
  if (files.some(matcher([pattern]))) return [];
  const fix = likelyFix(pattern, files);
  // An exception for files that are yet to come does no harm.
  if (not && !fix) return [];
  const advice = fix ? `Did you mean "${not}${fix}"?` : "Correct or remove it, unless such files are yet to come.";
  return [`"${glob}" in ${RULES_FILE} matches no file. ${advice}`];
}

/** A sentence for each glob or list of the user's own that matches no file, with the likely fix. */
export function unmatchedGlobs(root: string, rules: Rules): string[] {
  const files = filesIn(root, lockingGlobs(rules));
  const proposed = proposedGlobs(root);
  return (["red", "green"] as const).flatMap((phase) => {
    const own = rules[phase].globs.filter((glob) => !proposed.includes(glob));
    const faults = own.flatMap((glob) => describeGlob(glob, files));
    if (own.length === 0 || files.some(phaseLock(rules, phase))) return faults;
    const cause = faults.length > 0 ? "" : ` Check the exceptions to the ${LISTS[phase]} globs in ${RULES_FILE}.`;
    return [...faults, `No ${LISTS[phase]} file is locked in ${phase.toUpperCase()}.${cause}`];
  });
}
