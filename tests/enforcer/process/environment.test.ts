import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { environmentWithoutSecrets } from "../../../enforcer/process/environment.ts";
import { PACKAGE_ROOT } from "../../support/folders.ts";

afterEach(() => vi.unstubAllEnvs());

function surviving(names: string[]) {
  for (const name of names) vi.stubEnv(name, "value");
  return names.filter((name) => name in environmentWithoutSecrets());
}

it("drops every provider credential that pi knows", () => {
  const source = readFileSync(join(PACKAGE_ROOT, "node_modules/@earendil-works/pi-ai/dist/env-api-keys.js"), "utf8");
  const names = [...source.matchAll(/"([A-Z]+_[A-Z_]+)"/g)].map((match) => match[1]);
  expect(names.length).toBeGreaterThan(30);
  expect(surviving(names).filter((name) => !/_(PROJECT|LOCATION)$/.test(name))).toEqual([]);
});

it("drops other secrets by their names", () => {
  expect(surviving(["GH_TOKEN", "npm_config__authToken", "PGPASSWORD", "LEETCODE_SESSION", "MY_SECRET"])).toEqual([]);
});

it("keeps what toolchains need", () => {
  const names = ["GOPATH", "JAVA_HOME", "GIT_AUTHOR_NAME", "GIT_CONFIG_KEY_0", "TOKENIZERS_PARALLELISM", "HTTPS_PROXY"];
  expect(surviving(names)).toEqual(names);
});

it("passes on a secret that the user says the tests need", () => {
  vi.stubEnv("TDD_PAIR_KEEP_ENV", "DB_PASSWORD, SECRET_KEY");
  for (const name of ["SECRET_KEY", "OPENAI_API_KEY"]) vi.stubEnv(name, "value");
  expect(environmentWithoutSecrets()).toHaveProperty("SECRET_KEY");
  expect(environmentWithoutSecrets()).not.toHaveProperty("OPENAI_API_KEY");
});
