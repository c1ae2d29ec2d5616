import { basename, dirname, join } from "node:path";
import { type Awaited, type Fault, isFile, textOf } from "./fault.ts";

const MISSING_PACKAGE = /provides package ([^\s;:]+)|package (\S+) is not in (?:std|GOROOT)/;
const MISSING_MEMBER =
  /undefined \(type (?!\*?testing\.)|unknown field |(too many|not enough) arguments in call to (?!t\.)/;
/** What the compiler adds when a name is undefined or a signature is still the old one. */
const CONSEQUENCE = /too many errors|assignment mismatch: .* returns/;

function packageFiles(importPath: string, { root, file }: Fault): string[] {
  let folder = dirname(file);
  while (folder.startsWith(`${root}/`) && !isFile(join(folder, "go.mod"))) folder = dirname(folder);
  const module = /^module\s+"?([^\s"]+)/m.exec(textOf(join(folder, "go.mod")))?.[1];
  if (!module || !`${importPath}/`.startsWith(`${module}/`)) return [];
  return [join(folder, importPath.slice(module.length), `${basename(importPath)}.go`)];
}

function awaitedByLine(line: string, fault: Fault): Awaited {
  const missingPackage = MISSING_PACKAGE.exec(line);
  if (missingPackage) return packageFiles(missingPackage[1] ?? missingPackage[2] ?? "", fault);
  const source = textOf(fault.file);
  const sibling = [fault.file.replace(/_test\.go$/, ".go")];
  const [, name, member] = /: undefined: (\w+)(\.\w+)?/.exec(line) ?? [];
  if (!name) return MISSING_MEMBER.test(line) || CONSEQUENCE.test(line) ? sibling : undefined;
  if (member) {
    const imported = new RegExp(`\\b${name} "([^"]+)"|"((?:[^"\\s]+/)?${name})"`).exec(source);
    return imported ? packageFiles(imported[1] ?? imported[2] ?? "", fault) : sibling;
  }
  const isForgottenImport = /^[a-z]+$/.test(name) && new RegExp(`\\b${name}\\.[A-Z]`).test(source);
  return isForgottenImport ? undefined : sibling;
}

/** The compiler lists every fault of a file, and all of them must be of this kind. */
export function awaitedByGo(fault: Fault): Awaited {
  if (!fault.file.endsWith("_test.go")) return undefined;
  const lines = fault.text.split("\n").map((line) => awaitedByLine(line, fault));
  if (lines.includes(undefined)) return undefined;
  return lines.some((files) => files?.length === 0) ? [] : lines.flatMap((files) => files ?? []);
}
