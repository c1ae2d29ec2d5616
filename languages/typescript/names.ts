const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield Error`.split(/\s+/),
);

/** What a starting suite or stub declares beside the solution. */
const SCAFFOLD_NAMES = new Set("describe it expect ListNode TreeNode toList fromList toTree fromTree".split(" "));

export function isMemberName(name: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name);
}

export function isVariableName(name: string): boolean {
  return isMemberName(name) && !RESERVED_WORDS.has(name);
}

export function isExportName(name: string): boolean {
  return isVariableName(name) && !SCAFFOLD_NAMES.has(name);
}
