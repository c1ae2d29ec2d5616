import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { holdsUserEdits, updateIndex } from "../../../../orchestrator/exercise/wrap-up/index-file.ts";
import { lintMarkdown } from "../../../../orchestrator/exercise/wrap-up/lint-markdown.ts";
import { folder, git, readText, repository, writeFiles } from "../../../support/folders.ts";

const PROBLEMS = {
  "leetcode/easy/0001-first/README.md": "# 1. First\n",
  "leetcode/easy/0005-pairs/README.md": "# 5. Pairs \\[a|b\\]\n\n**Topics:** Array, Two Pointers\n\nText.\n",
  "leetcode/easy/0009-last/last.js": "",
  "leetcode/hard/0007-maze/README.md": "# 7. Maze\n\n**Topics:** Graph\n",
};
const BADGE = " ![Easy](https://img.shields.io/badge/Easy-green)";

/** A line that starts with `+` is only in the updated page, and one with `~` only in the old page. */
function pages(marked: string) {
  const without = (mark: string) => marked.replace(new RegExp(`^[${mark}].*\n`, "gm"), "").replace(/^[+~]/gm, "");
  return { before: without("+"), after: without("~") };
}

const ROOT = pages(`# Mine \t

| Platform              | Focus Area | Problems Solved |
| --------------------- | ---------- | --------------- |
~| [LeetCode](#leetcode) | Top 150    | 12              |
+| [LeetCode](#leetcode) | Top 150    | 4               |
| Other                 | UI         | 12              |

\`\`\`md
<summary>Easy Problems (7 solved)</summary>
\`\`\`

<details>
~<summary>Easy Problems (9 solved)</summary>
+<summary>Easy Problems (3 solved)</summary>

### Arrays & Two Pointers

- [0001 - First](./leetcode/easy/0001-first)${BADGE}
  - a note of mine
+- [0005 - Pairs \\[a\\|b\\]](./leetcode/easy/0005-pairs)${BADGE}
- [0009 - Last](./leetcode/easy/0009-last/)${BADGE}

</details>

<details>
~<summary>Hard Problems (0 solved)</summary>
+<summary>Hard Problems (1 solved)</summary>
+
+### Graph
+
+- [0007 - Maze](./leetcode/hard/0007-maze) ![Hard](https://img.shields.io/badge/Hard-red)

</details>

## Problems by Pattern

### Two Pointers

- [0001 - First](./leetcode/easy/0001-first) - Easy
+- [0005 - Pairs \\[a\\|b\\]](./leetcode/easy/0005-pairs) - Easy
- More in docs`);

const DOCS = pages(`# Problem Index

## Easy Problems

### Two pointers

* [0001 - First](../leetcode/easy/0001-first)
+* [0005 - Pairs \\[a\\|b\\]](../leetcode/easy/0005-pairs)
+
+### Other
+
+- [0009 - Last](../leetcode/easy/0009-last)
+
+## Hard Problems
+
+### Graph
+
+- [0007 - Maze](../leetcode/hard/0007-maze)

---

## Notes
`);

