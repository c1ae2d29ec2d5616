/** Code, addresses and character entities are matched first, and stay as they are. */
const REFERENCE = /(`+)[\s\S]*?\1|https?:\/\/\S+|&#\d+;|(\\?#)(?=\d+\b)|\b(GH)-(?=\d+\b)/gi;

/** GitHub links `#1` and `GH-1` to the repository's issue of that number, and closes it after "fixes". */
export function withoutIssueReferences(text: string): string {
  return text.replace(REFERENCE, (whole, _ticks, hash: string | undefined, gh: string | undefined, at: number) => {
    if (hash) return /\w/.test(text.charAt(at - 1)) ? " No. " : "No. ";
    return gh ? `${gh} ` : whole;
  });
}
