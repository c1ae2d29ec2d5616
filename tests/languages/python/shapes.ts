export function method(head: string, ...lines: string[]) {
  return `class Solution:\n    def ${head}:\n${lines.map((line) => `        ${line}\n`).join("")}`;
}

const f = (params: string, ...lines: string[]) => method(`f(self, ${params})`, ...lines);

export const SOLUTIONS = {
  "a list": f("h", "return ListNode(0, h)"),
  "a tree": f("t", "return TreeNode(1, t.right)"),
  "a cycle": f("h", "return h.next.next.next"),
  "joined lists": f("a, b", "return b.next.next"),
  "node arguments": f("t, p", "return p.left"),
  "a graph": f("n", "one = Node(1)", "one.neighbors.append(Node(2, [one]))", "return one"),
  "random pointers": f("n", "last = Node(n.next.val)", "return Node(n.val, last, last)"),
  "an n-ary tree": f("n", "return n.children[0]"),
  "level links": f("n", "n.left.next = n.right", "return n"),
  "a change in place": f("a", "a.reverse()"),
  "a kept prefix": f("a", "a[1] = 2", "return 2"),
  "a deleted node": f("n", "n.val, n.next = n.next.val, n.next.next"),
  "a hidden number": f("n", "while guess(n) < 0:", "    n -= 1", "return n"),
  "a curried probe": f("n", "while isBadVersion(n - 1):", "    n -= 1", "return n"),
  "a codec": `class Codec:
    def serialize(self, t):
        return json.dumps(t and [t.val, self.serialize(t.left), self.serialize(t.right)])

    def deserialize(self, data):
        parts = json.loads(data)
        return parts and TreeNode(parts[0], *map(self.deserialize, parts[1:]))
`,
  "a nested list": `class Flat:
    def __init__(self, items):
        self.items = deque([items[0], *items[1].getList()])

    def hasNext(self):
        return len(self.items) > 0

    def next(self):
        return self.items.popleft().getInteger()
`,
  records: f("staff", "return staff[0].importance"),
  "wide integers": f("a", "return a[0] + a[1]"),
  "a class": `class Tally:
    def __init__(self, n):
        self.n = n

    def add(self, n):
        self.n += n
        return self.n

    def total(self):
        return self.n
`,
};

/** What makes each solution wrong: a piece of it, and what takes its place. */
const SLIPS = {
  "a list": ["return ListNode(0, h)", "h.next.next = h; return h"],
  "a tree": ["TreeNode(1, t.right)", "t"],
  "a cycle": ["h.next.next.next", "ListNode(6)"],
  "joined lists": ["b.next.next", "None"],
  "node arguments": ["p.left", "t"],
  "a graph": ["return one", "return Node(1, n.neighbors)"],
  "random pointers": ["Node(n.val, last, last)", "n"],
  "an n-ary tree": ["[0]", "[1]"],
  "level links": ["n.left.next = n.right", "pass"],
  "a change in place": ["a.reverse()", "a = a[::-1]"],
  "a kept prefix": ["a[1] = 2", "pass"],
  "a deleted node": ["n.val, n.next =", "n ="],
  "a hidden number": ["< 0", "> 0"],
  "a curried probe": ["n - 1", "0"],
  "a codec": ["parts[1:]", "parts[:0:-1]"],
  "a nested list": ["> 0", "> 1"],
  records: ["importance", "id"],
  "wide integers": ["a[0] + a[1]", "(a[0] + a[1]) % 2**31"],
  "a class": ["+=", "="],
};

export const VERSIONS = Object.fromEntries(
  Object.entries(SOLUTIONS).map(([name, right]) => [name, [right, right.replace(...SLIPS[name])]]),
);
