import { carryOver, type Edit, isSame, LINK, type Version } from "../git/versions.ts";

/** Gives undefined when the formatter fails. */
export type Format = (content: Buffer) => Promise<Buffer | undefined>;

/** The edited file, formatted no further than the edit reaches. Undefined where that cannot be done. */
export async function formatEdit({ from, to }: Edit, format: Format): Promise<Version | undefined> {
  async function formatted(version: Version | undefined): Promise<Version | undefined> {
    const content = version && version.mode !== LINK ? await format(version.content) : undefined;
    return version && content ? { ...version, content } : undefined;
  }
  const after = await formatted(to);
  if (!after || !from || isSame(after, to)) return after;
  const before = await formatted(from);
  if (!before) return undefined;
  if (isSame(before, from)) return after;
  const merged = await carryOver(before, after, from);
  // Two styles of indentation in one block can change what the code means.
  return isSame((await formatted(merged)) ?? null, after) ? merged : undefined;
}
