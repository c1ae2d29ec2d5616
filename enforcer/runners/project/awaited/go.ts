import { basename, dirname, join } from "node:path";
import { namesIn } from "../../../disk.ts";
import { type Awaited, awaitedByAll, type Fault, isFile, textOf } from "./fault.ts";

const MISSING_PACKAGE = /provides package ([^\s;:]+)|package (\S+) is not in (?:std|GOROOT)/;
const MISSING_MEMBER =
  / undefined \(type |unknown field |\(missing method |\(no value\) used as value|(too many|not enough) arguments in call to (?!t\.)/;
/** The package of the type that lacks a member, where that is not the test's own. */
const OWNER = /(?: undefined \(type|in struct literal of type) \*?(\w+)\./;
const OWN_TYPE = /(?: undefined \(type|in struct literal of type) \*?(\w+)(?![\w.])/;
/** What the compiler adds when a name is undefined or a signature is still the old one. */
const CONSEQUENCE = /too many errors|assignment mismatch: .* returns/;

function packageFiles(importPath: string, { root, file }: Fault): string[] {
  let folder = dirname(file);
  while (folder.startsWith(`${root}/`) && !isFile(join(folder, "go.mod"))) folder = dirname(folder);
  const module = /^module\s+"?([^\s"]+)/m.exec(textOf(join(folder, "go.mod")))?.[1];
  if (!module || !`${importPath}/`.startsWith(`${module}/`)) return [];
  return [join(folder, importPath.slice(module.length), `${basename(importPath)}.go`)];
}

/** Undefined if the file imports no package of this name. */
function importedFiles(name: string, fault: Fault): Awaited {
  const imported = new RegExp(`\\b${name} "([^"]+)"|"((?:[^"\\s]+/)?${name})"`).exec(textOf(fault.file));
  return imported ? packageFiles(imported[1] ?? imported[2] ?? "", fault) : undefined;
}

/** No source can give a member to a type that the tests declare. */
function isOfTestType(line: string, { file }: Fault): boolean {
  const type = OWN_TYPE.exec(line)?.[1];
  const tests = type ? namesIn(dirname(file)).filter((name) => name.endsWith("_test.go")) : [];
  return tests.some((name) => new RegExp(`^\\s*type ${type}\\b`, "m").test(textOf(join(dirname(file), name))));
}

function awaitedByLine(line: string, fault: Fault): Awaited {
  const missingPackage = MISSING_PACKAGE.exec(line);
  if (missingPackage) return packageFiles(missingPackage[1] ?? missingPackage[2] ?? "", fault);
  const source = textOf(fault.file);
  const sibling = [fault.file.replace(/_test\.go$/, ".go")];
  const [, name, member] = /: undefined: (\w+)(\.\w+)?/.exec(line) ?? [];
  if (!name) {
    if (isOfTestType(line, fault)) return undefined;
    const owner = OWNER.exec(line)?.[1];
    const files = (owner && importedFiles(owner, fault)) || sibling;
    // What another module's type lacks is misspelt.
    return files.length > 0 && (MISSING_MEMBER.test(line) || CONSEQUENCE.test(line)) ? files : undefined;
  }
  if (member) return importedFiles(name, fault) ?? sibling;
  const isForgottenImport = /^[a-z]+$/.test(name) && new RegExp(`\\b${name}\\.[A-Z]`).test(source);
  return isForgottenImport ? undefined : sibling;
}

export function awaitedByGo(fault: Fault): Awaited {
  if (!fault.file.endsWith("_test.go")) return undefined;
  return awaitedByAll(fault.text.split("\n").map((line) => awaitedByLine(line, fault)));
}
