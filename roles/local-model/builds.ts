// Which of a repository's files make up a model in one quantization.
import { open } from "node:fs/promises";

const PART = /-(\d{5})-of-(\d{5})(?=\.gguf$)/;

/** One file for each build: the first, where it is split. */
export function buildsIn(files: string[]): string[] {
  const isFirst = (file: string): boolean => Number(PART.exec(file)?.[1] ?? 1) === 1;
  return files.filter((file) => file.endsWith(".gguf") && !file.includes("mmproj") && isFirst(file));
}

/** llama.cpp is given the first part, and looks for the others beside it. */
export function partsOf(build: string): string[] {
  const count = PART.exec(build)?.[2];
  if (!count) return [build];
  const part = (index: number): string => build.replace(PART, `-${String(index + 1).padStart(5, "0")}-of-${count}`);
  return Array.from({ length: Number(count) }, (_, index) => part(index));
}

/** The builds whose names end in the quantization. The shortest is first, since a longer one names a variant. */
export function buildsNamed(builds: string[], quantization: string): string[] {
  const ending = new RegExp(`(^|[-_./])${quantization.replaceAll(".", "\\.")}\\.gguf$`, "i");
  const name = (build: string): string => build.replace(PART, "");
  return builds
    .filter((build) => ending.test(name(build)))
    .sort((one, other) => name(one).length - name(other).length || one.length - other.length);
}

export async function isGguf(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    if (!(await file.stat()).isFile()) return false;
    return (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString() === "GGUF";
  } finally {
    await file.close();
  }
}
