// What each JavaScript runner takes for tests in one package: its defaults, its configuration and its arguments.
import { basename, posix } from "node:path";
import { matcher } from "../../globs.ts";
import { commandsIn } from "../../shell/script-steps.ts";
import { type ConfigObject, objectsInFile, objectsInValue } from "./config-objects.ts";
import { asGlob } from "./layout.ts";
import { dependenciesOf, type Manifest } from "./manifest.ts";

export interface Package {
  folder: string;
  manifest: Manifest;
  /** From `folder`. */
  files: string[];
}

interface NodeRunner {
  /** Its names as a program, as a package and as a field of package.json. */
  names: string[];
  /** A glob of its configuration files. */
  configuration?: string;
  /** Its operands are test files, and not filters. */
  takesFiles?: boolean;
  /** What it takes when it is told nothing, beyond the names that are usual everywhere. */
  defaults?: string[];
  read?(object: ConfigObject, files: string[]): string[];
}

export const EXTENSIONS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];
export const SCRIPT = `{${EXTENSIONS.join(",")}}`;
const CONFIG = "{js,mjs,cjs,ts,mts,cts,json}";
/** After any other flag, the next word may be its value. */
const PRECEDES_A_FILE =
  /^(-b|--(|spec|recursive|exit|bail|check-leaks|parallel|serial|verbose|colors|tap|test(-only|-force-exit)?|enable-source-maps|(no|experimental)-(?!loader)[\w-]+))$/;
const TAKES_A_GLOB = /^--[\w-]*(ignore|exclude|include|watch|match|pattern)/;

function under(folders: string[], globs: string[]): string[] {
  return folders.length > 0 ? folders.flatMap((folder) => globs.map((glob) => posix.join(folder, glob))) : globs;
}

/** For each file that the expression takes, the widest glob that takes nothing else. */
function globsForRegex(source: string, files: string[]): string[] {
  let pattern: RegExp;
  try {
    pattern = new RegExp(source);
  } catch {
    // The runner reports that itself.
    return [];
  }
  const { tests = [], others = [] } = Object.groupBy(files, (file) => (pattern.test(`/${file}`) ? "tests" : "others"));
  const globs: string[] = [];
  for (const file of tests) {
    if (matcher(globs)(file)) continue;
    const ending = /([._-][a-z]+|[A-Z][a-z]+)\.\w+$/.exec(file)?.[0] ?? "";
    const byName = pattern.test(`/any${ending}`) ? [`**/*${ending}`] : [];
    const byFolder = posix.join(posix.dirname(file), `**/*${posix.extname(file)}`);
    globs.push([...byName, byFolder].find((glob) => !others.some(matcher([glob]))) ?? file);
  }
  return globs;
}

function readJest({ strings }: ConfigObject, files: string[]): string[] {
  const [rootDir = "."] = strings("rootDir");
  const placed = (path: string): string => posix.join(rootDir, path.replace("<rootDir>", "."));
  const roots = strings("roots").length > 0 ? strings("roots").map(placed) : [rootDir];
  const searched = files.filter(matcher(under(roots, ["**"])));
  return [
    ...strings("testMatch")
      .filter((glob) => !glob.startsWith("!"))
      .flatMap((glob) => (glob.startsWith("<rootDir>") ? placed(glob) : under(roots, [glob]))),
    ...strings("testRegex").flatMap((source) => globsForRegex(source, searched)),
  ];
}

const RUNNERS: NodeRunner[] = [
  {
    names: ["vitest"],
    configuration: `{vite,vitest}{,.*}.{config,workspace}.${CONFIG}`,
    read: ({ name, strings }) =>
      name === "test" || name === "typecheck" ? under([...strings("dir"), ...strings("root")], strings("include")) : [],
  },
  {
    names: ["jest"],
    configuration: `jest{,.*}.config.${CONFIG}`,
    defaults: [`**/{test,spec}.${SCRIPT}`],
    read: readJest,
  },
  {
    names: ["mocha", "_mocha"],
    configuration: ".mocharc.{js,cjs,mjs,json,jsonc,yml,yaml}",
    takesFiles: true,
    read: ({ strings }) => strings("spec"),
  },
  {
    names: ["ava"],
    configuration: `ava.config.${CONFIG}`,
    takesFiles: true,
    defaults: [`{src,source}/test.${SCRIPT}`, `**/test-*.${SCRIPT}`],
    read: ({ strings }) => strings("files"),
  },
  { names: ["--test"], takesFiles: true, defaults: [`**/{test,test-*,*-test,*_test}.${SCRIPT}`] },
  { names: ["tape", "tap"], takesFiles: true },
  {
    names: ["jasmine"],
    configuration: `{spec/support/,}jasmine.${CONFIG}`,
    takesFiles: true,
    read: ({ strings }) => under(strings("spec_dir"), [...strings("spec_files"), ...strings("helpers")]),
  },
  { names: ["cypress"], configuration: `cypress.config.${CONFIG}`, read: ({ strings }) => strings("specPattern") },
  {
    names: ["playwright", "@playwright/test"],
    configuration: `playwright{,-ct}.config.${CONFIG}`,
    read: ({ strings }) =>
      under(strings("testDir"), strings("testDir").length > 0 ? ["**"] : []).concat(
        strings("testMatch").map((glob) => posix.join("**", glob)),
      ),
  },
];

function operandsOf(args: string[]): string[] {
  return args.filter((arg, index) => {
    const before = args[index - 1] ?? "";
    const mayBeValue = /^-[^=]*$/.test(before) && !PRECEDES_A_FILE.test(before);
    return !/^-|\$/.test(arg) && (!mayBeValue || (arg.includes("*") && !TAKES_A_GLOB.test(before)));
  });
}

function namedConfigurations(args: string[]): string[] {
  const words = args.flatMap((arg) => arg.split("="));
  return words.filter((_, index) => /^(--config|-c)$/.test(words[index - 1] ?? ""));
}

function testsOf(runner: NodeRunner, { folder, manifest, files }: Package, commands: string[][]): string[] {
  const { names, configuration, takesFiles, defaults = [], read } = runner;
  const calls = commands.flatMap((words) => {
    const start = words.findIndex((word) => names.includes(basename(word, ".js")));
    return start < 0 ? [] : [words.slice(start + 1)];
  });
  const objects = [
    ...[...files.filter(matcher(configuration ? [configuration] : [])), ...calls.flatMap(namedConfigurations)].flatMap(
      (file) => objectsInFile(folder, file),
    ),
    ...names.flatMap((name) => objectsInValue(manifest[name])),
  ];
  const configured = objects.flatMap((object) => read?.(object, files) ?? []);
  const operands = takesFiles ? calls.map(operandsOf) : calls.map(() => []);
  const isInstalled = dependenciesOf(manifest).some((name) => names.includes(name));
  const isUntold = calls.length > 0 ? operands.some((given) => given.length === 0) : isInstalled;
  const told = [...configured, ...operands.flat()].map((path) => asGlob(folder, path));
  return [...told, ...(isUntold && configured.length === 0 ? defaults : [])].filter((glob) => !glob.startsWith("!"));
}

/** Globs from the package's folder. */
export function runnersTests(found: Package): string[] {
  const commands = Object.values(found.manifest.scripts).flatMap(commandsIn);
  return RUNNERS.flatMap((runner) => testsOf(runner, found, commands));
}
