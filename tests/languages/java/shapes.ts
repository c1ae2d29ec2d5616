const f = (head: string, body: string, parent = "") => `class Solution ${parent} { public ${head} { ${body} } }`;

/** For each problem of the judge's shapes: a right solution, and a wrong one. */
// biome-ignore format: one shape to a row
export const VERSIONS: Record<string, [right: string, wrong: string]> = {
  "a list": [f("ListNode f(ListNode h)", "return new ListNode(0, h);"), f("ListNode f(ListNode h)", "return h.next.next = h;")],
  "a tree": [f("TreeNode f(TreeNode t)", "return new TreeNode(1, t.right, null);"), f("TreeNode f(TreeNode t)", "return t;")],
  "a cycle": [f("ListNode f(ListNode h)", "return h.next.next.next;"), f("ListNode f(ListNode h)", "return new ListNode(6);")],
  "joined lists": [f("ListNode f(ListNode a, ListNode b)", "return b.next.next;"), f("ListNode f(ListNode a, ListNode b)", "return null;")],
  "node arguments": [f("TreeNode f(TreeNode t, TreeNode p)", "return p.left;"), f("TreeNode f(TreeNode t, TreeNode p)", "return t;")],
  "a graph": [f("Node f(Node n)", "Node a = new Node(1), b = new Node(2); a.neighbors.add(b); b.neighbors.add(a); return a;"), f("Node f(Node n)", "return new Node(1, n.neighbors);")],
  "random pointers": [f("Node f(Node n)", "Node a = new Node(n.val); a.next = a.random = new Node(n.next.val); return a;"), f("Node f(Node n)", "return n;")],
  "an n-ary tree": [f("Node f(Node n)", "return n.children.get(0);"), f("Node f(Node n)", "return n.children.get(1);")],
  "level links": [f("Node f(Node n)", "n.left.next = n.right; return n;"), f("Node f(Node n)", "return n;")],
  "a change in place": [f("void f(int[] a)", "int t = a[0]; a[0] = a[1]; a[1] = t;"), f("void f(int[] a)", "a = new int[] {2, 1};")],
  "a kept prefix": [f("int f(int[] a)", "a[1] = 2; return 2;"), f("int f(int[] a)", "return 2;")],
  "a deleted node": [f("void f(ListNode n)", "n.val = n.next.val; n.next = n.next.next;"), f("void f(ListNode n)", "")],
  "a hidden number": [f("int f(int n)", "while (guess(n) < 0) n--; return n;", "extends GuessGame"), f("int f(int n)", "return n;")],
  "a curried probe": [f("int firstBad(int n)", "while (isBadVersion(n - 1)) n--; return n;", "extends VersionControl"), f("int firstBad(int n)", "return n;")],
  "a codec": ["root = new TreeNode(s.charAt(0), new TreeNode(s.charAt(1)), null)", "root = null"].map((line) => `public class Codec { public String serialize(TreeNode t) { return "" + (char) t.val + (char) t.left.val; } public TreeNode deserialize(String s) { TreeNode ${line}; return root; } }`) as [string, string],
  "a nested list": ["!a.isEmpty()", "false"].map((more) => `class Flat { Deque<NestedInteger> a = new ArrayDeque<>(); public Flat(List<NestedInteger> items) { a.add(items.get(0)); a.addAll(items.get(1).getList()); } public boolean hasNext() { return ${more}; } public Integer next() { return a.poll().getInteger(); } }`) as [string, string],
  records: [f("int f(List<Employee> s)", "return s.get(0).importance;"), f("int f(List<Employee> s)", "return s.get(0).id;")],
  "wide integers": ["(long) ", ""].map((cast) => f("long f(int[] a)", `return ${cast}a[0] + a[1];`)) as [string, string],
  "a class": ["+=", "="].map((adds) => `class Tally { int n; public Tally(int n) { this.n = n; } public void add(int n) { this.n ${adds} n; } public int total() { return n; } }`) as [string, string],
};
