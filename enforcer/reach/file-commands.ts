// Commands whose operands are the files that they write.
import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { unlessUnreachable } from "../disk.ts";
import { noteWord, operandsOf, type Reading } from "./reading.ts";

export const FILE_UTILITY = /^(rm|unlink|shred|mv|touch|tee|chmod|chown|truncate|dd|sed|awk|sort|uniq)$/;
export const COPIER = /^(cp|ln|install|rsync)$/;
const GIT_WRITES_NAMED = /^(checkout|restore|rm|mv)$/;
const GIT_WRITES_ANY =
  /^(checkout|switch|stash|reset|clean|apply|am|merge|rebase|pull|revert|cherry-pick|checkout-index)$/;

function readCopy(args: string[], reading: Reading): void {
  const sources = operandsOf(args);
  const destination = (args.includes("-t") ? sources.shift() : sources.pop()) ?? "";
  const isDeep = args.some((arg) => /^-\w*[rRa]|^--recursive$/.test(arg)) && !/^\.\/?$/.test(destination);
  const isNew = !reading.folders.some((folder) => unlessUnreachable(() => statSync(resolve(folder, destination))));
  noteWord(destination, isDeep || isNew ? "all files" : "file", reading);
  for (const source of sources) noteWord(join(destination, basename(source)), "all files", reading);
}

export function readFileUtility(name: string, args: string[], reading: Reading): void {
  if (name === "mv" || COPIER.test(name)) readCopy(args, reading);
  if (COPIER.test(name)) return;
  const operands = operandsOf(args).map((operand) => (name === "dd" ? operand.replace(/^of=/, "") : operand));
  const isProgram = (operand: string, at: number): boolean =>
    /^(sed|awk)$/.test(name) && (at === 0 || args[args.indexOf(operand) - 1] === "-e");
  for (const [at, operand] of (name === "mv" && !args.includes("-t") ? operands.slice(0, -1) : operands).entries()) {
    if (isProgram(operand, at)) reading.writes.texts.push(operand);
    else noteWord(operand, /^(rm|mv|chmod)$/.test(name) ? "all files" : "file", reading);
  }
  // `sed -i.bak` leaves a copy.
  const suffix = name === "sed" && args.map((arg) => /^-i(.+)/.exec(arg)?.[1]).find(Boolean);
  if (suffix) for (const operand of operands.slice(1)) noteWord(operand + suffix, "file", reading);
}

export function readGit(args: string[], reading: Reading): void {
  const start = args.findIndex((arg, at) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  const [action = "", ...rest] = args.slice(start);
  const folder = args.slice(0, start).find((_, at) => args[at - 1] === "-C") ?? ".";
  const paths = GIT_WRITES_NAMED.test(action) || rest.includes("--") ? operandsOf(rest) : [];
  if (GIT_WRITES_NAMED.test(action) || GIT_WRITES_ANY.test(action))
    for (const path of paths) noteWord(join(folder, path), "all files", reading);
  if (GIT_WRITES_ANY.test(action) && !rest.includes("--")) reading.writes.isComputed = true;
  // Hooks, and the network.
  if (/^(commit|push|fetch|clone)$/.test(action)) reading.writes.runsCode = true;
}