const SAVED = {
  LF: (text: string) => text,
  "CRLF and a byte order mark": (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "bare CR": (text: string) => text.replaceAll("\n", "\r"),
};

for (const [form, saved] of Object.entries(SAVED)) {
  it.each([
    ["README.md", ROOT],
    ["docs/PROBLEMS.md", DOCS],
  ])(`recounts and completes %s with ${form}, once`, async (path, { before, after }) => {
    const root = folder({ ...PROBLEMS, "README.md": "# Mine\n", [path]: saved(before) });
    for (const _run of [1, 2]) {
      expect(await updateIndex(root)).toBe(path);
      expect(readText(root, path)).toBe(saved(after));
    }
  });
}

it.each([
  ["no README", {}, "# Problems\n\n"],
  ["a README without a last line ending", { "readme.md": "# Mine" }, "# Mine\n\n"],
])("starts an index in a workspace with %s", async (_name, files, opening) => {
  const root = folder({ ...PROBLEMS, ...files });
  const path = await updateIndex(root);
  const text = readText(root, path);
  expect(text.startsWith(`${opening}## Problems by Difficulty`)).toBe(true);
  expect(text).toContain("| LeetCode | 4               |");
  expect(text.match(/\d+ solved/g)).toEqual(["3 solved", "0 solved", "1 solved"]);
  expect((await lintMarkdown(root, text, false)).findings).toEqual([]);
  await updateIndex(root);
  expect(readText(root, path)).toBe(text);
});

const tagged = (...topicLists: string[]) =>
  Object.fromEntries(
    topicLists.map((topics, at) => [
      `leetcode/easy/000${at + 1}-p/README.md`,
      `# ${at + 1}. P\n\n**Topics:** ${topics}\n`,
    ]),
  );

/** Each heading below the top ones, with the numbers of its entries. */
const outline = (text: string) =>
  text
    .split(/^### /m)
    .slice(1)
    .map((part) => [part.split("\n")[0], ...(part.match(/(?<=^- \[000)\d/gm) ?? [])].join(" "));

it("files a problem under its most specific topic, and under each of its patterns", async () => {
  const topics = [
    "Array, Hash Table, Sliding Window",
    "Tree, Binary Search Tree, Binary Tree",
    "Array, Binary Search",
    "Tree, Depth-First Search, Binary Tree",
    "Array, Math, Origami",
    "String, Sliding Window",
  ];
  const root = folder();
  for (let count = 1; count <= topics.length; count++) {
    writeFiles(root, tagged(...topics.slice(0, count)));
    await updateIndex(root);
  }
  const text = readText(root, "README.md");
  expect(text.split("## Problems by Pattern").map(outline)).toEqual([
    ["Sliding Window 1 6", "Binary Search Tree 2", "Binary Search 3", "Binary Tree 4", "Origami 5"],
    ["Hash Table 1", "Sliding Window 1 6", "Binary Search 3", "Depth-First Search 4"],
  ]);
  expect((await lintMarkdown(root, text, false)).findings).toEqual([]);
});

it("moves no entry, uses the user's names for topics, and adds no pattern to their section", async () => {
  const root = folder({
    ...tagged("Array, Sliding Window", "Array, Sliding Window", "Array, Heap (Priority Queue)"),
    "README.md": `## Easy Problems\n\n### Array\n\n- [0001 - P](./leetcode/easy/0001-p)\n\n### Heaps\n
## Problems by Pattern\n\n### Priority Queue / Top K\n\n### Queue\n`,
  });
  await updateIndex(root);
  expect(outline(readText(root, "README.md"))).toEqual([
    ...["Array 1", "Heaps 3", "Sliding Window 2"],
    ...["Priority Queue / Top K 3", "Queue"],
  ]);
});

it("files a learner's problem under the topics that its README hides", async () => {
  const root = repository({ "leetcode/easy/0001-p/README.md": "# 1. P\n" });
  const solved = { dir: "leetcode/easy/0001-p", topics: ["Array", "Matrix"] };
  await updateIndex(root, undefined, solved);
  expect(await holdsUserEdits(root, "README.md", solved)).toBe(false);
  await updateIndex(root);
  expect(outline(readText(root, "README.md"))).toEqual(["Matrix 1"]);
});

it("starts none without problems, and refuses a page that it would damage", async () => {
  expect(await updateIndex(folder())).toBeUndefined();
  const bytes = Buffer.from("# Café\n", "latin1");
  const root = folder({ ...PROBLEMS, "README.md": bytes });
  await expect(updateIndex(root)).rejects.toThrow("not UTF-8");
  expect(readFileSync(join(root, "README.md"))).toEqual(bytes);
});

it("tells its own update from the user's edits, staged ones too", async () => {
  const root = repository({ ...PROBLEMS, "README.md": ROOT.before });
  await updateIndex(root);
  expect(await holdsUserEdits(root, "README.md")).toBe(false);
  writeFiles(root, { "README.md": `${ROOT.after}\nmine` });
  expect(await holdsUserEdits(root, "README.md")).toBe(true);
  git(root, "add", "README.md");
  writeFiles(root, { "README.md": ROOT.after });
  expect(await holdsUserEdits(root, "README.md")).toBe(true);
});
