// LeetCode's starting code in Python, Java and C++ is regular enough to read line by line.
import type { Signature } from "../../../languages/signature.ts";
import { UNTYPED } from "../../../languages/typescript/signature.ts";

type Callable = Omit<Extract<Signature, { kind: "function" }>, "kind">;

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*|"""[\s\S]*?"""|#.*/g;
const CLASS = /^(?:public )?class (\w+)/m;
const PYTHON_HEAD = /^(?: {0,4}|\t)def (?<name>\w+)\((?<list>[^()]*)\)(?: *-> *(?<returns>[^:\n]+))?:/gm;
const BRACED_HEAD =
  /^(?: {0,4}|\t)(?!private|(?:if|for|while|switch|else)\b)(?<returns>\w[\w<>[\],*&: ]{0,99}[ *&>\]])?(?<name>\w+) ?\((?<list>[^()]*)\)\s*\{/gm;
const PLAIN_TYPES: [RegExp, string][] = [
  [/\b(?:Dict|dict|Map|map|unordered_map|Tuple|tuple|pair)\b/, UNTYPED],
  [/\bNode\b/, "_Node | null"],
  [/\bNestedInteger\b/, "NestedInteger"],
  [/\bListNode\b/, "ListNode | null"],
  [/\bTreeNode\b/, "TreeNode | null"],
  [/\b(?:int|Integer|long|Long|float|double|Double)\b/, "number"],
  [/\b(?:str|string|String|char|Character)\b/, "string"],
  [/\b(?:bool|boolean|Boolean)\b/, "boolean"],
  [/^(?:\w+ )*(?:void|None) *$/, "void"],
];

/** The methods of `class Solution` as functions, and each class as a class. */
export function starterSignatures(code: string): Signature[] {
  const [outside = "", ...classes] = code.replace(COMMENT, "").split(CLASS);
  const functionsOf = (callables: Callable[]): Signature[] => callables.map((one) => ({ kind: "function", ...one }));
  const signatures = classes.flatMap((name, index): Signature[] => {
    if (index % 2 === 1) return [];
    const members = callablesIn(classes[index + 1] ?? "");
    const construction = members.find((member) => member.name === name || member.name === "__init__");
    const methods = members.filter((member) => member !== construction && !member.name.startsWith("_"));
    const whole: Signature = { kind: "class", name, params: construction?.params ?? [], methods };
    return [whole, ...(name === "Solution" ? functionsOf(methods) : [])];
  });
  return [...signatures, ...functionsOf(callablesIn(outside))];
}

function callablesIn(code: string): Callable[] {
  const isPython = /^[ \t]{0,8}def /m.test(code);
  return [...code.matchAll(isPython ? PYTHON_HEAD : BRACED_HEAD)].map(({ groups = {} }) => {
    const written = (groups.list ?? "").split(/,(?![^<[]*[>\]])/).map((one) => one.replace(/=.*/s, "").trim());
    const params = written
      .filter((one) => one !== "" && one !== "self")
      .map((one) => {
        const name = (isPython ? /^\w+/ : /\w+(?=[[\]]*$)/).exec(one)?.[0] ?? "";
        return { name, type: typeOf(isPython ? one.slice(name.length) : one.replace(/\w+(?=[[\]]*$)/, "")) };
      });
    return { name: groups.name ?? "", params, returns: typeOf(groups.returns ?? "") };
  });
}

function typeOf(written: string): string {
  const plain = PLAIN_TYPES.find(([pattern]) => pattern.test(written))?.[1] ?? UNTYPED;
  const depth = written.match(/\b(?:List|list|vector)\b|\[\]/g)?.length ?? 0;
  if (plain === UNTYPED || depth === 0) return plain;
  return `${plain.includes("|") ? `(${plain})` : plain}${"[]".repeat(depth)}`;
}
