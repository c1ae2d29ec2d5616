// A repository's own formatters and checkers, as shell commands.
import { z } from "zod";

export const formatterSchema = z.object({
  name: z.string(),
  files: z.array(z.string()),
  /** Reads a file's text and prints it formatted. `$1` is the file's path. */
  command: z.string(),
  /** Where no setting says that the repository uses this formatter, a command that succeeds if its files conform. */
  usedIf: z.string().optional(),
});
export type Formatter = z.infer<typeof formatterSchema>;

/** A linter or a type checker. */
export const checkerSchema = z.object({
  command: z.string(),
  /** Root-relative. */
  folder: z.string(),
  /** A warning is a fault, whatever the exit code. */
  isStrict: z.boolean().optional(),
  /** For a command that may write: it runs in a copy of the project, which has these texts for the scripts that it names. */
  inCopy: z.record(z.string(), z.string()).optional(),
});
export type Checker = z.infer<typeof checkerSchema>;

/** The project as detection reads it. */
export interface ProjectFiles {
  paths: string[];
  /** Empty for a file that is not there. */
  read(path: string): string;
}

export function nameOf({ command, folder }: Checker): string {
  return `\`${command}\`${folder === "." ? "" : ` in ${folder}`}`;
}
