import { expect, it } from "vitest";
import { detectCheckers, detectFormatters } from "../../../enforcer/conventions/detect.ts";

const project = (files: Record<string, string>) => ({
  paths: Object.keys(files),
  read: (path: string) => files[path] ?? "",
});
const manifest = (scripts: object, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }) });
const commands = (files: Record<string, string>, rules = {}) =>
  detectCheckers(project(files), rules).map(({ command }) => command);
const PYTHON = { "shop/cart.py": "" };
const RUFF = "ruff check --no-fix --output-format=concise";

it.each([
  [{ test: "xo && ava && tsd" }, ["xo", "tsd"]],
  [{ pretest: "npm run -s style", style: "standard", test: "mocha" }, ["standard"]],
  [{ lint: "eslint .", test: "yarn lint && rm -r dist && jest" }, ["eslint ."]],
  [{ lint: "eslint --fix --fix-type layout src; prettier -w ." }, ["eslint src", "prettier . --check"]],
  [{ lint: "npx --yes biome check --write --unsafe" }, ["biome check --max-diagnostics=none"]],
  [{ lint: "cross-env A='b c' pnpm exec eslint . --fix" }, ["A='b c' eslint ."]],
  [{ lint: "npm run base -- --fix --quiet", base: "eslint ." }, ["eslint . --quiet"]],
  [
    { lint: "run-p lint:*", "lint:js": "eslint .", "lint:fix": "mend", "lint:css": "stylelint a" },
    ["eslint .", "stylelint a"],
  ],
  [{ "lint:js": "yarn eslint .", "lint:watch": "esw" }, ["eslint ."]],
  [{ "type-check": "tsc -p a", "test:types": "vue-tsc --noEmit" }, ["tsc -p a --noEmit", "vue-tsc --noEmit"]],
  [{ lint: "markdownlint -f docs && stylelint --fix=lax a" }, ["markdownlint docs", "stylelint a"]],
  [{ lint: "lint-staged && npm run lint" }, []],
  [{ test: "vitest run", format: "prettier --write .", build: "tsc" }, []],
])("takes the checkers, in a form that writes nothing, from %j", (scripts, expected) => {
  expect(commands(manifest(scripts))).toEqual(expected);
});

it("follows a workspace's script into each package", () => {
  const files = {
    ...manifest({ lint: "turbo run lint" }),
    "apps/web/package.json": manifest({ lint: "eslint src --fix" })["package.json"],
    "apps/web/fixtures/old/package.json": manifest({ lint: "jshint" })["package.json"],
    "apps/docs/package.json": "{",
  };
  expect(detectCheckers(project(files), {})).toEqual([{ command: "eslint src", folder: "apps/web" }]);
});

it.each([
  ["sh tools/lint.sh src/a.js", { "tools/lint.sh": "eslint ." }],
  ["cd src && eslint --fix .", {}],
  ["tsc -b", {}],
])("runs `%s` in a copy, with its script as it is now", (lint, inCopy) => {
  const files = { ...manifest({ lint }), "tools/lint.sh": "eslint .", "src/a.js": "" };
  expect(detectCheckers(project(files), {})).toEqual([{ command: lint, folder: ".", inCopy }]);
});

it.each([
  [{ "tsconfig.json": "{}", "eslint.config.js": "" }, ["eslint .", "tsc --noEmit"]],
  [{ "tsconfig.json": "{}", ...manifest({ typecheck: "tsc -p b --noEmit" }) }, ["tsc -p b --noEmit"]],
  [{ ...PYTHON, "pyproject.toml": '[project]\ndependencies = ["mypy"]' }, []],
  [{ ...PYTHON, "pyproject.toml": '[tool.ruff.lint]\n[tool.mypy]\nfiles = "shop"\n' }, [RUFF, "mypy"]],
  [{ ...PYTHON, "setup.cfg": "[flake8]\nextend-exclude = a\n[mypy]\n[b]\nfiles = c" }, ["flake8", "mypy ."]],
  [{ ...PYTHON, ".github/workflows/ci.yml": "  - run: uv run mypy --strict shop\n# pyright" }, ["mypy --strict shop"]],
  [{ "go.mod": "" }, ["go vet ./..."]],
  [{ "Cargo.toml": "" }, []],
  [{ "Cargo.toml": "[lints.clippy]" }, [expect.stringContaining("cargo clippy")]],
])("finds the checkers that %j sets up", (files, expected) => {
  expect(commands(files)).toEqual(expected);
});

it.each([
  [manifest({}), [expect.stringMatching(/^prettier if .*--check$/)]],
  [manifest({}, { prettier: {} }), ["prettier"]],
  [{ "biome.json": "{}" }, ["biome"]],
  [{ "biome.json": '{ "formatter": { "enabled": false } }', ".prettierrc": "" }, ["prettier"]],
  [{ ...PYTHON, "pyproject.toml": '[tool.isort]\nprofile = "black"' }, []],
  [{ ...PYTHON, "pyproject.toml": "[tool.ruff]\n[tool.black]" }, ["black"]],
  [{ ...PYTHON, ".pre-commit-config.yaml": "- id: ruff-format" }, ["ruff format"]],
  [{ ...PYTHON, "ruff.toml": "" }, ["ruff format if ruff format --check"]],
  [{ "Cargo.toml": "" }, ["rustfmt if cargo fmt --all --check"]],
  [{ "Cargo.toml": "", Makefile: "\tcargo fmt" }, ["rustfmt"]],
])("finds the formatters that %j sets up", (files, expected) => {
  const found = detectFormatters(project(files), {});
  expect(found.map(({ name, usedIf }) => (usedIf ? `${name} if ${usedIf}` : name))).toEqual(expected);
});

it("gives prettier the style that its script gives it", () => {
  const files = manifest({ format: "prettier --no-semi --write --tab-width 4 src" });
  expect(detectFormatters(project(files), {})[0].command).toMatch(/^prettier --no-semi --tab-width 4 --ignore-unknown/);
});

it("lets the rules replace what is detected, or turn it off", () => {
  const files = { ...manifest({ lint: "xo", strict: "eslint --fix ." }), "go.mod": "" };
  expect(commands(files, { checkCommands: ["npm run strict"] })).toEqual(["eslint ."]);
  expect(commands(files, { checkCommands: [] })).toEqual([]);
  expect(detectFormatters(project(files), { formatters: [] })).toEqual([]);
});
