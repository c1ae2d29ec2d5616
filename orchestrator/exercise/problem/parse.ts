import { UserError } from "../../../enforcer/errors.ts";
import { slugOf } from "../../../enforcer/slug.ts";
import type { Signature } from "../../../languages/signature.ts";
import { declarationsIn } from "../../../languages/typescript/declarations.ts";
import {
  assertPlainSignature,
  parseSignatures,
  signaturesIn,
  signaturesOfSolution,
  UNTYPED,
} from "../../../languages/typescript/signature.ts";
import { readExamples, type WrittenExample } from "./examples.ts";
import { type Header, readHeader } from "./header.ts";
import { completeSignature, fits, inferSignature, takesFurtherInputs } from "./infer.ts";
import { withoutInvisibleCharacters } from "./invisible.ts";
import { otherCode, signatureAmong, startersAmong } from "./other-code.ts";
import { flattenedPowerWarnings, withFencedSnippet, withoutPageFurniture } from "./pasted.ts";
import { type Example, type Problem, READER } from "./problem.ts";
import { signatureFrom } from "./solution-signature.ts";
import { type CodeBlock, withoutSpoilers } from "./spoilers.ts";
import type { ReadStarter } from "./starter.ts";
import { assertNotOnStandardInput, codeRefusal, passesCode } from "./unsupported.ts";

const SPOILERS_LEFT_OUT = "The hints, solutions or related topics in the file were left out of the statement.";

export interface ParseOptions {
  /** What messages call the text, such as its file name. */
  name?: string;
  /** The title when the text has none. */
  fallbackTitle?: string;
  /** The code that gives the signature when the text has none. Without `signatures` it is TypeScript. */
  solution?: { code: string; signatures?: Signature[] };
  readStarter?: ReadStarter;
}

/** Reads a problem from Markdown or plain text. Throws a UserError for anything that it would have to guess. */
export function parseProblem(
  text: string,
  { name = "The problem", fallbackTitle, ...sources }: ParseOptions = {},
): Problem {
  const visible = withoutInvisibleCharacters(cleanText(text));
  const header = readHeader(withFencedSnippet(withoutPageFurniture(visible)), name, fallbackTitle);
  const { statement, code, isCut } = withoutSpoilers(header.statement);
  const warnings = [...flattenedPowerWarnings(statement), ...(isCut ? [SPOILERS_LEFT_OUT] : [])];
  const problem = problemFrom({ ...header, statement }, name, { ...sources, worked: code });
  return { ...problem, ...(warnings.length > 0 && { warnings }) };
}

export function cleanText(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00A0", " ")
    .replaceAll("\u200B", "");
}

/** Where a signature may come from, beside the statement. */
interface SignatureSources extends Pick<ParseOptions, "solution" | "readStarter"> {
  /** LeetCode's own starting code. It is right even where the examples do not fit it. */
  snippet?: string;
  /** The code that was left out of the statement. */
  worked?: CodeBlock[];
}

export function problemFrom({ slug, ...given }: Header, name: string, sources: SignatureSources): Problem {
  const { snippet, solution, readStarter, worked = [] } = sources;
  const header = {
    ...given,
    title: withoutInvisibleCharacters(given.title),
    topics: given.topics.map(withoutInvisibleCharacters),
    statement: withoutInvisibleCharacters(given.statement),
  };
  const published = snippet ? parseSignatures(snippet.replace(/\/\*[\s\S]*?\*\//g, "")) : [];
  const stated = published.length > 0 ? published : signaturesIn(header.statement);
  const offered = solution && stated.length === 0 ? (solution.signatures ?? signaturesOfSolution(solution.code)) : [];
  const others = stated.length + offered.length === 0 ? otherCode(header.statement, worked, readStarter) : [];
  const candidates = [...stated, ...offered, ...others.flatMap(({ signatures }) => signatures)];
  if (stated.length === 0) assertNotOnStandardInput(header.statement, name);
  const allowsProse = published.length > 0 || /Node\b/.test(JSON.stringify(candidates));
  const written = examplesOf(header.statement, name, allowsProse, candidates);
  const inferred = inferSignature(header.title, written);
  const borrowed = solution ? signatureFrom(solution.code, offered, inferred, written) : undefined;
  const found = signatureAmong(others, inferred, written, header.statement);
  const named = published[0] ?? borrowed ?? found?.signature ?? chooseSignature(stated, written, name) ?? inferred;
  const examples = written.map((example) => inParameterOrder(example, named));
  const signature = completeSignature(named, examples);
  assertPlainSignature(signature);
  const declaring = snippet ?? (borrowed && solution?.code) ?? found?.code ?? header.statement;
  const declarations = declarationsIn(declaring, signature);
  const starters = startersAmong(others, signature);
  const inverse = candidates.find((other) => other.name !== named.name && /^(deserialize|decode)$/.test(other.name));
  return {
    ...header,
    slug: slugOf(slug ?? header.title),
    examples,
    signature,
    reader: READER,
    ...(starters && { starters }),
    ...(declarations && { declarations }),
    ...(inverse?.kind === "function" && inverse.returns !== UNTYPED && { inverse }),
  };
}

/** Nobody can mend the examples of a problem that passes functions around. */
function examplesOf(statement: string, name: string, allowsProse: boolean, candidates: Signature[]): WrittenExample[] {
  try {
    return readExamples(statement, name, allowsProse);
  } catch (error) {
    throw error instanceof UserError && candidates.slice(0, 1).some(passesCode) ? codeRefusal(name) : error;
  }
}

/** A statement may show other code too, so the signature is the first one that the examples can call. */
function chooseSignature(candidates: Signature[], examples: WrittenExample[], name: string): Signature | undefined {
  const fitting = candidates.filter((candidate) => examples.every((example) => fits(candidate, example)));
  const names = examples[0]?.names ?? [];
  const chosen = fitting.find(({ params }) => params.every((param) => names.includes(param.name))) ?? fitting[0];
  if (chosen) return chosen;

  const declared = candidates.find(({ kind }) => kind === "function");
  if (declared && takesFurtherInputs(declared)) {
    const counts = new Set(examples.map(({ args }) => args.length));
    if (counts.size === 1 && names.length > declared.params.length) return declared;
  }
  const count = declared?.params.length ?? examples[0]?.args.length;
  const odd = examples.findIndex(({ args }) => args.length !== count);
  if (odd === -1) return undefined;
  throw new UserError(
    `${name}: example ${odd + 1} has ${examples[odd]?.args.length} input value(s), but ` +
      `${declared ? `${declared.name} takes` : "example 1 has"} ${count}.`,
    "Give every example one value for each parameter.",
  );
}

export function inParameterOrder({ args, names, expected }: WrittenExample, signature: Signature): Example {
  if (signature.kind !== "function" || args.length !== signature.params.length) return { args, expected };
  const positions = signature.params.map((param) => names.indexOf(param.name));
  return { args: positions.includes(-1) ? args : positions.map((position) => args[position]), expected };
}
