import { readIfThere } from "../../../enforcer/disk.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import { withoutInlineTests } from "../../../enforcer/source/inline-tests.ts";
import type { ProjectTests } from "./project-tests.ts";

/** The words in the project's source files and in their paths. */
export async function sourceWords({ session, rules }: ProjectTests): Promise<Set<string>> {
  const isSource = phaseLock(rules, "red");
  const words = new Set<string>();
  for (const [path, { kind }] of (await session.workspace.store.look()).files) {
    if (kind !== "file" || !isSource(path)) continue;
    const code = await withoutInlineTests(path, readIfThere(session.root, path) ?? "");
    for (const [word] of `${path} ${code}`.matchAll(/[\p{L}_$][\p{L}\d_$]*/gu)) words.add(word);
  }
  return words;
}
