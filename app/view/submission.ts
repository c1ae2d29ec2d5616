import { describeVerdict, type Submission } from "../../api/submit.ts";
import { type Line, line } from "./line.ts";

const LONGEST_VALUE = 200;
const LONGEST_ERROR = 2000;

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}… (${text.length.toLocaleString("en")} characters)` : text;
}

export function describeSubmission(submission: Submission): Line[] {
  const { status, reason, url, error, failing, recordedIn, commit, notes, fix } = submission;
  if (status === "unjudged") return [line("warning", `${reason} The code is submitted; its result will be at ${url}`)];
  const values = {
    Input: failing?.input.replace(/\r?\n/g, ", "),
    Output: failing?.actual,
    Expected: failing?.expected,
  };
  const place = `Recorded in ${recordedIn.join(" and ")}${commit ? ", and committed" : ""}.`;
  return [
    line(status === "accepted" ? "good" : "bad", `${describeVerdict({ ...submission, status })}.`),
    ...(error ? [line("plain", cut(error, LONGEST_ERROR).replace(/^/gm, "  "))] : []),
    ...Object.entries(values).flatMap(([label, value]) =>
      value === undefined ? [] : line("plain", `  ${`${label}:`.padEnd(10)}${cut(value, LONGEST_VALUE)}`),
    ),
    ...(recordedIn.length > 0 ? [line("quiet", place)] : []),
    ...notes.map((note) => line("warning", note)),
    ...(fix ? [line("plain", `To have the pair correct it:\n  ${fix.command}`)] : []),
  ];
}
