// The repository's own ways: its formatter formats the roles' work, and its checkers find their new faults.

import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { detectCheckers, detectFormatters } from "../../../enforcer/conventions/detect.ts";
import { type Fault, faultSchema, newFaults } from "../../../enforcer/conventions/faults.ts";
import { formatEdit } from "../../../enforcer/conventions/format.ts";
import {
  type Checker,
  checkerSchema,
  type Formatter,
  formatterSchema,
  nameOf,
  type ProjectFiles,
} from "../../../enforcer/conventions/tools.ts";
import { readIfThere } from "../../../enforcer/disk.ts";
import type { Catalog, FindingIn } from "../../../enforcer/gates/finding.ts";
import { carryOver, type Edit, isSame, onDisk } from "../../../enforcer/git/versions.ts";
import { matcher } from "../../../enforcer/globs.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import { differences, type Tree } from "../../../enforcer/snapshots/tree.ts";
import { firstLine, listed, shorten } from "../../../enforcer/text.ts";
import { WriteRefused } from "../../../enforcer/workspace/workspace.ts";
import { archive, readArchived } from "./archive.ts";
import type { Bounds, TaskSession } from "./bounds.ts";
import { ToolRuns } from "./tool-runs.ts";

const MOST_EVIDENCE = 3000;

export const CONVENTIONS_WORDING = {
  "checker-faults": ({ checker, files, evidence }: { checker: string; files: string[]; evidence: string }) => ({
    cause: `${checker} finds new faults${files.length > 0 ? ` in ${listed(files)}` : ""}.`,
    advice:
      "Fix those in your own files, and leave the checker's scripts and settings as they are. Older faults may stay. Those in the other role's files go to it next.",
    evidence,
  }),
} satisfies Catalog;

export type ConventionFinding = FindingIn<typeof CONVENTIONS_WORDING>;

const surveySchema = z.object({
  /** The fields of the rules that it was made with. */
  overrides: z.string(),
  formatters: z.array(formatterSchema),
  checkers: z.array(checkerSchema.extend({ faults: z.array(faultSchema) })),
});
type Survey = z.infer<typeof surveySchema>;

export class Conventions {
  private readonly session: TaskSession;
  private readonly rules: Rules;
  private readonly runs: ToolRuns;
  private readonly said = new Set<string>();
  private readonly formatted = new Map<string, Edit["to"]>();
  private surveyed: Survey | undefined;
  private latest: { snapshot: string; findings: ConventionFinding[] } | undefined;
  /** Each checker's faults at the latest check that passed. They become the old ones when that work is committed. */
  private passed: { after: string | undefined; faults: Map<Checker, Fault[]>; tree: Tree } | undefined;
  /** The files in which the old faults were found. Unknown after a resume. */
  private oldTree: Tree | undefined;

  constructor(session: TaskSession, rules: Rules, bounds: Bounds) {
    this.session = session;
    this.rules = rules;
    this.runs = new ToolRuns(session, rules, bounds);
  }

  /** Fixes the commands for the whole task, so that no edit of a script changes them, and finds the old faults. */
  async survey(): Promise<void> {
    await this.tools();
  }

  /** Formats the roles' open edits. What cannot be formatted stays as it is. */
  async format(): Promise<void> {
    const { workspace } = this.session;
    const { formatters } = await this.tools();
    const edits = (): Edit[] =>
      workspace.work().filter(({ path, to }) => !isSame(to, this.formatted.get(path) ?? null));
    for (const edit of edits()) {
      const formatter = formatters.find(({ files }) => matcher(files)(edit.path));
      if (formatter) await this.formatFile(formatter, edit);
    }
    for (const { path, to } of edits()) this.formatted.set(path, to);
  }

  /** The faults that the roles' open edits bring: for each checker, one finding for the tests and one for the rest. */
  async check(): Promise<ConventionFinding[]> {
    const { workspace, journal } = this.session;
    const { checkers } = await this.tools();
    if (checkers.length === 0) return [];
    await workspace.check();
    const snapshot = await workspace.store.take();
    if (this.latest?.snapshot === snapshot) return this.latest.findings;
    const { lastCommit } = journal.state;
    const committed = this.passed?.after === lastCommit ? undefined : this.passed;
    this.oldTree = committed?.tree ?? this.oldTree;
    const tree = await workspace.store.look();
    const faults = new Map<Checker, Fault[]>();
    const findings: ConventionFinding[] = [];
    for (const checker of checkers) {
      checker.faults = committed?.faults.get(checker) ?? checker.faults;
      const now = await this.faultsOf(checker);
      if (now) faults.set(checker, now.faults);
      if (now?.hasFailed) findings.push(...this.findingsOf(checker, await this.blame(checker, now.faults)));
    }
    this.passed = findings.length === 0 ? { after: lastCommit, faults, tree } : undefined;
    this.latest = { snapshot, findings };
    return findings;
  }

  private async blame(checker: Survey["checkers"][number], faults: Fault[]): Promise<Fault[]> {
    const edits = this.session.workspace.work();
    const moved = edits.filter(({ from, to }) => !from || !to).map(({ path }) => path);
    const errors = faults.filter(({ isWarning }) => !isWarning);
    // A checker that fails with no error fails for its warnings.
    const counted = checker.isStrict || errors.length === 0 ? faults : errors;
    const suspects = newFaults(checker.faults, counted, moved);
    if (suspects.length === 0 || !(await this.mayBeUsers(edits))) return suspects;
    const before = await this.faultsOf(checker, await this.asOnDisk(edits));
    return newFaults(before?.faults ?? [], suspects, moved);
  }

