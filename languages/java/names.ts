const RESERVED = new Set(
  `_ abstract assert boolean break byte case catch char class const continue default do double else enum extends false
  final finally float for goto if implements import instanceof int interface long native new null package private
  protected public return short static strictfp super switch synchronized this throw throws transient true try void
  volatile while`.split(/\s+/),
);
/** No class can declare these with no parameters, and `yield` cannot be called by its bare name. */
const TAKEN = new Set(["wait", "notify", "notifyAll", "getClass", "toString", "hashCode", "clone", "yield"]);

export function isIdentifier(name: string): boolean {
  return /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) && !RESERVED.has(name);
}

/** A test method's name for a title. */
export function identifierFor(title: string): string {
  const words = title.match(/[\p{L}\p{Nd}]+/gu) ?? [];
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  const name = capitalized.charAt(0).toLowerCase() + capitalized.slice(1);
  return isIdentifier(name) && !TAKEN.has(name) ? name : `case${capitalized}`;
}
