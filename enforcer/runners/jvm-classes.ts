// Java's and Kotlin's test runners name classes. This finds the files.
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { unlessUnreachable } from "../disk.ts";

const SOURCE = /\.(java|kt|groovy|scala)$/;
const CLASS_NAME = /^[\p{L}_][\p{L}\d_.$]*$/u;

export interface JvmSource {
  /** Absolute. */
  path: string;
  text: string;
  package: string;
  /** The simple names of the types that it declares, at any depth. */
  types: string[];
}

export function isJvmSource(path: string): boolean {
  return SOURCE.test(path);
}

/** The absolute paths of the files so named, outside of build output. Under `src`, a package may be named `build`. */
export function findOutsideBuilds(
  folder: string,
  name: RegExp,
  depth = Number.POSITIVE_INFINITY,
  inSource = false,
): string[] {
  const entries = unlessUnreachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return name.test(entry.name) ? [path] : [];
    const isLeftOut =
      /^(\.|node_modules$|venv$)/.test(entry.name) || (!inSource && /^(target|build)$/.test(entry.name));
    return depth === 0 || isLeftOut ? [] : findOutsideBuilds(path, name, depth - 1, inSource || entry.name === "src");
  });
}

export function readJvmSource(path: string): JvmSource {
  const text = unlessUnreachable(() => readFileSync(path, "utf8")) ?? "";
  const code = text.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\//g, "");
  const types = code.match(/(?<=(?<![.:])\b(?:class|interface|enum|record|object) +)(?!class\b)[\p{L}_][\p{L}\d_]*/gu);
  return { path, text, package: /\bpackage\s+([\w.]+)/.exec(code)?.[1] ?? "", types: [...(types ?? [])] };
}

export function qualifiedNames(source: JvmSource): string[] {
  return source.types.map((type) => (source.package ? `${source.package}.${type}` : type));
}

function sharedLength(path: string, other: string): number {
  const index = [...path].findIndex((character, at) => character !== other[at]);
  return index < 0 ? path.length : index;
}

/** Modules may each have a class of one name, so the nearest comes first. */
export function nearestFirst(sources: JvmSource[], near: string): JvmSource[] {
  return sources.toSorted((one, other) => sharedLength(other.path, near) - sharedLength(one.path, near));
}

/** `adds(int)[2]` is the second row of `adds`. */
function methodPath(reported: string, { text }: JvmSource): string[] {
  const titled = text.split(`@DisplayName(${JSON.stringify(reported)})`)[1];
  const method = titled && /^[^;]*?\b(?:void|fun)\s+(\w+)/.exec(titled)?.[1];
  if (method && !/^\s*(@\w+\s+)*((public|inner)\s+)?class\b/.test(titled)) return [method];
  const [, name, row] = /^([^[({]+?)(?:\([^)]*\)|\{[^}]*\})? ?(\[.*)?$/s.exec(reported) ?? [];
  return name ? [name, ...(row ? [row] : [])] : [reported || "(class set-up)"];
}

/** A project's JVM sources as they are now, read when they are first needed. */
export class JvmSources {
  private readonly root: string;
  private paths: string[] | undefined;
  private readonly sources = new Map<string, JvmSource>();
  private readonly declarations = new Map<string, JvmSource[]>();

  constructor(root: string) {
    this.root = root;
  }

  all(isWanted: (path: string) => boolean = () => true): JvmSource[] {
    this.paths ??= findOutsideBuilds(this.root, SOURCE);
    return this.paths.filter(isWanted).map((path) => {
      const source = this.sources.get(path) ?? readJvmSource(path);
      this.sources.set(path, source);
      return source;
    });
  }

  private declaring(name: string): JvmSource[] {
    const known = this.declarations.get(name);
    if (known) return known;
    const declares = (source: JvmSource): boolean => qualifiedNames(source).includes(name);
    const namesakes = this.all((path) => basename(path, extname(path)) === name.split(".").at(-1)).filter(declares);
    const found = namesakes.length > 0 ? namesakes : this.all().filter(declares);
    this.declarations.set(name, found);
    return found;
  }

  /** Puts the root-relative file in place of a test's class, and the class into its name. `near` is in its module. */
  locate<Test extends { file: string; name: string }>(test: Test, near = this.root): Test {
    if (!CLASS_NAME.test(test.file)) return test;
    const [outer = ""] = test.file.split("$");
    const [source] = nearestFirst(this.declaring(outer), near);
    if (!source) return test;
    const classes = test.file.slice(outer.lastIndexOf(".") + 1).split("$");
    const name = [...classes, ...methodPath(test.name, source)].join(" > ");
    return { ...test, file: relative(this.root, source.path), name };
  }
}
