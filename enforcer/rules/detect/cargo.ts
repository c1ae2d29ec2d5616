import { parse } from "smol-toml";
import { z } from "zod";
import { type Layout, readData, withConfigured } from "./layout.ts";

const MANIFEST = "Cargo.toml";
/** A file with inline tests is source. */
const TESTS = ["**/{tests,benches,testdata}/**", "**/{tests,*_test,*_tests}.rs", "**/*.snap"];

const targets = z.array(z.object({ path: z.string().optional() })).default([]);
const manifestSchema = z.object({ workspace: z.unknown().optional(), test: targets, bench: targets });

export function detectCargo(root: string): Layout | undefined {
  const manifest = readData(root, MANIFEST, (text) => manifestSchema.parse(parse(text)));
  if (!manifest) return undefined;
  const declared = [...manifest.test, ...manifest.bench].flatMap(({ path }) => path ?? []);
  return {
    basis: MANIFEST,
    code: ["**/*.rs"],
    tests: withConfigured(TESTS, declared, ["rs"]),
    command: manifest.workspace ? "cargo test --workspace" : "cargo test",
  };
}
