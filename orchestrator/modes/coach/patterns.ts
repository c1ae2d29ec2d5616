/** Techniques that give a solution away, each with the other ways in which it is written. */
const PATTERNS: Record<string, string> = {
  "two pointers": "(two|2)[ -]pointers?",
  "fast and slow pointers": "(fast|slow)[ -/](and[ -])?(slow|fast)|tortoise|floyd'?s?",
  "sliding window": "(sliding|moving|rolling)[ -]windows?",
  "hash table": "hash(ing|[ -]?(tables?|maps?|sets?))?|dictionary|(frequency|lookup) (map|table)|(a|the) map",
  "binary search": "binary[ -]search(ing)?(?! tree)|bisect(ion)?",
  "dynamic programming": "dynamic[ -]programming|dp|memoi[sz](ation|e|ed|ing)|tabulation|kadane'?s?|knapsack",
  "breadth-first search": "bfs|breadth[ -]first",
  "depth-first search": "dfs|depth[ -]first|flood[ -]fill",
  backtracking: "backtrack(ing)?",
  recursion: "recurs(ion|ive|ively|e)",
  greedy: "greed(y|ily)",
  heap: "heaps?|priority[ -]queues?",
  stack: "stacks?(?! (overflow|trace|size))",
  queue: "queues?|deques?",
  "prefix sum": "(prefix|cumulative)[ -](sums?|scan|products?)",
  "union find": "union[ -]find|disjoint[ -]sets?",
  "topological sort": "topological(ly)?|kahn'?s?",
  trie: "tries?(?= (node|structure))|(a|the) trie|prefix tree",
  "divide and conquer": "divide[ -]and[ -]conquer",
  "bit manipulation": "bit[ -]?(manipulation|masks?|wise)|xor",
  "shortest path": "dijkstra'?s?|bellman[ -]ford",
  "segment tree": "segment tree|fenwick|binary indexed tree",
  sorting: "sort(ing)?(?! of)",
  "line sweep": "line sweep|sweep line",
};

/** Only names that mean nothing else. "Two pointers", "stack" and "sort" may describe the input or the learner's code. */
const TECHNICAL_NAMES: Record<string, string> = {
  "sliding window": "sliding[ -]windows?",
  "binary search": "binary[ -]search(?![ -]trees?)",
  "dynamic programming": "dynamic[ -]programming|kadane'?s?",
  "breadth-first search": "bfs|breadth[ -]first",
  "depth-first search": "dfs|depth[ -]first",
  "prefix sum": "prefix[ -]sums?",
  stack: "monotonic stacks?",
  heap: "(min|max)[ -]heaps?|priority[ -]queues?",
  "union find": "union[ -]find",
  "topological sort": "topological sort",
  "divide and conquer": "divide[ -]and[ -]conquer",
  "shortest path": "dijkstra'?s?|bellman[ -]ford",
  "segment tree": "segment tree|fenwick",
};

// Tags that only describe the input say nothing of the method.
const HARMLESS_TOPICS = /^(array|string|math|matrix|tree|binary tree|linked list|design)$/i;

function wholeWords(source: string): RegExp {
  return new RegExp(`\\b(${source})\\b`, "i");
}

function namedIn(text: string, names: Record<string, string>): string[] {
  return Object.keys(names).filter((name) => wholeWords(names[name] as string).test(text));
}

/** The patterns that a text names beyond doubt, as `patternsIn` calls them. */
export function technicalNamesIn(text: string): string[] {
  return namedIn(text, TECHNICAL_NAMES);
}

/** The patterns and topic tags that a text names. */
export function patternsIn(text: string, topics: string[] = []): string[] {
  const known = namedIn(text, PATTERNS);
  const tags = topics
    .map((topic) => topic.toLowerCase())
    .filter((topic) => !HARMLESS_TOPICS.test(topic) && !(topic in PATTERNS))
    .filter((topic) => wholeWords(topic.replace(/[^\p{L}\p{N}]+/gu, "\\W+")).test(text));
  return [...known, ...tags];
}
