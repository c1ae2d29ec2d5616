import { existsSync, realpathSync } from "node:fs";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import JSON5 from "json5";
import { z } from "zod";
import { isWithin } from "../../../disk.ts";
import { foldersUpFrom } from "../../../rules/location.ts";
import { type Awaited, awaitedByAll, type Fault, isFile, textOf } from "./fault.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];
const MISSING_MODULE = [
  /Cannot find (?:module|package) '([^']+)'/,
  /Failed to resolve import "([^"]+)"/,
  /Failed to load url (.+?) \(resolved id/,
  /Could not locate module (\S+) mapped as/,
];
const MISSING_NAME = [
  /requested module '([^']+)' does not provide an export/,
  /Named export '.+' not found\. The requested module '([^']+)'/,
  /'"([^"]+)"' has no exported member/,
];
/** TypeScript's errors for a member, an option or a signature that is not there. */
const OTHER_SHAPE = /TS(2322|2339|2345|2353|2551|2554|2561|2769):/;
const ASSERTION_TYPE = /on type '(Assert|\w*Matchers|typeof assert|ExecutionContext)/;
/** These follow from a name that is missing. */
const UNTYPED = /TS70(06|31):/;
const tsconfigSchema = z.object({
  compilerOptions: z.object({ baseUrl: z.string().default("."), paths: z.record(z.string(), z.array(z.string())) }),
});

function firstCapture(patterns: RegExp[], text: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

function tsconfigTargets(specifier: string, cwd: string): string[] {
  try {
    const { baseUrl, paths } = tsconfigSchema.parse(JSON5.parse(textOf(join(cwd, "tsconfig.json")))).compilerOptions;
    return Object.entries(paths).flatMap(([alias, targets]) => {
      const prefix = alias.replace(/\*$/, "");
      if (prefix === "" || !specifier.startsWith(prefix)) return [];
      return targets.map((target) => resolve(cwd, baseUrl, target.split("*").join(specifier.slice(prefix.length))));
    });
  } catch {
    // No tsconfig, or one without aliases.
    return [];
  }
}

/** A package of the same workspace is a link in node_modules. Its exports usually lead into `src`, or to its root. */
function workspaceTargets(specifier: string, { root, file }: Fault): string[] {
  const [, name = "", subpath = "index"] = /^((?:@[^/]+\/)?[^/]+)(?:\/(.+))?/.exec(specifier) ?? [];
  const link = foldersUpFrom(dirname(file))
    .map((folder) => join(folder, "node_modules", name))
    .find((path) => existsSync(path));
  const folder = link && realpathSync(link);
  const isOwn = folder && isWithin(root, folder) && !folder.slice(root.length).includes("/node_modules/");
  return isOwn ? [join(folder, "src", subpath), join(folder, subpath)] : [];
}

function targetsOf(specifier: string, fault: Fault): string[] {
  const { cwd, file } = fault;
  if (specifier.startsWith("file:")) return [fileURLToPath(specifier)];
  if (isAbsolute(specifier)) return [specifier, join(cwd, specifier)];
  if (specifier.startsWith(".")) return [resolve(dirname(file), specifier)];
  const aliased = /^(?:[@~#]\/|[#$]|(?=src\/))(.+)/.exec(specifier)?.[1];
  return [
    ...tsconfigTargets(specifier, cwd),
    ...workspaceTargets(specifier, fault),
    ...(aliased ? [join(cwd, "src", aliased), join(cwd, aliased)] : []),
  ];
}

function filesFor(specifier: string, fault: Fault): string[] {
  const extensions = [extname(fault.file), ...EXTENSIONS];
  return targetsOf(specifier, fault).flatMap((target) => {
    const stem = target.replace(/\.[cm]?[jt]sx?$/, "");
    const spellings = [stem, join(stem, "index")].flatMap((base) => extensions.map((extension) => base + extension));
    return extname(target) ? [target, ...spellings] : spellings;
  });
}

/** Vitest, jest and `require` give `undefined` for a name that is not exported, so the fault shows at its first call. */
function originOfUncallable({ text, file }: Fault): string | undefined {
  const name = /(\w+)\)? is not a (?:function|constructor)/.exec(text)?.[1];
  const imports = textOf(file).matchAll(/(?:import|const)\s([^;'"=]+?)(?:from\s*|=\s*require\()["']([^"']+)/g);
  return name && [...imports].find(([, names]) => names?.split(/\W+/).includes(name))?.[2];
}

/** A compiler's error does not say whose type it is, so it may be any of those that the test imports. */
function importedFiles(fault: Fault): string[] {
  const imports = [...textOf(fault.file).matchAll(/\bfrom\s*["']([^"']+)/g)];
  return imports.flatMap(([, specifier = ""]) => filesFor(specifier, fault)).filter(isFile);
}

export function awaitedByJavaScript(fault: Fault): Awaited {
  const lines = fault.text.match(/ error TS\d+: .*/g)?.filter((line) => !UNTYPED.test(line));
  if (!lines?.length) return awaitedByLoader(fault);
  const isOfOwnType = (line: string): boolean => OTHER_SHAPE.test(line) && !ASSERTION_TYPE.test(line);
  return awaitedByAll(
    lines.map((text) => (isOfOwnType(text) ? importedFiles(fault) : awaitedByLoader({ ...fault, text }))),
  );
}

function awaitedByLoader(fault: Fault): Awaited {
  const module = firstCapture(MISSING_MODULE, fault.text);
  if (module) {
    const files = filesFor(module, fault);
    // A module that exists is imported by a wrong spelling.
    return files.some(isFile) ? [] : files;
  }
  const owner = firstCapture(MISSING_NAME, fault.text) ?? originOfUncallable(fault);
  return owner ? filesFor(owner, fault).filter(isFile) : undefined;
}
