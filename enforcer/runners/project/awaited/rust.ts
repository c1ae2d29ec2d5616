import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Awaited, awaitedByAll, type Fault, isFile, textOf } from "./fault.ts";

const MISSING_NAME = /^E04(05|12|22|25|32|33)$|^E053[12]$/;
const MISSING_MEMBER = /^E0(026|559|560|599|609|610)$/;
/** A signature, a trait's implementation or a visibility that is still the old one. */
const OLD_SHAPE = /^E0(023|027|046|050|053|061|063|107|277|308|369|407|423|600|603|608|614|616|618|624)$/;
/** The compiler cannot infer a type while a name is missing. */
const CONSEQUENCE = /^E028[23]$/;
const UNKNOWN_CRATE = /unlinked crate|undeclared crate|missing crate/;

function packageOf(file: string, root: string): string {
  let folder = dirname(file);
  while (folder.startsWith(`${root}/`) && !isFile(join(folder, "Cargo.toml"))) folder = dirname(folder);
  return folder;
}

/** Whether the line is in a file or a module of tests. */
function isTestCode({ file, root }: Fault, line: number): boolean {
  const source = textOf(file);
  if (/(\/tests?\/.*|[/_]tests?\.rs)$/.test(file.slice(packageOf(file, root).length))) return true;
  const lines = source.split("\n").slice(0, line);
  const item = lines.slice(0, -1).join("\n").split(/^\}/m).at(-1);
  const opensTests = /#\[cfg\(.*\btest\b.*\)\]\s*(#.*\s*)*(pub\S* )?mod \w+\s*\{|#\[(\w+::)*(rs)?test\b/;
  return opensTests.test(`${item}\n${lines.at(-1)}`) || /^#\[test\]/m.test(source);
}

/** The workspace's crates, whose roots are the fault's `importPaths`. */
class Crates {
  private readonly fault: Fault;
  private readonly roots: string[];
  private readonly sources: { path: string; text: string }[];

  constructor(fault: Fault) {
    this.fault = fault;
    this.roots = fault.importPaths ?? [];
    const folders = [...new Set(this.roots.map((root) => dirname(root)))];
    const paths = folders.flatMap((cwd) => globSync("**/*.rs", { cwd }).map((path) => join(cwd, path)));
    this.sources = [...new Set(paths)].map((path) => ({ path, text: textOf(path) }));
  }

  /** Where a name without a path would go: beside an inline test, or else into the package's crate. */
  get home(): string[] {
    const { file, root } = this.fault;
    const own = this.roots.filter((path) => packageOf(path, root) === packageOf(file, root));
    const isInline = this.sources.some(({ path }) => path === file);
    return isInline ? [file, ...own] : own.length > 0 ? own : this.roots;
  }

  declaring(name: string | undefined, kinds = "fn|struct|enum|trait|type|union|const|static"): string[] {
    const declaration = new RegExp(`\\b(${kinds}) ${name}\\b`);
    return name ? this.sources.filter(({ text }) => declaration.test(text)).map(({ path }) => path) : [];
  }

