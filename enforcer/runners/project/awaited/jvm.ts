import { dirname, extname, join, relative } from "node:path";
import { type JvmSource, JvmSources, nearestFirst, readJvmSource } from "../../jvm-classes.ts";
import { type Awaited, awaitedByAll, type Fault } from "./fault.ts";

const TEST_FOLDER = /(^|\/)(src\/\w*[tT]est\w*|src\/it|tests?)\//;
const ASSERTION = /^(as+e?r?t|verify|expect|fail$|when$|mock$|should)/;
/** Without an import, these are a slip and not a class of the project's. */
const WELL_KNOWN =
  /^((Array|Linked)?List|(Linked)?(Hash|Tree)?(Map|Set)|Arrays|Collections?|Collectors|Optional|Objects|(Int)?Stream|Iterator|Comparator|Big(Decimal|Integer)|Local(Date|Time|DateTime)|Duration|Instant|Files?|Paths?|UUID|Locale|IOException|As+e?r?t(ions)?|Mockito|(Parameterized)?Test|(Before|After)(Each|All|Class)?|Nested|DisplayName|Disabled|Ignore|(Value|Csv|Method|Enum)Source)$/;
/** Their packages' neighbours belong to other projects. */
const SHARED_PARENT = /^(\w+|org\.apache(\.commons)?|com\.google|(com|io)\.github)?$/;
const WRONG_CALL = /(?:method|constructor) (\w+) in .* cannot be applied|no suitable \w+ found for (\w+)/;
/** A signature or a visibility that is still the old one, in javac's words and then in Kotlin's. */
const OLD_SHAPE =
  /incompatible types|incomparable types|cannot be dereferenced|'void' type not allowed|bad operand type|has (private|protected) access|is not public in|does not override|is never thrown|non-static method|cannot infer type|does not take parameters|Too many arguments|No value passed|No parameter with name|Cannot find a parameter|[tT]ype mismatch|overrides nothing|Cannot access/;

/** A test file that does not compile, among the project's other sources. */
class Surroundings {
  readonly test: JvmSource;
  private readonly main: JvmSource[];
  private readonly mainFolder: string;

  constructor({ file, root }: Fault) {
    this.test = readJvmSource(file);
    const sources = new JvmSources(root).all((path) => !TEST_FOLDER.test(relative(root, path)));
    this.main = nearestFirst(sources, file);
    const folder = `${relative(root, dirname(file))}/`;
    const [, module = "", language] = /^(.*?)src\/\w+\/(java|kotlin)\//.exec(folder) ?? [];
    this.mainFolder = join(root, language ? `${module}src/main/${language}` : "src");
  }

  declaring(type: string | undefined): string[] {
    const name = type?.replace(/<.*/, "").split(".").at(-1) ?? "";
    return this.main
      .filter(({ types }) => types.includes(name))
      .map(({ path }) => path)
      .slice(0, 1);
  }

  /** The source files whose types `text` names. */
  namedIn(text: string): string[] {
    return [...new Set(text.match(/\b[A-Z]\w*/g))].flatMap((name) => this.declaring(name));
  }

  hasMethod(name: string): boolean {
    return this.main.some(({ text }) => new RegExp(`(?<![.\\w])${name}\\(`).test(text));
  }

  /** The imports that end in `name`, without it. */
  importsOf(name: string): string[] {
    const imports = this.test.text.matchAll(/\bimport\s+(?:static\s+)?([\w.]+)\.(\w+|\*)(?![\w.])/g);
    return [...imports].flatMap(([, from = "", last]) => (last === name ? from : []));
  }

  /** The file for `name` in a package or a class. None if that is a third party's. */
  fileFor(owner: string, name: string): string[] {
    const [, outerPackage = "", outer] = /^((?:[a-z_]\w*\.)*)([A-Z]\w*)/.exec(owner) ?? [];
    if (outer)
      return this.declaring(outer).length > 0 ? this.declaring(outer) : this.fileFor(outerPackage.slice(0, -1), outer);
    const isOwn = [this.test, ...this.main].some((source) => {
      const parent = source.package.replace(/\.?\w+$/, "");
      const base = SHARED_PARENT.test(parent) ? source.package : parent;
      return `${owner}.`.startsWith(`${base}.`);
    });
    return isOwn ? [join(this.mainFolder, ...owner.split("."), name + extname(this.test.path))] : [];
  }
}

