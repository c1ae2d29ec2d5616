// A file with no TypeScript signature may still have starting code in another language, or a worked solution.
import type { Signature } from "../../../languages/signature.ts";
import { isExportName, isVariableName } from "../../../languages/typescript/names.ts";
import { MAX_CODE_LENGTH, signaturesOfSolution } from "../../../languages/typescript/signature.ts";
import type { WrittenExample } from "./examples.ts";
import { fits, takesFurtherInputs } from "./infer.ts";
import { signatureFrom } from "./solution-signature.ts";
import { type CodeBlock, codeBlocksIn } from "./spoilers.ts";
import type { ReadStarter } from "./starter.ts";

export interface OtherCode {
  code: string;
  signatures: Signature[];
  isWorked: boolean;
  /** Unless it is TypeScript or JavaScript. */
  language?: string;
}

const TYPESCRIPT = /^(?:ts|typescript)$/i;
const SCRIPT = /^(?:js|javascript|text|)$/i;

/** The best source first. JavaScript is last, since it has no types. */
export function otherCode(statement: string, worked: CodeBlock[], readStarter?: ReadStarter): OtherCode[] {
  const scripts = (languages: RegExp): OtherCode[] =>
    worked
      .filter(({ language }) => languages.test(language))
      .map(({ code }) => ({ code, signatures: scriptSignatures(code), isWorked: true }));
  const others = (blocks: CodeBlock[]): OtherCode[] =>
    blocks.flatMap((block) => {
      const read = readStarter?.(block);
      return read ? { ...read, code: block.code, isWorked: blocks === worked } : [];
    });
  // A statement may show other code too, such as how it is judged.
  const starters = codeBlocksIn(statement).filter(({ code }) => /^(?:(?:public )?class|def) /m.test(code));
  return [...others(starters), ...scripts(TYPESCRIPT), ...others(worked), ...scripts(SCRIPT)];
}

/** The starting code that has this signature, by language. Its types are more exact than the signature's. */
export function startersAmong(others: OtherCode[], { name }: Signature): Record<string, string> | undefined {
  const own = others.filter(
    ({ isWorked, code, signatures }) =>
      !isWorked && /^(?:public )?class /m.test(code) && signatures.some((one) => one.name === name),
  );
  return own.length > 0 ? Object.fromEntries(own.map(({ language, code }) => [language, code])) : undefined;
}

function scriptSignatures(code: string): Signature[] {
  return code.length > MAX_CODE_LENGTH ? [] : signaturesOfSolution(code);
}

/** The first signature that the examples can call. */
export function signatureAmong(
  others: OtherCode[],
  inferred: Signature,
  examples: WrittenExample[],
  statement: string,
): { signature: Signature; code: string } | undefined {
  for (const { code, signatures, isWorked } of others) {
    const callable = signatures.filter((one) => examples.every((example) => fits(one, example)));
    const candidates = callable.length > 0 ? callable : signatures.filter(takesFurtherInputs);
    const entry = signatureFrom(code, candidates, inferred, examples);
    if (entry?.kind !== inferred.kind || !isExportName(entry.name)) continue;
    const signature = isWorked ? withoutAuthorsChoices(entry, inferred, statement) : entry;
    const params = [signature, ...(signature.kind === "class" ? signature.methods : [])].flatMap((one) => one.params);
    if (params.every(({ name }) => isVariableName(name))) return { signature, code };
  }
  return undefined;
}

/** A solution's helper methods give its approach away, and the constraints know nothing of its own names for inputs. */
function withoutAuthorsChoices(entry: Signature, inferred: Signature, statement: string): Signature {
  if (entry.kind === "class") {
    const isAskedFor = (name: string): boolean => [`"${name}"`, `${name}(`].some((use) => statement.includes(use));
    return { ...entry, methods: entry.methods.filter(({ name }) => isAskedFor(name)) };
  }
  const names = inferred.params.map(({ name }) => name);
  const isNamed = names.length === entry.params.length && !names.some((name) => /^arg\d+$/.test(name));
  if (!isNamed || entry.params.every(({ name }) => names.includes(name))) return entry;
  return { ...entry, params: entry.params.map(({ type }, index) => ({ name: names[index] ?? "", type })) };
}
