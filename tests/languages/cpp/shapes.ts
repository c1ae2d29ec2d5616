// A right solution for each problem of the judge's shapes.
const solution = (members: string) => `class Solution {\npublic:\n    ${members}\n};\n`;

// biome-ignore format: one shape to a row
export const SOLUTIONS = {
  "a list": solution("ListNode* f(ListNode* h) { return new ListNode(0, h); }"),
  "a tree": solution("TreeNode* f(TreeNode* t) { return new TreeNode(1, t->right, nullptr); }"),
  "a cycle": solution("ListNode* f(ListNode* h) { return h->next->next->next; }"),
  "joined lists": solution("ListNode* f(ListNode* a, ListNode* b) { return b->next->next; }"),
  "node arguments": solution("TreeNode* f(TreeNode* t, TreeNode* p) { return p->left; }"),
  "a graph": solution("Node* f(Node* n) { Node* copy = new Node(1); copy->neighbors = {new Node(2, {copy})}; return copy; }"),
  "random pointers": solution("Node* f(Node* n) { Node* copy = new Node(n->val); copy->random = copy->next = new Node(n->next->val); return copy; }"),
  "an n-ary tree": solution("Node* f(Node* n) { return n->children[0]; }"),
  "level links": solution("Node* f(Node* n) { n->left->next = n->right; return n; }"),
  "a change in place": solution("void f(vector<int>& a) { reverse(a.begin(), a.end()); }"),
  "a kept prefix": solution("int f(vector<int>& a) { return unique(a.begin(), a.end()) - a.begin(); }"),
  "a deleted node": solution("void f(ListNode* n) { *n = *n->next; }"),
  "a hidden number": solution("int f(int n) { while (guess(n) < 0) n--; return n; }"),
  "a curried probe": solution("int f(int n) { while (isBadVersion(n - 1)) n--; return n; }"),
  "a codec": `class Codec {
public:
    string serialize(TreeNode* t) { return t ? to_string(t->val) + " " + serialize(t->left) + serialize(t->right) : "# "; }
    TreeNode* deserialize(string data) { istringstream words(data); return read(words); }
private:
    TreeNode* read(istream& words) {
        string word;
        words >> word;
        return word == "#" ? nullptr : new TreeNode{stoi(word), read(words), read(words)};
    }
};`,
  "a nested list": `class Flat {
    queue<int> left;
    void add(const vector<NestedInteger>& items) { for (auto& one : items) one.isInteger() ? left.push(one.getInteger()) : add(one.getList()); }
public:
    Flat(vector<NestedInteger>& items) { add(items); }
    bool hasNext() { return !left.empty(); }
    int next() { int first = left.front(); left.pop(); return first; }
};`,
  records: solution("int f(vector<Employee*> staff) { return staff[0]->importance; }"),
  "wide integers": solution("long long f(vector<int>& a) { return 0LL + a[0] + a[1]; }"),
  "a class": `class Tally {
    int sum;
public:
    Tally(int n) : sum(n) {}
    void add(int n) { sum += n; }
    int total() { return sum; }
};`,
};

/** What makes each solution wrong: a piece of it, and what takes its place. */
const SLIPS = {
  "a list": ["new ListNode(0, h)", "h->next->next = h"],
  "a tree": ["new TreeNode(1, t->right, nullptr)", "t"],
  "a cycle": ["h->next->next->next", "new ListNode(6)"],
  "joined lists": ["b->next->next", "nullptr"],
  "node arguments": ["p->left", "t"],
  "a graph": ["{new Node(2, {copy})}", "n->neighbors"],
  "random pointers": ["return copy", "return n"],
  "an n-ary tree": ["[0]", "[1]"],
  "level links": ["n->left->next = n->right;", ""],
  "a change in place": ["a.end()", "a.begin()"],
  "a kept prefix": ["unique(a.begin(), a.end()) - a.begin()", "2"],
  "a deleted node": ["*n = *n->next", "n = n->next"],
  "a hidden number": ["< 0", "> 0"],
  "a curried probe": ["n - 1", "0"],
  "a codec": ["stoi(word)", "0"],
  "a nested list": ["!left.empty()", "left.size() > 1"],
  records: ["importance", "id"],
  "wide integers": ["0LL + ", ""],
  "a class": ["+=", "="],
};

export const VERSIONS = Object.fromEntries(
  Object.entries(SOLUTIONS).map(([name, right]) => [name, [right, right.replace(...SLIPS[name])]]),
);