function nonEmpty(files: string[]): Awaited {
  return files.length > 0 ? files : undefined;
}

/** A name that stands alone: imported, of the test's own package, or a slip. */
function awaitedName(name: string, isCall: boolean, around: Surroundings): Awaited {
  const [from] = around.importsOf(name);
  if (from) return around.fileFor(from, name);
  if (WELL_KNOWN.test(name) || ASSERTION.test(name)) return undefined;
  const { test } = around;
  if (/^[A-Z]/.test(name) && !/^[A-Z\d_]{2,}$/.test(name)) {
    return around.declaring(name).length > 0 ? undefined : around.fileFor(test.package, name);
  }
  if (!isCall && /^[a-z]/.test(name)) return undefined;
  if (test.path.endsWith(".kt")) return around.fileFor(test.package, test.types[0]?.replace(/Tests?$/, "") || name);
  return nonEmpty(around.importsOf("*").flatMap((owner) => around.declaring(owner)));
}

function awaitedSymbol(error: string, line: string, around: Surroundings): Awaited {
  const [, kind, name = ""] = /symbol ?: (\w+) (?:<.*>)?(\w+)/.exec(error) ?? [];
  const [, place, owner] = /location: (?:variable \w+ of )?(@?\w+) ([\w.]+)/.exec(error) ?? [];
  if (place === "package" && owner) return around.fileFor(owner, name);
  const isQualified = new RegExp(`(\\.|::)\\s*${name}\\b`).test(line) && !/^\s*import\b/.test(line);
  const isInTest = !owner || around.test.types.includes(owner.split(".").at(-1) ?? "");
  if (!isInTest) return nonEmpty(around.declaring(owner));
  return isQualified && !owner ? nonEmpty(around.namedIn(line)) : awaitedName(name, kind === "method", around);
}

/** Kotlin's compiler does not say in what it has looked for the name. */
function awaitedReference(name: string, line: string, around: Surroundings): Awaited {
  const imported = /^\s*import\s+([\w.]+)\.(\w+)/.exec(line);
  if (imported) return around.fileFor(imported[1] ?? "", imported[2] ?? "");
  if (!new RegExp(`\\.${name}\\b`).test(line))
    return awaitedName(name, new RegExp(`\\b${name}\\s*[({]`).test(line), around);
  return ASSERTION.test(name) ? undefined : nonEmpty(around.namedIn(`${line} ${around.test.text}`));
}

function awaitedByError(error: string, around: Surroundings): Awaited {
  const line = around.test.text.split("\n")[Number(/:(\d+): /.exec(error)?.[1]) - 1] ?? "";
  const message = error.replace(/^.*?:\d+: /, "");
  if (message.startsWith("cannot find symbol")) return awaitedSymbol(message, line, around);
  const reference = /^Unresolved reference:? '?(\w+)/.exec(message)?.[1];
  if (reference) return awaitedReference(reference, line, around);
  const missing = /^package ([\w.]+) does not exist/.exec(message)?.[1];
  if (missing && /^[A-Z]/.test(missing)) return awaitedName(missing.replace(/\..*/, ""), false, around);
  if (missing) return around.fileFor(missing, new RegExp(`${missing}\\.(\\w+)`).exec(line)?.[1] ?? "package-info");
  const [isCall, applied, sought] = WRONG_CALL.exec(message) ?? [];
  const callee = applied ?? sought ?? "";
  const isOwnCall = around.hasMethod(callee) || around.declaring(callee).length > 0;
  const isOldShape = isCall ? isOwnCall : OLD_SHAPE.test(message) && !/= *("[^"]*"|[\d.]+|true|false);?\s*$/.test(line);
  return isOldShape
    ? (nonEmpty(around.namedIn(`${message} ${line}`)) ?? nonEmpty(around.namedIn(around.test.text)))
    : undefined;
}

/** The text holds the compiler's errors for one file, each with its details indented below it. */
export function awaitedByJvm(fault: Fault): Awaited {
  if (!TEST_FOLDER.test(relative(fault.root, fault.file))) return undefined;
  const errors = fault.text
    .split(/\n(?! )/)
    .filter((error) => !/static import only from|Cannot infer type for/.test(error));
  const around = new Surroundings(fault);
  return errors.length > 0 ? awaitedByAll(errors.map((error) => awaitedByError(error, around))) : undefined;
}
