import { describe, expect, it } from "vitest";
import { isLockedBySpan, whySpanLocked } from "../../../enforcer/locks/spans.ts";
import type { Rules } from "../../../enforcer/rules/rules.ts";
import { inlineTestsOf, withoutInlineTests } from "../../../enforcer/source/inline-tests.ts";

const RULES: Rules = {
  testCommands: ["true"],
  timeoutSeconds: 1,
  red: { globs: ["src/**"], except: [] },
  green: { globs: ["tests/**"], except: [] },
};
const CODE = `use std::fmt::Debug;

#[derive(Clone)]
pub struct Jar { size: u32 }
pub enum Lid { Flat }
impl Jar {
    pub fn new() -> Self { Jar { size: 4 } }
    pub fn fits(lid: Lid) -> bool { match lid { Lid::Flat => true, } }
}
`;
const TESTS = `#[cfg(test)]
mod tests {
    use super::{Jar, Lid};
    use std::mem;
    #[test]
    fn holds() { assert_eq!(Jar::new().size, 4); }
}
`;
const FILES = {
  rs: `${CODE}\n// Checks.\n${TESTS}`,
  go: 'package jar\n\nimport "fmt"\n\ntype Jar struct {\n\tsize int\n}\n\ntype Lid interface {\n\tShut()\n}\n\nconst (\n\tFlat = iota\n)\n\nfunc Label() string {\n\treturn fmt.Sprint(4)\n}\n',
  java: "package jar;\nimport java.util.List;\npublic class Jar {\n  enum Lid { FLAT }\n  int size() { return 4; }\n}\n",
};
type Edit = [extension: keyof typeof FILES, from: string, to: string];

function why(phase: "red" | "green", [extension, from, to]: Edit): Promise<string | undefined> {
  const before = FILES[extension];
  expect(before).toContain(from);
  const after = from ? before.replace(from, to) : before + to;
  return whySpanLocked(RULES, phase, { path: `src/jar.${extension}`, before, after });
}

it("locks compiled source by span in RED, and Rust outside the test folders in GREEN", () => {
  const paths = ["src/a.rs", "src/a.go", "src/A.java", "src/a.ts", "tests/a.rs", "build.rs"];
  const locked = (["red", "green", "refactor"] as const).map((phase) =>
    paths.filter((path) => isLockedBySpan(RULES, phase, path)),
  );
  expect(locked).toEqual([["src/a.rs", "src/a.go", "src/A.java"], ["src/a.rs", "build.rs"], []]);
});

