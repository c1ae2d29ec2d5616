// Puts versions of a solution into namespaces, and gives the tests classes and functions that pass their calls on.
// The tests are then compiled once, and a solution's calls to itself do not go through the proxies.
import { posix } from "node:path";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import type { TestTarget } from "../language.ts";
import { type CppFunction, edited, namesIn, outlineOf, removal, undefinitions } from "./outline.ts";
import { versionFile } from "./test-events.ts";

export interface Proxying {
  sources: string[];
  /** Statements to run before each version is loaded. */
  beforeVersion?(version: number): string;
  /** Statements with which a proxy starts. Its parameters are `a0`, `a1` and so on. A class has `int observed`. */
  beforeCall?(declared: CppFunction): string;
}

/** Includes and additions to `std` cannot stand in a namespace, and only once in a program. */
function inNamespace(parse: Parse, source: string, version: number): string {
  const outline = outlineOf(parse, source);
  const open = `namespace version${version} {`;
  const global = outline.statements.filter(
    ({ type, text }) =>
      type === "preproc_include" || /^(namespace\s+std\b|template\s*<\s*>\s*\w+\s+(std::)?hash\b)/.test(text),
  );
  const edits = global.map((node) => {
    const line = source.slice(0, node.end).split("\n").length;
    return version > 0 ? removal(node) : { ...node, text: `}\n${node.text}\n;${open}\n#line ${line}\n` };
  });
  return `${open}\n#line 1\n${edited(source, edits)}\n}\n${undefinitions(outline)}`;
}

class ProxyWriter {
  private readonly proxying: Proxying;

  constructor(proxying: Proxying) {
    this.proxying = proxying;
  }

  /** `statement` gets a version's namespace. */
  private inEach(statement: (space: string) => string): string {
    const cases = this.proxying.sources.map((_, at) => `case ${at}: ${statement(`::version${at}`)}`);
    return `switch (tdd_pair::version) {\n${cases.join("\n")}\n}\nstd::abort();`;
  }

  function(declared: CppFunction): string {
    const { name, owner, isStatic, params, required } = declared;
    const returns = declared.returns === "auto" ? "decltype(auto)" : declared.returns;
    // One for each number of arguments, since default values may name what is private.
    const counts = Array.from({ length: params.length - required + 1 }, (_, more) => required + more);
    const overloads = counts.map((count) => {
      const given = params.slice(0, count);
      const head = `${name}(${given.map((param, at) => `std::type_identity_t<${param.declared}> a${at}`).join(", ")})`;
      const args = given.map((_, at) => `static_cast<decltype(a${at})&&>(a${at})`).join(", ");
      const start = this.proxying.beforeCall?.(declared) ?? "";
      if (name === owner)
        return `${head} {\n${start}\n${this.inEach((space) => `real = new ${space}::${owner}(${args}); return;`)}\n}`;
      const target = (space: string): string =>
        !owner ? `${space}::` : isStatic ? `${space}::${owner}::` : `static_cast<${space}::${owner}*>(real)->`;
      const calls = this.inEach((space) => `return ${target(space)}${name}(${args});`);
      return `${owner && isStatic ? "static " : ""}${returns} ${head}${owner && !isStatic ? " const" : ""} {\n${start}\n${calls}\n}`;
    });
    return overloads.join("\n");
  }

  class(name: string, members: CppFunction[]): string {
    const isMade = members.some((member) => member.name === name);
    const made = `${name}() {\n${this.inEach((space) => `real = new ${space}::${name}(); return;`)}\n}`;
    const lines = [...(isMade ? [] : [made]), ...members.map((member) => this.function(member))];
    return `struct ${name} {\nvoid* real;\nint observed = -1;\n${lines.join("\n")}\n};`;
  }
}

/** The files to run in place of the target's. */
export function proxied(
  parse: Parse,
  { implementation, test }: TestTarget,
  proxying: Proxying,
): Record<string, string> {
  const { sources, beforeVersion } = proxying;
  const { classes, functions } = outlineOf(parse, implementation.source);
  const used = namesIn(parse(test.source).root);
  const offered = functions.filter(
    ({ name, scope, isPublic, isTemplate }) => used.has(name) && !scope && isPublic && !isTemplate,
  );
  const writer = new ProxyWriter(proxying);
  const owners = classes
    .filter(({ name, scope, isDefined }) => used.has(name) && !scope && isDefined)
    .map(({ name }) => name);
  const free = offered.filter(({ owner, name }) => !owner && name !== "main");
  const lines = [
    ...sources.flatMap((_, at) => [beforeVersion?.(at) ?? "", `#include "${versionFile(at)}"`]),
    // Here the declared types mean what they mean in the solution.
    "namespace version0::proxies {",
    ...owners.map((name) =>
      writer.class(
        name,
        offered.filter(({ owner }) => owner === name),
      ),
    ),
    ...free.map((one) => writer.function(one)),
    "}",
    ...[...owners, ...free.map(({ name }) => name)].map((name) => `using version0::proxies::${name};`),
  ];
  const versions = sources.map((source, at) => [versionPath(test.path, at), inNamespace(parse, source, at)]);
  return { ...Object.fromEntries(versions), [test.path]: test.source, [implementation.path]: `${lines.join("\n")}\n` };
}

export function versionPath(testFile: string, version: number): string {
  return posix.join(posix.dirname(testFile), versionFile(version));
}
