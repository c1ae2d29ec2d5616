import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { proposeRules } from "../../../enforcer/rules/propose.ts";
import { parseRules, phaseLock } from "../../../enforcer/rules/rules.ts";
import { unmatchedGlobs } from "../../../enforcer/rules/unmatched.ts";
import { folder } from "../../support/folders.ts";

const project = (files) => folder({ ".git/HEAD": "", ...files });
const node = (test, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });
const scripted = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });
const empty = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
const MEMBER = { "packages/a/package.json": '{"scripts":{"test":"mocha checks/*.js"}}' };
const POM = "<project><modules><module>core</module></modules></project>";

test.each([
  [
    "usual JavaScript names",
    node("vitest run"),
    "test.js ui/Nav.stories.tsx spec/cartSpec.js cypress/support/e2e.ts a.test-d.ts src/__fixtures__/a.ts fixtures/a.js",
    "src/commands/test.ts src/latest.ts src/spec/openapi.ts src/test-runner.ts",
  ],
  [
    "vitest's include, and no other",
    {
      ...node("vitest"),
      "vite.config.ts": `const own = ["checks/**/*.ts"] as const; throw 1;
        export default defineConfig(() => ({ optimizeDeps: { include: ["ui/**"] },
          test: { include: [...own, computed()], coverage: { include: ["core/**"] }, projects: [{ test: { dir: "qa", include: ["*.js"] } }] } }));`,
    },
    "checks/deep/a.ts qa/a.js",
    "ui/a.ts core/a.ts a.js",
  ],
  [
    "jest's testMatch within its roots",
    node("jest", { jest: { roots: ["<rootDir>/qa"], testMatch: ["**/*.js", "<rootDir>/src/**/*.it.js"] } }),
    "qa/a.js src/a.it.js",
    "src/a.js a.js",
  ],
  [
    "jest's testRegex, from a named file",
    {
      ...node("jest --config conf/unit.js"),
      "conf/unit.js": "module.exports = { testRegex: [/_check\\.js$/, '/qa/.*js$'] };",
      ...empty("src/a_check.js src/a.js qa/b.js"),
    },
    "lib/new_check.js qa/new.js",
    "src/a.js",
  ],
  [
    "mocha's spec and arguments",
    {
      ...node("nyc mocha -r ./src/boot.js -R spec --recursive qa --timeout 9 'src/**/*.unit.js' lib"),
      ".mocharc.yml": "spec: more/*.js",
      ...empty("qa/a.js lib/a.js spec/a.js"),
    },
    "qa/deep/b.js src/a.unit.js more/a.js",
    "src/boot.js lib/a.js spec/a.js",
  ],
  ["ava's defaults", node("xo && ava"), "source/test.js test-cli.js", "source/index.js"],
  ["ava's files", node("ava", { ava: { files: ["qa/*", "!qa/x"] } }), "qa/a.js", "test-cli.js"],
  ["node:test's defaults", node("node --test"), "a_test.mjs lib/a-test.js lib/test.js", "lib/contest.js"],
  ["node:test's arguments", node("node --test --import ./boot.js qa/*.js"), "qa/a.js", "boot.js a_test.js"],
  [
    "jasmine and playwright",
    {
      ...node("jasmine"),
      "spec/support/jasmine.json": '{"spec_dir":"qa","spec_files":["**/*.js"]}',
      "playwright.config.ts": "export default { testDir: './browser' }",
      "browser/a.ts": "",
    },
    "qa/a.js browser/pages/home.ts",
    "src/a.js",
  ],
  [
    "a workspace's packages",
    { ...node("turbo run test", { workspaces: ["packages/*"] }), ...MEMBER },
    "packages/a/checks/x.js packages/b/test.js",
    "checks/x.js packages/a/src/x.js",
  ],
  ["Django", empty("manage.py"), "shop/tests.py shop/tests/factories.py", "shop/models.py shop/testing.py"],
  [
    "pytest.ini, before any other",
    {
      "pytest.ini":
        "[pytest]\r\n# note\r\npython_files =\r\n  check_*.py\r\n\r\n  *_spec.py\r\ntestpaths = shop testing\r\n",
      "tox.ini": "[pytest]\npython_files = other_*.py\n",
      ...empty("shop/cart.py shop/check_cart.py testing/util.py"),
    },
    "shop/check_tax.py a_spec.py testing/util.py",
    "shop/cart.py other_a.py",
  ],
  [
    "pyproject.toml, where every file of a folder is a test",
    {
      "pyproject.toml": '[tool.pytest.ini_options]\npython_files = "*.py"\ntestpaths = ["qa", "src"]',
      ...empty("qa/cart.py src/cart.py"),
    },
    "qa/tax.py",
    "src/cart.py tax.py",
  ],
  ["pytest.toml", { "pytest.toml": '[pytest]\npython_files = ["t_*.py"]' }, "t_a.py", "a.py"],
  ["setup.cfg", { "setup.cfg": "[x]\na=1\n[tool:pytest]\npython_files: t_*.py\n[y]\n" }, "t_a.py", "a.py"],
  [
    "cargo",
    { "Cargo.toml": '[package]\nname = "a"\n[[test]]\nname = "x"\npath = "qa/x.rs"' },
    "tests/a.rs crates/b/benches/a.rs src/cart/tests.rs qa/x.rs",
    "src/lib.rs src/commands/test.rs",
  ],
  [
    "Maven",
    { "pom.xml": POM },
    "core/src/test/java/ATest.java src/test/resources/a.json",
    "core/src/main/java/a/test/A.java",
  ],
  ["Gradle", empty("build.gradle.kts"), "app/src/integrationTest/kotlin/A.kt", "app/src/main/kotlin/A.kt"],
])("tests and source are told apart by %s", (_name, files, tests, source) => {
  const root = project(files);
  const rules = parseRules(proposeRules(root).rules);
  const paths = `${tests} ${source}`.split(" ");
  expect(paths.filter(phaseLock(rules, "green")).join(" ")).toBe(tests);
  expect(paths.filter(phaseLock(rules, "red")).join(" ")).toBe(source);
  expect(unmatchedGlobs(root, rules)).toEqual([]);
});

