import { expect, it } from "vitest";
import { noLongerPassing, unreachedTests } from "../../../../enforcer/gates/compare.ts";
import { testId } from "../../../../enforcer/runners/summary.ts";
import { readTestFile } from "../../../../enforcer/source/tests.ts";
import { folder, repository } from "../../../support/folders.ts";
import { awaited, confinedRunner, results } from "./compiled.ts";
import { JUNIT_4, JUNIT_5, pom, QUICK_JVM } from "./compiled-toolchains.ts";
import { need, runIn } from "./toolchains.ts";

const testClass = (name, body) => `package shop;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class ${name} {\n${body}\n}\n`;
const [CORE, APP, MANUAL] = ["core/ShopTest", "app/ShopTest", "app/ManualTest"].map(
  (path) => `${path.replace("/", "/src/test/java/shop/")}.java`,
);
const MODULES = {
  ".gitignore": "target\nbuild\n.gradle\n",
  "core/src/main/java/shop/Shop.java": "package shop;\npublic class Shop { static int price() { return 2; } }\n",
  [CORE]: testClass(
    "ShopTest",
    '@Test @DisplayName("A price") void prices() { Assertions.assertEquals(1, Shop.price(), "one"); }',
  ),
  [APP]: testClass(
    "ShopTest",
    "@ParameterizedTest @ValueSource(ints = {5}) void rows(int n) {}\n@Nested class Empty { @Test void opens(TestInfo info) {} }",
  ),
  [MANUAL]: testClass("ManualTest", "@Test void byHand() {}"),
};
const SUREFIRE = `<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version>
<configuration><excludes><exclude>**/Manual*</exclude></excludes></configuration></plugin></plugins></build>`;

// The wrappers are scripts that start the real program by its path.
const BUILDS = [
  {
    tool: "mvn",
    command: "sh mvnw -B -q test",
    files: {
      mvnw: 'exec "$(command -v mvn)" "$@"\n',
      "pom.xml": pom(
        "all",
        JUNIT_5,
        "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>",
      ),
      "core/pom.xml": pom("core", JUNIT_5, SUREFIRE),
      "app/pom.xml": pom("app", JUNIT_5, SUREFIRE),
    },
  },
  {
    tool: "gradle",
    command: "sh gradlew test",
    files: {
      gradlew: 'exec "$(command -v gradle)" "$@"\n',
      "settings.gradle": 'include "core", "app"\n',
      "gradle.properties": "org.gradle.caching=true\norg.gradle.configuration-cache=true\n",
      "build.gradle": `subprojects {
        apply plugin: "java"
        repositories { mavenCentral() }
        dependencies { testImplementation "${JUNIT_5}"; testRuntimeOnly "org.junit.platform:junit-platform-launcher" }
        test { useJUnitPlatform(); exclude "**/Manual*" }
      }`,
    },
  },
];

it.for(BUILDS)(
  "runs, selects and copies the modules of a $tool build",
  { timeout: 600_000 },
  async (build, context) => {
    need(context, `${build.tool} --version`);
    const runner = confinedRunner(repository({ ...MODULES, ...build.files }), `${QUICK_JVM} ${build.command}`);
    const whole = await runner.run();
    expect(results(whole), whole.output).toEqual([
      `${APP} > ShopTest > Empty > opens: passed`,
      `${APP} > ShopTest > rows > [1]: passed`,
      `${CORE} > ShopTest > prices: failed`,
    ]);
    const failed = whole.tests.find(({ status }) => status === "failed");
    expect(failed.failure).toMatchObject({
      kind: "assertion",
      message: expect.stringContaining("one ==> expected: <1>"),
    });
    expect((await readTestFile(CORE, MODULES[CORE])).tests[0].id).toBe(testId(failed));

    if (build.tool === "gradle") expect(results(await runner.run()), "up to date").toEqual(results(whole));
    const nothing = [MANUAL, "core/src/main/java/shop/Shop.java", "app/src/test/java/shop/GoneTest.java"];
    const selected = await runner.run({ select: [APP, ...nothing] });
    expect(results(selected), selected.output).toEqual(expect.arrayContaining(results(whole).slice(0, 2)));
    expect(await runner.run({ select: nothing })).toMatchObject({
      tests: [],
      commands: [{ exitCode: 0, runner: whole.commands[0].runner }],
    });

    const broken = await runner.run({ overlay: { [APP]: testClass("ShopTest", "@Test void taxes() { new Tax(); }") } });
    expect(broken.errors, broken.output).toMatchObject([{ file: APP, awaits: ["app/src/main/java/shop/Tax.java"] }]);
    expect([unreachedTests(whole, broken).length, noLongerPassing(whole, broken)]).toEqual([2, []]);
  },
);

it("selects with the Surefire that Maven takes by default", async (context) => {
  need(context, "mvn --version");
  const names = ["OneTest", "OtherTest", "Manual"];
  const files = names.map((name) => [
    `src/test/java/${name}.java`,
    `public class ${name} { @org.junit.Test public void runs() {} }`,
  ]);
  const root = repository({ "pom.xml": pom("shop", JUNIT_4), ...Object.fromEntries(files) });
  const run = await confinedRunner(root, `${QUICK_JVM} mvn -q test`).run({ select: [files[0][0], files[2][0]] });
  expect(results(run), run.output).toEqual(["src/test/java/OneTest.java > OneTest > runs: passed"]);
});

it("tells Java that is yet to be written from a slip", async (context) => {
  need(context, "mvn --version");
  const SHOP = "src/main/java/shop/Shop.java";
  const cases = Object.entries({
    Method: ["new Shop().close();", SHOP],
    Field: ["Shop shop = new Shop(); int n = shop.items;", SHOP],
    Variant: ["Object size = Shop.Size.LARGE;", SHOP],
    Argument: ["Shop.price(1, 2);", SHOP],
    Constructor: ['new Shop("name");', SHOP],
    Result: ["String price = Shop.price(1);", SHOP],
    StaticImport: ["tax(1);", SHOP],
    NewClass: ["Tax.of(1);", "src/main/java/shop/Tax.java"],
    Variable: ["Shop.price(reslt);", "slip"],
    Assertion: ["asertEquals(1, 1);", "slip"],
    WrongAssertion: ["org.junit.Assert.assertEquals(1);", "slip"],
    ForeignMethod: ['"text".lenght();', "slip"],
    ForgottenImport: ["List<Shop> shops;", "slip"],
    Literal: ['int n = "1";', "slip"],
  });
  const tests = cases.map(([name, [code]]) => [
    `src/test/java/shop/${name}.java`,
    `package shop;\nimport static shop.Shop.*;\nclass ${name} {\nvoid t() {\n${code}\n}\n}\n`,
  ]);
  const root = folder({
    "pom.xml": pom("shop", JUNIT_4),
    [SHOP]: "package shop;\nclass Shop { enum Size { SMALL } static int price(int n) { return n; } }\n",
    ...Object.fromEntries(tests),
  });
  const expected = Object.fromEntries(cases.map(([name, [, awaits]]) => [name, awaits]));
  expect(awaited(await runIn(root, `${QUICK_JVM} mvn -q test`))).toEqual(expected);
});
