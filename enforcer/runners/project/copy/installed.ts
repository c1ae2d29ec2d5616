// What installing a project has put in its working tree. Build folders are left out: they hold the user's own code.
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { statOf, unlessUnreachable } from "../../../disk.ts";
import { inCopy, type Trees } from "./trees.ts";

const PACKAGES = "node_modules";
/** Small things that git often ignores, and without which tests cannot start. */
const SET_UP = /^(Cargo\.lock|gradle-wrapper\.jar|_version\.py|.+\.(egg-info|so|pyd))$/;
/** The other hidden folders among the packages are caches and state, which a run in the copy must not share. */
const HOLDS_PACKAGES = /^([^.]|\.(bin|pnpm|store|bun|prisma)$)/;

export function isPythonEnvironment(folder: string): boolean {
  return existsSync(join(folder, "pyvenv.cfg"));
}

/** Links each package by itself, so that a package of the workspace can lead to the copy. */
function linkPackages(folder: string, target: string, trees: Trees): void {
  mkdirSync(target);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [from, to] = [join(folder, entry.name), join(target, entry.name)];
    const real = unlessUnreachable(() => realpathSync(from));
    if (!real || !(entry.isFile() || HOLDS_PACKAGES.test(entry.name))) continue;
    if (/^(@|\.bin$)/.test(entry.name) && statOf(real)?.isDirectory()) linkPackages(from, to, trees);
    // pnpm's commands are scripts that find their package from where they are.
    else if (entry.isFile()) copyFileSync(from, to);
    else symlinkSync(relative(trees.original, real).split("/").includes(PACKAGES) ? real : inCopy(trees, real), to);
  }
}

/** Adds to the copy of `folder` what is installed directly in it. */
export function addInstalled(folder: string, trees: Trees): void {
  for (const name of unlessUnreachable(() => readdirSync(folder)) ?? []) {
    const from = join(folder, name);
    const to = inCopy(trees, from);
    if (name === PACKAGES && statOf(to)?.isSymbolicLink()) rmSync(to);
    if (statOf(to) || !existsSync(from)) continue;
    if (name === PACKAGES) linkPackages(from, to, trees);
    else if (/^(\.?venv|vendor)$/.test(name) || isPythonEnvironment(from)) symlinkSync(from, to);
    else if (SET_UP.test(name)) cpSync(from, to, { recursive: true, dereference: true });
  }
}