test.each([
  [node("xo && ava && tsd"), "npx -c 'ava'"],
  [node("tsc --noEmit && CI=1 c8 mocha 'a b'"), "npx -c 'CI=1 c8 mocha '\\''a b'\\'''"],
  [scripted({ pretest: "npm run lint", lint: "eslint .", test: "tsc && jest" }), "npx -c 'tsc && jest'"],
  [scripted({ test: "run-s lint unit", lint: "xo", unit: "ava" }), "npx -c 'ava'"],
  [{ ...node("tsc && ava"), "tsconfig.json": '{"compilerOptions":{"noEmit":true}}' }, "npx -c 'ava'"],
  [node("tsc && ava"), "npm test"],
  [node("xo || ava"), "npm test"],
  [node("cd a && xo && ava"), "npm test"],
  [node("xo"), "npm test"],
  [scripted({ test: "npm test" }), "npm test"],
  [node("jest", { packageManager: "pnpm@9.0.0" }), "pnpm test"],
  [node(undefined, { devDependencies: { mocha: "11" } }), "npx mocha"],
  [{ ...node(undefined, { workspaces: ["packages/*"] }), ...MEMBER }, "npm test --workspaces --if-present"],
  [{ ...node(undefined, { workspaces: ["packages/*"] }), ...MEMBER, "turbo.json": "" }, "npx turbo run test"],
  [
    { ...node(undefined), ...MEMBER, "pnpm-workspace.yaml": "packages: [packages/*]" },
    "pnpm --recursive --no-bail run test",
  ],
  [empty("manage.py .venv/bin/python"), ".venv/bin/python manage.py test"],
  [{ "manage.py": "", "requirements/dev.txt": "pytest-django" }, "python3 -m pytest"],
  [{ "Cargo.toml": "[workspace]", "pyproject.toml": "" }, "cargo test --workspace"],
  [empty("Cargo.toml pyproject.toml tests/test_a.py"), "python3 -m pytest"],
  [{ "pom.xml": POM, mvnw: "" }, "sh mvnw -B test"],
])("the test command of %j is %s", (files, command) => {
  expect(proposeRules(project(files)).rules.testCommands).toEqual([command]);
});

test("a module belongs to the build that lists it, whose wrapper is used", () => {
  const maven = project({ "pom.xml": POM, "core/pom.xml": "<project/>", "sample/pom.xml": "<project/>" });
  expect(proposeRules(join(maven, "core")).root).toBe(maven);
  expect(proposeRules(join(maven, "sample")).root).toBe(join(maven, "sample"));
  const gradle = project(empty("settings.gradle gradlew app/build.gradle"));
  chmodSync(join(gradle, "gradlew"), 0o755);
  expect(proposeRules(join(gradle, "app"))).toMatchObject({
    root: gradle,
    rules: { testCommands: ["./gradlew test"] },
  });
});

test("a manifest that cannot be read is named", () => {
  expect(() => proposeRules(project({ "Cargo.toml": "[" }))).toThrow(/Cargo.toml cannot be read.*Correct it/);
});

test.each([
  [["src"], ["tests/**"], /^"src" .* matches no file. Did you mean "src\/\*\*"\?\nNo source file is locked in RED.$/],
  [["src/*.ts"], ["tests/"], /Did you mean "src\/\*\*\/\*.ts"/],
  [["src/**"], ["test/**"], /Did you mean "tests\/\*\*"/],
  [["src/**"], ["*.test.ts"], /Did you mean "\*\*\/\*.test.ts"/],
  [["src/**", "lib/**"], ["tests/**"], /^"lib\/\*\*" .* Correct or remove it[^\n]*$/],
  [["src/**", "!src/cart"], ["tests/**"], /Did you mean "!src\/cart\/\*\*"/],
  [["src/**", "!**/*.ts"], ["tests/**"], /^No source file is locked in RED. Check the exceptions/],
  [["src/**", "!**/*.gen.ts"], ["tests/**"], /^$/],
])("the globs %j and %j are reported where they match nothing", (blockedInRed, blockedInGreen, report) => {
  const root = project(empty("src/cart/a.ts tests/a.test.ts"));
  const rules = parseRules({ blockedInRed, blockedInGreen, testCommands: "x" });
  expect(unmatchedGlobs(root, rules).join("\n")).toMatch(report);
});
