import { firstIn, type Layout } from "./layout.ts";

export function detectGo(root: string): Layout | undefined {
  const basis = firstIn(root, ["go.mod"]);
  if (!basis) return undefined;
  return { basis, code: ["**/*.go"], tests: ["**/*_test.go", "**/testdata/**"], command: "go test ./..." };
}