  /** Whether anyone but the roles may have changed a file since the old faults were found. */
  private async mayBeUsers(edits: Edit[]): Promise<boolean> {
    const { root, workspace } = this.session;
    const own = edits.filter(({ path, to }) => isSame(onDisk(root, path), to)).map(({ path }) => path);
    return (
      !this.oldTree || differences(this.oldTree, await workspace.store.look()).some(({ path }) => !own.includes(path))
    );
  }

  private findingsOf(checker: Checker, faults: Fault[]): ConventionFinding[] {
    const isTest = phaseLock(this.rules, "green");
    return [...Map.groupBy(faults, ({ file }) => file !== undefined && isTest(file)).values()].map((some) => ({
      code: "checker-faults",
      data: {
        checker: nameOf(checker),
        files: [...new Set(some.flatMap(({ file }) => file ?? []))],
        evidence: shorten(some.map(({ text }) => text).join("\n"), MOST_EVIDENCE),
      },
    }));
  }

  /** The edits, each from the file with the user's uncommitted lines in it. */
  private asOnDisk(edits: Edit[]): Promise<Edit[]> {
    return Promise.all(
      edits.map(async ({ path, from, to }) => {
        const now = onDisk(this.session.root, path);
        return { path, from: (await carryOver(to, from, now)) ?? from, to: now };
      }),
    );
  }

  private async faultsOf(
    checker: Checker,
    undone?: Edit[],
  ): Promise<{ faults: Fault[]; hasFailed: boolean } | undefined> {
    const checked = await this.runs.check(checker, undone);
    if (checked.whyNotRun === undefined) return checked;
    if (!undone) this.say(`${nameOf(checker)} ${checked.whyNotRun}, so it does not check the pair's work.`);
    return undefined;
  }

  private async formatFile({ name, command }: Formatter, edit: Edit): Promise<void> {
    const { root, workspace } = this.session;
    const { path, to } = edit;
    const formatted = await formatEdit(edit, async (input) => {
      if (!isUtf8(input)) return undefined;
      const result = await this.runs.run(command, { path, input });
      const whyNotRun = this.runs.whyNotRun(result);
      if (whyNotRun) this.say(`${name} ${whyNotRun}, so it does not format the pair's work.`);
      else if (result.exitCode !== 0)
        this.say(`${name} failed on ${path}, which stays as written: ${firstLine(result.stderr.trim())}`);
      return result.exitCode === 0 && result.stdout.length > 0 ? result.stdout : undefined;
    });
    if (!formatted || isSame(formatted, to)) return;
    const withUsersLines = await carryOver(to, formatted, onDisk(root, path));
    if (!withUsersLines || !isUtf8(withUsersLines.content)) return;
    await workspace.write(path, withUsersLines.content.toString()).catch((error: unknown) => {
      if (!(error instanceof WriteRefused)) throw error;
    });
  }

  /** The survey is made again only when the user has changed the rules that override it. */
  private async tools(): Promise<Survey> {
    if (this.surveyed) return this.surveyed;
    const { journal } = this.session;
    const overrides = JSON.stringify([this.rules.formatters, this.rules.checkCommands]);
    const { conventions } = journal.state;
    const stored = conventions && surveySchema.parse(JSON.parse(readArchived(journal, conventions).toString()));
    if (stored && stored.overrides === overrides) this.surveyed = stored;
    else {
      const files = await this.filesWithoutEdits();
      this.surveyed = { overrides, formatters: await this.formattersOf(files), checkers: await this.checkersOf(files) };
      journal.record({ type: "conventions", survey: archive(journal, JSON.stringify(this.surveyed)) });
    }
    return this.surveyed;
  }

  private async filesWithoutEdits(): Promise<ProjectFiles> {
    const { root, workspace } = this.session;
    const edited = new Map(workspace.work().map(({ path, from }) => [path, from]));
    const present = [...(await workspace.store.look()).files.keys(), ...edited.keys()];
    return {
      paths: [...new Set(present)].filter((path) => edited.get(path) !== null),
      read: (path) => String((edited.has(path) ? edited.get(path)?.content : readIfThere(root, path)) ?? ""),
    };
  }

  private async formattersOf(files: ProjectFiles): Promise<Formatter[]> {
    const formatters = detectFormatters(files, this.rules);
    const unmet = new Set<string | undefined>();
    for (const command of new Set(formatters.flatMap(({ usedIf }) => usedIf ?? []))) {
      if ((await this.runs.run(command)).exitCode !== 0) unmet.add(command);
    }
    return formatters.filter(({ usedIf }) => !unmet.has(usedIf));
  }

  private async checkersOf(files: ProjectFiles): Promise<Survey["checkers"]> {
    const edits = await this.asOnDisk(this.session.workspace.work());
    if (edits.length === 0) this.oldTree = await this.session.workspace.store.look();
    const checkers: Survey["checkers"] = [];
    for (const checker of detectCheckers(files, this.rules)) {
      const checked = await this.runs.check(checker, edits.length > 0 ? edits : undefined);
      if (checked.whyNotRun !== undefined) {
        this.say(`${nameOf(checker)} ${checked.whyNotRun}, so it does not check the pair's work.`);
        continue;
      }
      const [first] = checked.faults;
      if (checked.hasFailed && first) {
        this.say(
          `${nameOf(checker)} finds faults already, and only new ones block a commit. The first: ${firstLine(first.text)}`,
        );
      }
      checkers.push({ ...checker, faults: checked.faults });
    }
    return checkers;
  }

  private say(text: string): void {
    if (!this.said.has(text)) this.session.journal.record({ type: "notice", text });
    this.said.add(text);
  }
}