  /** The files that could hold what is missing from `a::b`. None for another's crate. */
  along([first = "", ...modules]: string[]): string[] {
    const isNamed = (path: string): boolean =>
      textOf(join(packageOf(path, this.fault.root), "Cargo.toml"))
        .replaceAll("-", "_")
        .match(/(?<=^name\s*=\s*["'])\w+/gm)
        ?.includes(first) ?? false;
    const isLocal = /^(crate|super|self)$/.test(first) || this.declaring(first, "mod|enum|struct").length > 0;
    const roots = isLocal ? this.home : this.roots.filter(isNamed);
    const below = modules.filter((name) => /^[a-z_]/.test(name));
    const files = roots.flatMap((root) =>
      below.flatMap((_, at) => [".rs", "/mod.rs"].map((end) => join(dirname(root), ...below.slice(0, at + 1)) + end)),
    );
    return [...files.filter(isFile).reverse(), ...roots];
  }
}

function awaitedName(error: string, headline: string, crates: Crates): Awaited {
  if (UNKNOWN_CRATE.test(error)) return [];
  const imported = /unresolved imports? `([\w:#]+)/.exec(headline)?.[1];
  if (imported) return crates.along(imported.split("::"));
  const [, name = ""] = /`(\w+)`/.exec(headline) ?? [];
  const owner = / in (?:crate |module |enum )?`([\w:]+)`/.exec(headline)?.[1];
  if (owner) return crates.along(owner.split("::"));
  const isFunction = headline.includes("cannot find function");
  // A new function may well have the name of one in the standard library.
  const isForgottenImport = /consider importing/.test(error) && (!isFunction || crates.declaring(name).length > 0);
  const isVariable = /cannot find value `[a-z_]/.test(headline);
  return isForgottenImport || isVariable || /^ass?ert/.test(name) ? undefined : crates.home;
}

function awaitedMember(error: string, headline: string, crates: Crates): Awaited {
  if (/is implemented but not in scope/.test(error)) return undefined;
  const type = /`[&\s]*(?:mut |dyn )?(?:\w+::)*(\w+)[^`]*`/.exec(headline.replace(/(named|field) `\w+`/, ""))?.[1];
  const owners = crates.declaring(type, "struct|enum|trait|type|union");
  if (owners.length > 0) return owners;
  // On another's type it is a trait of ours, or a result whose type is to change, unless it is nearly one of its own.
  const similar = /`(\w+)` with a similar name/.exec(error)?.[1];
  return similar && crates.declaring(similar).length === 0 ? undefined : crates.home;
}

function awaitedShape(error: string, crates: Crates): Awaited {
  const definition = /defined here\n\s*--> (.+?):\d/.exec(error)?.[1];
  const isLiteral = /\blet [^=\n]+= *("[^"]*"|[\d.]+|true|false);/.test(error) && /expected due to this/.test(error);
  if (isLiteral || definition?.startsWith("/") || /use `!` to invoke/.test(error)) return undefined;
  const named = [...new Set(error.match(/\b\w+(?=\()|\b[A-Z]\w+/g))].flatMap((name) => crates.declaring(name));
  return [...(definition ? named.filter((path) => path.endsWith(definition)) : named), ...crates.home];
}

function awaitedByError(error: string, crates: Crates): Awaited {
  const [, code = "", headline = ""] = /^error(?:\[(\w+)\])?: (.*)/.exec(error) ?? [];
  if (MISSING_NAME.test(code)) return awaitedName(error, headline, crates);
  if (MISSING_MEMBER.test(code)) return awaitedMember(error, headline, crates);
  if (OLD_SHAPE.test(code)) return awaitedShape(error, crates);
  const isNewMacro =
    headline.startsWith("cannot find macro") && !/similar name|consider importing|`\w*ass?ert/.test(error);
  return isNewMacro ? crates.home : undefined;
}

/** A doc-test is compiled when it runs, so its errors are its failure. */
export function isUncompiledDocTest({ file, text }: Fault): boolean {
  return file.endsWith(".rs") && text.endsWith("Couldn't compile the test.");
}

/** The text holds rustc's errors as it prints them. */
export function awaitedByRust(fault: Fault): Awaited {
  const errors = fault.text
    .split(/^(?=error(?:\[\w+\])?: )/m)
    .filter((error) => /^error(\[\w+\])?: (?!aborting)/.test(error) && !CONSEQUENCE.test(error.slice(6, 11)));
  const isDocTest = isUncompiledDocTest(fault);
  const isInTest = (error: string): boolean => isDocTest || isTestCode(fault, Number(/--> .+?:(\d+)/.exec(error)?.[1]));
  if (errors.length === 0 || !errors.every(isInTest)) return undefined;
  const crates = new Crates(fault);
  return awaitedByAll(errors.map((error) => awaitedByError(error, crates)));
}
