const f = (params: string, code: string) => `export function f(${params}) { ${code} }`;
const NODES = `export function ListNode(val, next = null) { return { val, next }; }
export function TreeNode(val, left = null, right = null) { return { val, left, right }; }
function _Node(val, neighbors) { return { val, neighbors }; }`;

// biome-ignore format: one shape to a row
const CODE = {
  "a list": [f("h", "return new ListNode(0, h)"), f("h", "return h.next.next = h")],
  "a tree": [f("t", "return new TreeNode(1, t.right)"), f("t", "return t")],
  "a cycle": [f("h", "return h.next.next.next"), f("h", "return new ListNode(6)")],
  "joined lists": [f("a, b", "return b.next.next"), f("a, b", "return null")],
  "node arguments": [f("t, p", "return p.left"), f("t, p", "return t")],
  "a graph": [f("n", "return structuredClone(n)"), f("n", "return new _Node(1, n.neighbors)")],
  "random pointers": [f("n", "return structuredClone(n)"), f("n", "return n")],
  "an n-ary tree": [f("n", "return n.children[0]"), f("n", "return n.children[1]")],
  "level links": [f("n", "n.left.next = n.right; return n"), f("n", "return n")],
  "a change in place": [f("a", "a.reverse()"), f("a", "return a.toReversed()")],
  "a kept prefix": [f("a", "a[1] = 2; return 2"), f("a", "return 2")],
  "a deleted node": [f("n", "Object.assign(n, n.next)"), f("n", "")],
  "a hidden number": [f("n", "while (guess(n) < 0) n--; return n"), f("n", "return n")],
  "a curried probe": [f("bad", "return (n) => { while (bad(n - 1)) n--; return n }"), f("", "return (n) => n")],
  "a codec": ["export const serialize = JSON.stringify, deserialize = JSON.parse", "export const serialize = String, deserialize = () => null"],
  "a nested list": ["export class Flat { constructor(a) { this.a = [a[0], ...a[1].getList()] } hasNext() { return this.a.length } next() { return this.a.shift().getInteger() } }", "export class Flat { hasNext() {} }"],
  "records": [f("s", "return s[0].importance"), f("s", "return s[0].id")],
  "a class": ["export class Tally { constructor(private n) {} add(n) { return this.n += n } total() { return this.n } }", "export class Tally { add() {} total() {} }"],
  "wide integers": [f("a", "return a[0] + a[1]"), f("a", "return (a[0] + a[1]) | 0")],
};

export const VERSIONS = Object.fromEntries(
  Object.entries(CODE).map(([name, versions]) => [name, versions.map((code) => `${NODES}\n${code}`)]),
);

/** The shapes for which code writes no test. */
export const UNWRITTEN = ["level links", "a nested list", "records"];
