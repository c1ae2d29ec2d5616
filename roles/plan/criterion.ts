export const KINDS = ["add", "change", "refactor", "remove", "chore"] as const;
export type Kind = (typeof KINDS)[number];

const TAG = new RegExp(String.raw`^[*_\x60]*\\?\[ ?(${KINDS.join("|")}) ?\\?\]:?[*_\x60]*:?\s+`, "i");

/** A criterion as a plan holds it, such as `[change] price triples`, split into its kind and the rest. */
export function readCriterion(written: string): { kind: Kind; text: string } {
  const [tag = "", name] = TAG.exec(written) ?? [];
  return { kind: KINDS.find((kind) => kind === name?.toLowerCase()) ?? "add", text: written.slice(tag.length) };
}
