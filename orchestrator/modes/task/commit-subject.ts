// A cycle's commit subject, in the style of the repository's history.
import { posix } from "node:path";
import { namesIn, readIfThere } from "../../../enforcer/disk.ts";
import { git } from "../../../enforcer/git/client.ts";
import type { Kind } from "../../../roles/plan/criterion.ts";
import { headline } from "./request.ts";

const COMMITS_READ = 200;
const RECENT = 50;
const FEWEST = 3;
const LONGEST = 72;
const TYPES: Record<CycleChange["kind"], string> = {
  fix: "fix",
  add: "feat",
  change: "feat",
  refactor: "refactor",
  remove: "refactor",
  chore: "chore",
};
const CONVENTIONAL =
  /^(?:feat|fix|docs|style|refactor|perf|tests?|build|ci|chore|revert)(?:\((?<area>[^)]+)\))?!?: (?<rest>.+)/;
const PREFIXED = /^(?<area>[a-z][\w./-]*(?:, ?[\w./-]+)*): (?<rest>.+)/;
const BOT = /\[bot\]|\bbot\b|^(dependabot|renovate|github-actions|greenkeeper|tdd-pair)\b/i;
/** Subjects that git or a release tool has worded. */
const GENERATED = /^(Merge |Revert "|(fixup|squash|amend)! |v?\d+\.\d+\S*$|Initial commit$)/;
/** The line that the body of each of our commits has. */
const OUR_MARK = "^Criterion: ";
/** Folders that say nothing of what they hold. */
const GENERIC = /^(src|source|lib|packages|apps|crates|internal|pkg|main|java|tests?|__tests__|index|mod|__init__)$/;

export interface CycleChange {
  /** `fix` is for what the Reviewer found. */
  kind: Kind | "fix";
  text: string;
  confirming: boolean;
  paths: string[];
}

export interface History {
  /** People's subjects, the latest first. */
  subjects: string[];
  hasCommitlint: boolean;
  /** What a file at the root belongs to. */
  project: string;
}

interface Parts {
  area?: string;
  rest: string;
}

function partsIn(subjects: string[], form: RegExp): Parts[] {
  return subjects.flatMap((subject) => {
    const { area, rest } = form.exec(subject)?.groups ?? {};
    return rest ? { area, rest } : [];
  });
}

function shareOf<Item>(items: Item[], isCounted: (item: Item) => unknown): number {
  return items.filter(isCounted).length / (items.length || 1);
}

/** A first word that may be a name in the code, such as `parseUrl` or `total()`, keeps its spelling. */
function wordedLike(parts: Parts[], text: string, length: number): string {
  const stop = shareOf(parts, ({ rest }) => rest.endsWith(".")) > 0.5 ? "." : "";
  const line = headline(text.trim().replace(/(?<!\.)\.$/, ""), length - stop.length);
  const isCapital = shareOf(parts, ({ rest }) => /^\p{Lu}/u.test(rest)) > 0.5;
  const cased = line.replace(/^\p{L}(?=\p{Ll}*(?:,? |$))/u, (first) =>
    isCapital ? first.toUpperCase() : first.toLowerCase(),
  );
  return cased.endsWith("…") ? cased : cased + stop;
}

/** The part of the project that most of the paths lie in, by a name that history has used if there is one. */
function areaOf(paths: string[], parts: Parts[], project: string, isPath: boolean): string {
  const used = new Set(parts.flatMap(({ area }) => area?.split(/, ?/) ?? []));
  const areas = paths.map((path) => {
    const folder = posix.dirname(path);
    const stem = posix.basename(path).replace(/^test_|(_test)?\..*/g, "");
    const names = [...folder.split("/").filter((name) => name !== "."), stem];
    const tails = names.map((_, at) => names.slice(at, -1).join("/"));
    const known = [...tails, ...names.toReversed()].find((name) => used.has(name));
    if (known) return known;
    if (isPath && path.endsWith(".go"))
      return folder !== "." ? folder : used.has("all") && !used.has(project) ? "all" : project;
    return names.find((name) => name && !GENERIC.test(name)) ?? project;
  });
  const [most] = [...Map.groupBy(areas, (area) => area)].sort(([, a], [, b]) => b.length - a.length);
  return most?.[0] ?? project;
}

export function subjectLike({ subjects, hasCommitlint, project }: History, change: CycleChange): string {
  const { kind, text, confirming, paths } = change;
  const type = confirming ? "test" : TYPES[kind];
  const join = (prefix: string, parts: Parts[]): string =>
    prefix + wordedLike(parts, text, Math.max(LONGEST - prefix.length, LONGEST / 2));
  const conventional = partsIn(subjects, CONVENTIONAL);
  if (hasCommitlint || (subjects.length >= FEWEST && conventional.length >= subjects.length / 2)) {
    const hasScope = conventional.length >= FEWEST && shareOf(conventional, ({ area }) => area) >= 0.8;
    return join(`${type}${hasScope ? `(${areaOf(paths, conventional, project, false)})` : ""}: `, conventional);
  }
  if (subjects.length < FEWEST) return `${type}: ${headline(text, LONGEST - type.length - 2)}`;
  const prefixed = partsIn(subjects, PREFIXED);
  if (prefixed.length > subjects.length / 2) return join(`${areaOf(paths, prefixed, project, true)}: `, prefixed);
  return join(
    "",
    subjects.filter((subject) => !PREFIXED.test(subject)).map((rest) => ({ rest })),
  );
}

async function readHistory(root: string): Promise<History> {
  const others = ["--no-merges", "--invert-grep", `--grep=${OUR_MARK}`, `--max-count=${COMMITS_READ}`];
  const log = await git(root, ["log", "--no-show-signature", "--format=%an%x00%s", ...others]);
  const subjects = log.split("\n").flatMap((line) => {
    const [author = "", subject] = line.split("\0");
    return subject && !BOT.test(author) && !GENERATED.test(subject) ? subject : [];
  });
  const goModule = /^module +\S*?([^\s/]+)(?:\/v\d+)?$/m.exec(readIfThere(root, "go.mod") ?? "")?.[1];
  return {
    subjects: subjects.slice(0, RECENT),
    hasCommitlint:
      namesIn(root).some((name) => /^(\.commitlintrc|commitlint\.config\.)/.test(name)) ||
      /"commitlint"\s*:\s*\{/.test(readIfThere(root, "package.json") ?? ""),
    project: goModule ?? posix.basename(root),
  };
}

export async function commitSubject(root: string, change: CycleChange): Promise<string> {
  return subjectLike(await readHistory(root), change);
}
