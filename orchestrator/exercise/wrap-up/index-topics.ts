// Which of a problem's topics says most about it, and which headings name a topic.

/**
 * LeetCode's topics that are a way to solve, or a kind of data with ways of its own, the most telling first.
 * Each has the other names that a heading may use. A tag for a rare second solution, such as Segment Tree, comes late.
 */
const SPECIFIC = [
  ["Database", "SQL"],
  ["Shell"],
  ["Concurrency"],
  ["Sliding Window"],
  ["Monotonic Stack"],
  ["Monotonic Queue"],
  ["Topological Sort"],
  ["Shortest Path"],
  ["Minimum Spanning Tree"],
  ["Backtracking"],
  ["Trie"],
  ["Union Find", "Disjoint Set"],
  ["Design"],
  ["Binary Search Tree", "BST"],
  ["Linked List"],
  ["Binary Tree", "Tree"],
  ["Tree"],
  ["Graph", "Graph Theory"],
  ["Dynamic Programming", "DP"],
  ["Two Pointers"],
  ["Heap (Priority Queue)", "Heap", "Priority Queue"],
  ["Binary Search"],
  ["Prefix Sum"],
  ["Breadth-First Search", "BFS"],
  ["Depth-First Search", "DFS"],
  ["Stack"],
  ["Greedy"],
  ["Bit Manipulation"],
  ["Segment Tree"],
  ["Binary Indexed Tree", "Fenwick Tree"],
  ["Divide and Conquer"],
  ["Queue"],
];
/** Topics that fit a great many problems. Any that neither list has comes before these. */
const BROAD = [
  ["Matrix"],
  ["Hash Table", "Hash Map", "HashMap", "Hashing"],
  ["Sorting"],
  ["Recursion"],
  ["Counting"],
  ["Simulation"],
  ["Enumeration"],
  ["Math"],
  ["String"],
  ["Array"],
];
/** These say what the input or the task is, and not how to solve it. */
const NO_PATTERN = /^(Database|Shell|Concurrency|Design|Linked List|(Binary (Search )?)?Tree|Graph)$/;
const FILLER_WORDS = new Set(["easy", "medium", "hard", "problem", "pattern", "and"]);

/** The words that count, each with a space on both sides. */
function keyOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const counted = words.map((word) => word.replace(/s$/, "")).filter((word) => !FILLER_WORDS.has(word));
  return ` ${counted.join(" ")} `;
}

const TOPICS = [...SPECIFIC, ...BROAD].map((names, rank) => ({ name: names[0] ?? "", keys: names.map(keyOf), rank }));

function knownTopic(topic: string): (typeof TOPICS)[number] | undefined {
  const key = keyOf(topic);
  return TOPICS.find(({ keys }) => keys[0] === key) ?? TOPICS.find(({ keys }) => keys.includes(key));
}

export function mostSpecific(topics: string[]): string | undefined {
  const rankOf = (topic: string): number => knownTopic(topic)?.rank ?? SPECIFIC.length - 0.5;
  return topics.filter((topic) => keyOf(topic).trim()).sort((one, other) => rankOf(one) - rankOf(other))[0];
}

export function isPattern(topic: string): boolean {
  const known = knownTopic(topic);
  return (
    known !== undefined && (known.rank < SPECIFIC.length ? !NO_PATTERN.test(known.name) : known.name === "Hash Table")
  );
}

/** "Stacks & Queues" names Stack, but "Binary Search Tree" names neither Binary Search nor Binary Tree. */
export function namesTopic(heading: string, topic: string): boolean {
  const own = knownTopic(topic)?.keys ?? [keyOf(topic)];
  const words = keyOf(heading);
  return own
    .filter((key) => words.includes(key))
    .some((key) => {
      const longer = TOPICS.flatMap(({ keys }) => keys).filter((other) => other.includes(key) && !own.includes(other));
      return longer.reduce((rest, other) => rest.replace(other, " | "), words).includes(key);
    });
}
