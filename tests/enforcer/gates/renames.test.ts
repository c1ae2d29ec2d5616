import { expect, it } from "vitest";
import { onlyRenamed } from "../../../enforcer/gates/renames.ts";
import { readTestFile } from "../../../enforcer/source/tests.ts";

const sourceWords = new Set(["price", "Price", "shop", "Shop", "src"]);
const edit = async (path, before, after) => ({
  before: await readTestFile(path, before),
  after: await readTestFile(path, after),
});
const passes = (...files) => onlyRenamed({ files, sourceWords }).length === 0;

const JS = 'vi.mock("../src/price");\nit("price doubles", () => { const n = price(2); expect(n).toBe(4); });';
const PY = "def test_price():\n    assert shop.price(2) == 4\n";
const GO = 'package a\nfunc TestPrice(t *testing.T) { if Price(2) != 4 { t.Error("bad") } }';
const RS = "#[test]\nfn price_doubles() { assert_eq!(super::price(2), 4); }";
const SNAPSHOT = 'exports[`price > doubles 1`] = `"shop" in "shop": 4`;';
const JAVA = "class T { @Test void doubles() { assertEquals(4, Shop.price(2)); } }";

it.for([
  ["a.ts", JS, JS.replaceAll("price", "cost")],
  ["a.ts", JS, JS.replace("price(2)", "money.cost(2)").replace(/\bn\b/g, "total")],
  ["a.py", PY, PY.replace("shop.price", "cost").replace("test_price", "test_cost")],
  ["a.go", GO, GO.replace("Price(2)", "money.Cost(2)")],
  ["a.rs", RS, RS.replace("super::price", "crate::money::cost")],
  ["a.snap", SNAPSHOT, SNAPSHOT.replace("price", "cost")],
  ["T.java", JAVA, JAVA.replace("Shop.price", "Prices.of")],
])("takes new names in %s (%#)", async ([path, before, after]) => {
  expect(passes(await edit(path, before, after))).toBe(true);
});

it.for([
  ["a.ts", JS, JS.replace("toBe(4)", "toBe(6)")],
  ["a.ts", JS, JS.replace("toBe", "toBeLessThanOrEqual")],
  ["a.ts", JS, JS.replace(".toBe", ".not.toBe")],
  ["a.ts", JS, JS.replace('it("', 'it.skip("')],
  ["a.ts", JS, JS.replace(" expect(n).toBe(4);", "")],
  ["a.ts", JS, ""],
  ["a.py", PY, PY.replace("==", "<=")],
  ["a.go", GO, GO.replace("t.Error", "t.Log")],
  ["a.rs", RS, RS.replace("#[test]", "#[test]\n#[ignore]")],
  ["a.snap", SNAPSHOT, SNAPSHOT.replace("4", "6")],
  ["a.snap", SNAPSHOT, SNAPSHOT.replace("shop", "store")],
  ["T.java", JAVA, JAVA.replace("assertEquals", "assertNotEquals")],
])("refuses another check in %s (%#)", async ([path, before, after]) => {
  expect(passes(await edit(path, before, after))).toBe(false);
});

it("lets a test move to another file, but not stand in for two", async () => {
  expect(passes(await edit("a.py", PY, ""), await edit("b.py", "", PY))).toBe(true);
  expect(passes(await edit("a.py", PY, ""), await edit("c.py", PY, ""), await edit("b.py", "", PY))).toBe(false);
});
