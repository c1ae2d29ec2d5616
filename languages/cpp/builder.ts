// Builds the judge's worker for one solution.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sealed } from "../../enforcer/confinement/sealed.ts";
import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import { listed } from "../../enforcer/text.ts";
import type { Builder, BuildRequest, Built } from "../common/worker-harness.ts";
import { callOf } from "./call.ts";
import { compile } from "./compile.ts";
import { type Compiler, requireCompiler, SANITIZER_OPTIONS } from "./compiler.ts";
import { type CompileError, errorsOf } from "./diagnostics.ts";
import { entryOf, type Refusal } from "./entry.ts";
import { undefinitions } from "./outline.ts";
import { type Unpacked, unpack } from "./packaging.ts";
import { CAPTURED_ARRAY, PORTING_INCLUDE, withoutCapturedArrays } from "./porting.ts";
import { uncurried } from "./types.ts";

const SOLUTION = "solution.cpp";
/** What LeetCode's standard library has, and an older one may lack. */
const NEWER_NAMES =
  /'(std::)?(format|print|println|expected|flat_map|flat_set|generator|mdspan)'|'(\w+::)*(to|zip|zip_transform|enumerate|adjacent|pairwise|chunk|chunk_by|slide|stride|repeat|join_with|cartesian_product|fold_left|fold_left_first|fold_right|contains|iota|find_last|starts_with|ends_with)' (is not a member of|in namespace) '(std::)?(ranges|views)|member named '(contains|\w+_range)'/;
const NEWER_SYNTAX = /variable-sized object|explicit object parameter|expected identifier before 'this'/;

function refusalFor(error: CompileError, { leftOut }: Unpacked, { version }: Compiler): Refusal {
  const { message, at, kind } = error;
  if (at && at.file !== SOLUTION)
    return { fault: `cannot be called as the problem needs: ${message}`, isUnjudged: true };
  const cause = `${at ? `line ${at.line}: ` : ""}${message}`;
  if (kind === "missing-module") return { fault: `needs a header that is not installed: ${cause}`, isUnjudged: true };
  if (NEWER_NAMES.test(message) || NEWER_SYNTAX.test(message))
    return { fault: `seems to need another compiler than ${version}: ${cause}`, isUnjudged: true };
  if (leftOut.length > 0 && kind !== "syntax")
    return { fault: `does not compile without ${listed(leftOut)}: ${cause}`, isUnjudged: true };
  return { fault: `does not compile: ${cause}` };
}

/** `isPorted`: the source is our rewriting of the solution, so that an error may be ours. */
async function build(parse: Parse, request: BuildRequest, isPorted = false): Promise<Built | Refusal> {
  const { source, shape: given, folder, isChecked, seal, signal } = request;
  const [compiler, shape] = [await requireCompiler(), uncurried(given)];
  const unpacked = unpack(parse, source, shape, compiler);
  const entry = entryOf(unpacked.outline, shape);
  const [solution, file, output] = [join(folder, SOLUTION), join(folder, "call.cpp"), join(folder, "worker")];
  // Code that has no entry is compiled all the same, since a syntax error may be why.
  const body = "fault" in entry ? "return {};" : callOf(shape, entry, unpacked.outline);
  const answer = `leetcode::Json tdd_pair::answer(const Json& args) {\n${body}\n}\n`;
  writeFileSync(solution, `${unpacked.source}\n`);
  writeFileSync(
    file,
    [...unpacked.provided, PORTING_INCLUDE, `#include "${SOLUTION}"`, undefinitions(unpacked.outline), answer].join(
      "\n",
    ),
  );
  const result = await compile({
    purpose: "worker",
    isChecked,
    file,
    output,
    text: source,
    confine: (command, readable) => sealed(command, { ...seal, scratch: folder, readable }),
    signal,
  });
  const [error] = result.exitCode === 0 ? [] : errorsOf(result, folder);
  if (error && !isPorted && CAPTURED_ARRAY.test(error.message)) {
    const ported = withoutCapturedArrays(parse, unpacked.source);
    return build(parse, { ...request, source: ported }, true);
  }
  if (error) return { ...refusalFor(error, unpacked, compiler), ...(isPorted && { isUnjudged: true }) };
  if ("fault" in entry) return entry;
  const env = { ...SANITIZER_OPTIONS, TDD_PAIR_SOURCES: solution };
  return { command: { file: output, env }, readable: compiler.readable };
}

export function builderOf(parse: Parse): Builder {
  return { hasChecks: true, slowness: 1, build: (request) => build(parse, request) };
}
