import { UserError } from "../../enforcer/errors.ts";
import { readExamples, type WrittenExample } from "./examples.ts";
import { readHeader } from "./header.ts";
import { completeSignature, inferSignature, isDesignExample } from "./infer.ts";
import { slugOf } from "./names.ts";
import type { Example, Problem, Signature } from "./problem.ts";
import { assertPlainSignature, signaturesIn } from "./signature.ts";

export interface ParseOptions {
  /** What messages call the text, such as its file name. */
  name?: string;
  /** The title when the text has none. */
  fallbackTitle?: string;
}

/** Reads a problem from Markdown or plain text. Throws a UserError for anything that it would have to guess. */
export function parseProblem(text: string, { name = "The problem", fallbackTitle }: ParseOptions = {}): Problem {
  const clean = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00A0", " ")
    .replaceAll("\u200B", "");
  const { slug, ...header } = readHeader(clean, name, fallbackTitle);
  const written = readExamples(header.statement, name);
  const named = chooseSignature(signaturesIn(header.statement), written, name) ?? inferSignature(header.title, written);
  const examples = written.map((example) => inParameterOrder(example, named));
  const signature = completeSignature(named, examples);
  assertPlainSignature(signature);
  return { ...header, slug: slugOf(slug ?? header.title), examples, signature };
}

/** A statement may show other code too, so the signature is the first one that the examples can call. */
function chooseSignature(candidates: Signature[], examples: WrittenExample[], name: string): Signature | undefined {
  const fitting = candidates.filter((candidate) => examples.every((example) => fits(candidate, example)));
  const names = examples[0]?.names ?? [];
  const chosen = fitting.find(({ params }) => params.every((param) => names.includes(param.name))) ?? fitting[0];
  if (chosen) return chosen;

  const declared = candidates.find(({ kind }) => kind === "function");
  const count = declared?.params.length ?? examples[0]?.args.length;
  const odd = examples.findIndex(({ args }) => args.length !== count);
  if (odd === -1) return undefined;
  throw new UserError(
    `${name}: example ${odd + 1} has ${examples[odd]?.args.length} input value(s), but ` +
      `${declared ? `${declared.name} takes` : "example 1 has"} ${count}.`,
    "Give every example one value for each parameter.",
  );
}

function fits(signature: Signature, example: Example): boolean {
  if (signature.kind === "function") return signature.params.length === example.args.length;
  return isDesignExample(example) && (example.args[0] as string[])[0] === signature.name;
}

function inParameterOrder({ args, names, expected }: WrittenExample, signature: Signature): Example {
  if (signature.kind !== "function") return { args, expected };
  const positions = signature.params.map((param) => names.indexOf(param.name));
  return { args: positions.includes(-1) ? args : positions.map((position) => args[position]), expected };
}