describe("RED", () => {
  it.each<Edit>([
    ["rs", "size, 4)", "size, 2 + 3)"],
    ["rs", TESTS, ""],
    ["rs", "", "#[tokio::test]\nasync fn waits() { go().await; }"],
    ["rs", "", "#[cfg(all(test, unix))]\nfn helper() -> u32 { 1 + 2 }"],
    ["rs", "", "pub mod shelf;\npub fn a(n: u32) -> u32 { let _ = n; todo!() }\nconst MOST: usize = 0;"],
    ["rs", "", "fn a() -> Result<(Vec<u8>, String), ()> { Ok((vec![], String::new())) }"],
    ["rs", "", "impl Default for Jar { fn default() -> Self { Self { size: 0 } } }\ntrait Open { fn open(&self); }"],
    ["rs", "impl Jar {", 'impl Jar { pub fn a(&self) -> &str { "" } fn b() { unimplemented!("later"); }'],
    ["rs", "use std::fmt::Debug;", "use std::fmt::{self, Debug};"],
    ["rs", "derive(Clone)", "derive(Debug, Clone)"],
    ["rs", "pub enum", "#[derive(PartialEq)]\npub enum"],
    ["rs", "size: u32", "size: u32, pub full: bool"],
    ["rs", "size: 4", "size: 4, full: false"],
    ["rs", "{ Flat }", "{ Flat, Domed(u32) }"],
    ["rs", "=> true,", "=> true, Lid::Domed(_) => todo!(),"],
    ["go", "", "func (j *Jar) Fill(n int) (int, error) {\n\treturn 0, nil\n}\nfunc New() *Jar { return &Jar{} }\n"],
    ["go", "", 'func A() { panic("later") }\nfunc B[T any]() T {\n\tvar zero T\n\treturn zero\n}\nvar ErrFull error\n'],
    ["go", 'import "fmt"', 'import (\n\t"errors"\n\t"fmt"\n)\nvar ErrFull = errors.New("full")'],
    ["go", "size int", "size int\n\tFull bool"],
    ["go", "Shut()", "Shut()\n\tOpen() error"],
    ["go", "iota", "iota\n\tDomed"],
    ["java", "  int size", "  private int left;\n  Jar(int n) {}\n  static int a(int n) { return 0; }\n  int size"],
    ["java", "  int size", '  @Override public String a() { throw new IllegalStateException("x"); }\n  int size'],
    ["java", "  int size", "  List<String> a() { return List.of(); }\n  record Pair(int a) {}\n  int size"],
    ["java", "FLAT", "FLAT, DOMED"],
    ["java", "", "class Full extends Exception { Full(String why) { super(why); } }\ninterface I { int a(); }"],
  ])("allows in %s: %j to %j", async (...edit) => {
    expect(await why("red", edit)).toBeUndefined();
  });

  it.each<Edit>([
    ["rs", "size: 4", "size: 0"],
    ["rs", "", "fn a(n: u32) -> u32 { n * 2 }"],
    ["rs", "", "fn a() -> u32 { 12 }"],
    ["rs", "", 'fn a() -> &\'static str { " " }'],
    ["rs", "", "const MOST: u32 = 9;"],
    ["rs", "", "#[cfg(not(test))]\nfn a() -> u32 { 1 }"],
    ["rs", "", '#[cfg(any(test, feature = "x"))]\nfn a() -> u32 { 1 }'],
    ["rs", "", "macro_rules! a { () => { 1 } }"],
    ["rs", "{ match lid", "{ #[cfg(test)] return false; match lid"],
    ["rs", "    pub fn new", "    #[cfg(test)]\n    pub fn new"],
    ["rs", "std::fmt::Debug", "other::Debug"],
    ["rs", "#[derive(Clone)]", ""],
    ["rs", FILES.rs, ""],
    ["go", "\treturn fmt", '\tpanic("x")\n\treturn fmt'],
    ["go", "", "func A(n int) int {\n\tif n > 0 {\n\t\treturn 0\n\t}\n\tpanic(n)\n}\n"],
    ["go", "", "func A() Jar { return Jar{size: 3} }\n"],
    ["go", "", "var A = func() int { return 3 }\n"],
    ["go", "package jar", "//go:build never\n\npackage jar"],
    ["java", "return 4", "return 0"],
    ["java", "  int size", "  int a(int n) { return n; }\n  int size"],
    ["java", "  int size", "  static { System.exit(0); }\n  int size"],
    ["java", "  int size", "  int left = 3;\n  int size"],
  ])("refuses in %s: %j to %j", async (...edit) => {
    expect(await why("red", edit)).toMatch(/^is locked in RED, and this change (?!has a syntax).*You may /);
  });

  it.each([
    ["src/a.go", "package a\n\nfunc A() {}\n"],
    ["src/A.java", "package a;\npublic final class A { boolean a() { return false; } }"],
    ["src/a.rs", "#![cfg(test)]\nfn helper() -> u32 { 7 }"],
  ])("allows the new file %s", async (path, after) => {
    expect(await whySpanLocked(RULES, "red", { path, before: "", after })).toBeUndefined();
  });

  it("names the code at fault, or the syntax error", async () => {
    expect(await why("red", ["go", "Sprint(4)", "Sprint(5)"])).toContain("`func Label() string {`");
    expect(await why("red", ["java", "return 4; }", "return 4;"])).toContain("syntax error");
  });
});

describe("GREEN", () => {
  it.each<Edit>([
    ["rs", "size: 4", "size: 2 * 2"],
    ["rs", "{ assert_eq!(Jar::new().size, 4); }", "{\n // Why.\n assert_eq!(\nJar::new().size,\n4,\n);\n}"],
    ["rs", "use super::{Jar, Lid};\n    use std::mem;", "use std::mem;\nuse super::{Lid, Jar};"],
    ["rs", "true, } }", "true, "],
  ])("allows in %s: %j to %j", async (...edit) => {
    expect(await why("green", edit)).toBeUndefined();
  });

  it.each<Edit>([
    ["rs", "size, 4)", "size, 5)"],
    ["rs", "#[test]", "#[test]\n#[ignore]"],
    ["rs", "#[cfg(test)]", "#[cfg(any())]"],
    ["rs", "#[cfg(test)]", "#[cfg(test)]\n#[cfg(windows)]"],
    ["rs", "use std::fmt", "#![cfg(not(test))]\nuse std::fmt"],
    ["rs", "super::{Jar", "fake::{Jar"],
    ["rs", TESTS, `/* ${TESTS} */`],
    ["rs", FILES.rs, ""],
  ])("refuses in %s: %j to %j", async (...edit) => {
    expect(await why("green", edit)).toContain("locked in GREEN");
  });
});

it("takes the braces that rustfmt adds to a closure for layout", async () => {
  const [before, after] = ["n + 1", "{ n + 1 }"].map((body) => `#[test] fn a() { check(|n| ${body}); }`);
  expect(await whySpanLocked(RULES, "green", { path: "src/a.rs", before, after })).toBeUndefined();
});

it("splits a Rust file into its tests and its code", async () => {
  expect(await inlineTestsOf("a.rs", FILES.rs)).toBe(TESTS);
  expect(await withoutInlineTests("a.rs", FILES.rs)).toBe(CODE);
  expect(await inlineTestsOf("a.rs", "mod a { fn b() {} #[test] fn c() {} }")).toBe("mod a {\n#[test] fn c() {}\n}\n");
  expect([await inlineTestsOf("a.rs", CODE), await inlineTestsOf("a.go", FILES.rs)]).toEqual(["", ""]);
});
