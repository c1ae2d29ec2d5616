// What every page shares: its frame, its tabs, its policy, and how it is written.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { replaceFile } from "../../../enforcer/disk.ts";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { render } from "../../../templates/render.ts";
import type { Prefix } from "../wording.ts";

/** How every page starts, and how an earlier one is recognised. */
const REPORT_MARK = "<!doctype html>\n<!-- tdd-pair report -->";

export interface PageOptions {
  /** Whether to replace a file that is no earlier page. */
  force?: boolean;
  prefix?: Prefix;
}

export interface Tab {
  id: string;
  name: string;
  /** What stands on the tab, where its name is too long. */
  short?: string;
  kind?: string;
  html: string;
}

/** The whole page. Its policy lets it load nothing, and run no script but its own. */
export function renderPage(page: { title: string; about: string; tabs: Tab[] }): string {
  const script = render("report-script", {});
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const tabs = page.tabs.map((tab) => ({ short: tab.name, kind: "", ...tab }));
  return `${REPORT_MARK}\n${render("report.html", { ...page, tabs, style: render("report-style", {}), script, scriptHash })}`;
}

/** Replaces nothing but an earlier page, unless forced. `option` is the one with which the user names the file. */
export function writePage(page: string, path: string, force: boolean, option: string): void {
  try {
    if (!force && existsSync(path) && !readFileSync(path, "utf8").startsWith(REPORT_MARK)) {
      throw new UserError(
        `${path} exists and is not an earlier report.`,
        `Name another with ${option}, or add --force.`,
      );
    }
    // A device, such as /dev/stdout, cannot be replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, page);
    else replaceFile(dirname(path), basename(path), page);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`The report cannot be written to ${path}: ${messageOf(error)}.`, `Name a file with ${option}.`);
  }
}
