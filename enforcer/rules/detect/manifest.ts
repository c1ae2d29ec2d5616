import JSON5 from "json5";
import { z } from "zod";
import { readData } from "./layout.ts";

export const MANIFEST = "package.json";

const names = z.record(z.string(), z.string()).default({});
const patterns = z.array(z.string());
const manifestSchema = z.looseObject({
  scripts: names,
  dependencies: names,
  devDependencies: names,
  packageManager: z.string().optional(),
  workspaces: z.union([patterns, z.object({ packages: patterns }).transform(({ packages }) => packages)]).catch([]),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | undefined {
  return readData(folder, MANIFEST, (text) => manifestSchema.parse(JSON5.parse(text)));
}

export function dependenciesOf({ dependencies, devDependencies }: Manifest): string[] {
  return Object.keys({ ...dependencies, ...devDependencies });
}
