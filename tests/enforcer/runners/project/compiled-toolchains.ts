// The contract suite's kits for cargo, Maven and Gradle.

export const manifest = (name, more = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

function cargo() {
  const test = (name, call, value, mark = "") => `#[test]\n${mark}fn ${name}() { assert_eq!(${call}, ${value}); }\n`;
  const file = (text) => ({ "tests/add.rs": `use calc::*;\n${test("zero", "add(0, 0)", 0)}${text}` });
  const library = (sign, more = "") => ({ "src/lib.rs": `${more}pub fn add(a: i32, b: i32) -> i32 { a ${sign} b }\n` });
  return {
    name: "cargo",
    runner: "cargo test",
    probe: "cargo --version",
    command: "cargo test -q",
    isSource: (path) => path.startsWith("src/"),
    testFile: "tests/add.rs",
    start: {
      "Cargo.toml": manifest("calc", "[lib]\ntest = false\ndoctest = false\n"),
      "tests/a_legacy.rs": test("legacy", 1, 2),
      ...library("-"),
      ...file(""),
    },
    failing: file(test("sums", "add(1, 2)", 3)),
    solution: library("+"),
    skipped: file(test("sums", "add(1, 2)", 3, "#[ignore]\n")),
    syntaxError: file("#[test]\nfn x() {"),
    typo: file(test("sums", "add(1, 2)", 3).replace("assert_eq", "asert_eq")),
    thirdParty: file(`use not_installed::pad;\n${test("pads", "pad()", 3)}`),
    newName: file(test("multiplies", "mul(2, 3)", 6)),
    newModule: file(test("multiplies", "calc::mul::mul(2, 3)", 6)),
    newModuleSolution: {
      ...library("+", "pub mod mul;\n"),
      "src/mul.rs": "pub fn mul(a: i32, b: i32) -> i32 { a * b }\n",
    },
  };
}

export const JUNIT_4 = "junit:junit:4.13.2";
export const JUNIT_5 = "org.junit.jupiter:junit-jupiter:5.10.2";

export function pom(name, library, more = "") {
  const [group, artifact, version] = library.split(":");
  return `<project><modelVersion>4.0.0</modelVersion><groupId>demo</groupId><artifactId>${name}</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>test</scope></dependency></dependencies>
${more}</project>`;
}

/** These builds are so short that the JVM's optimizing compiler only slows them. */
export const QUICK_JVM = "JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'";

function java(name, command, build) {
  const test = (title, call, value, mark = "") =>
    `${mark}@Test public void ${title}() { assertEquals(${value}, ${call}); }\n`;
  const testClass = (title, body, imports = "") => ({
    [`src/test/java/calc/${title}.java`]: `package calc;\nimport org.junit.*;\nimport static org.junit.Assert.*;\n${imports}\npublic class ${title} {\n${body}}\n`,
  });
  const file = (text, imports = "") => testClass("AddTest", test("zero", "Calc.add(0, 0)", 0) + text, imports);
  const source = (sign) => ({
    "src/main/java/calc/Calc.java": `package calc;\nclass Calc { static int add(int a, int b) { return a ${sign} b; } }\n`,
  });
  return {
    name,
    runner: name,
    probe: `${command.split(" ")[0]} --version`,
    command: `${QUICK_JVM} ${command}`,
    isSource: (path) => path.startsWith("src/main/"),
    testFile: "src/test/java/calc/AddTest.java",
    start: { ...build, ...source("-"), ...testClass("LegacyTest", test("legacy", 1, 2)), ...file("") },
    failing: file(test("sums", "Calc.add(1, 2)", 3)),
    solution: source("+"),
    skipped: file(test("sums", "Calc.add(1, 2)", 3, "@Ignore ")),
    syntaxError: file("@Test public void x() {"),
    typo: file(test("sums", "Calc.add(1, 2)", 3).replace("assertEquals", "assertEqual")),
    thirdParty: file(test("pads", "Pad.pad()", 3), "import not.installed.Pad;"),
    newName: file(test("multiplies", "Calc.mul(2, 3)", 6)),
    newModule: file(test("multiplies", "Mul.mul(2, 3)", 6), "import calc.more.Mul;"),
    newModuleSolution: {
      "src/main/java/calc/more/Mul.java":
        "package calc.more;\npublic class Mul { public static int mul(int a, int b) { return a * b; } }\n",
    },
  };
}

export const COMPILED_TOOLCHAINS = [
  cargo(),
  java("Maven", "mvn -B -q test", { "pom.xml": pom("calc", JUNIT_4) }),
  java("Gradle", "gradle test --fail-fast", {
    "settings.gradle": "",
    "build.gradle": `plugins { id "java" }\nrepositories { mavenCentral() }\ndependencies { testImplementation "${JUNIT_4}" }\n`,
  }),
];
