// What a task has built, and what its reader should know.
import { listed } from "../../api/basics.ts";
import { ownName, type SessionSummary } from "../../api/reports.ts";
import { gist, type Line, line } from "./line.ts";

/** A rename may touch every test of a file. */
function byFile(tests: string[]): string[] {
  return [...Map.groupBy(tests, (id) => id.split(" > ")[0])].map(([file, ids]) =>
    ids[0] === file ? `${file}` : `${file}: ${listed(ids.map(ownName))}`,
  );
}

export function tagged(kind: string, criterion: string): string {
  return `${kind === "add" ? "" : `[${kind}] `}${gist(criterion)}`;
}

export function flakyNote(tests: string[]): string {
  return `Flaky, since it failed and then passed on the same code: ${listed(tests)}`;
}

export function surveyNotes({
  olderFailures = [],
  weakerGate,
}: Pick<SessionSummary, "olderFailures" | "weakerGate">): string[] {
  const older = olderFailures.length > 0 && `Failing before the task, and not counted: ${listed(olderFailures)}`;
  return [older, weakerGate].flatMap((note) => note || []);
}

/** A task's criteria, each with its commits and tests, and what else its reader should know. */
export function describeCriteria(summary: SessionSummary): Line[] {
  const { fixes = [], changedTests = [], flakyTests = [], dismissedFindings = [], review } = summary;
  const criteria = (summary.criteria ?? []).map(({ step, kind, criterion, met, tests, commits, confirming }) => {
    const ids = commits.map((commit) => commit.slice(0, 7));
    const proof = [
      ...ids,
      listed(tests),
      met && ids.length === 0 && "needed no commit of its own",
      confirming && "(passed at once)",
      !met && (ids.length > 0 ? "(not finished)" : "not built yet"),
    ];
    return line(
      met ? "plain" : "quiet",
      `Step ${step}: ${tagged(kind, criterion)}\n  ${proof.filter(Boolean).join(" ")}`,
    );
  });
  const notes = [
    changedTests.length > 0 && `Earlier tests that were changed or deleted:\n  ${byFile(changedTests).join("\n  ")}`,
    ...dismissedFindings.map((finding) => `The pair withdrew the Reviewer's test ${finding}`),
    flakyTests.length > 0 && flakyNote(flakyTests),
    ...surveyNotes(summary),
  ];
  return [
    ...criteria,
    ...fixes.map(({ commit, tests }) => line("plain", `Found in review:\n  ${commit.slice(0, 7)} ${listed(tests)}`)),
    ...(review ? [line("plain", `Reviewer: ${review}`)] : []),
    ...notes.flatMap((note) => (note ? [line("warning", note)] : [])),
  ];
}
