import type { Declarations, Signature } from "../signature.ts";

type Params = Signature["params"];

/** The stub's template writes these itself. */
const BUILT_IN = new Set(["ListNode", "TreeNode", "NestedInteger"]);
const CLASS = /^( *)(?:export )?(?:class|interface) (\w+) *\{\n([\s\S]*?)^ *?\1\}/gm;
const FIELD = /^ *(?:public )?(\w+): *([\w |[\]<>]+?);?$/gm;
const METHOD = /^ *(?!constructor)(\w+)\(([\w ,:[\]]*)\): *([\w |[\]<>]+?) *[{;]/gm;
const GLOBAL = /^ *(?:var (\w+) = function|function (\w+)) *\(([\w ,:]*)\)(?:: \w+)? *\{ *\}/gm;

/**
 * The types and functions that a signature relies on. LeetCode describes them in comments that are often not valid
 * code, so only their names and types are read, line by line.
 */
export function declarationsIn(code: string, signature: Signature): Declarations | undefined {
  const text = code.replace(/^ ?(?:\*|\/\/) ?/gm, "").replaceAll("\t", "    ");
  const used = new Set(JSON.stringify(signature).match(/\w+/g));
  const types = [...text.matchAll(CLASS)]
    .filter(([, , name = ""]) => used.has(name) && name !== signature.name && !BUILT_IN.has(name))
    .map(([, , name = "", body = ""]) => ({
      name,
      fields: [...(body.split("constructor")[0] ?? "").matchAll(FIELD)].map(([, name = "", type = ""]) => ({
        name,
        type,
      })),
      methods: [...body.matchAll(METHOD)].map(([, name = "", list = "", returns = ""]) => ({
        name,
        params: paramsIn(list),
        returns,
      })),
    }));
  const globals = [
    ...(code.match(/\/\*[\s\S]*?\*\//g) ?? [])
      .join("\n")
      .replace(/^ ?\* ?/gm, "")
      .matchAll(GLOBAL),
  ]
    .map(([, variable, name = variable ?? "", list = ""]) => ({ name, params: paramsIn(list), returns: "number" }))
    .filter(({ name }) => !used.has(name));
  return types.length + globals.length > 0 ? { types, globals } : undefined;
}

function paramsIn(list: string): Params {
  const written = list.split(",").filter((param) => param.trim() !== "");
  return written.map((param) => {
    const [name = "", type = "number"] = param.split(":").map((part) => part.trim());
    return { name, type };
  });
}
