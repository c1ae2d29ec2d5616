// The functions of leetcode_support that build and print each kind of value.
import { isNode, type NodeKind, type ObjectName, type ValueType } from "../value-type.ts";

const NODES: Record<NodeKind, string> = {
  list: "list",
  tree: "tree",
  "linked-tree": "linked_tree",
  "n-ary": "nary",
  graph: "graph",
  "random-list": "random_list",
  multilevel: "multilevel",
};
const OBJECTS: Record<ObjectName, string> = {
  NestedInteger: "nested",
  Employee: "employee",
  Iterator: "iterator",
  MountainArray: "mountain_array",
};

export function builderOf(type: ValueType): string | undefined {
  if (type.kind === "object") return `to_${OBJECTS[type.name]}`;
  return isNode(type) ? `to_${NODES[type.kind]}` : undefined;
}

export function printerOf(type: ValueType): string | undefined {
  const isOnlyInput = type.kind === "object" && type.name !== "NestedInteger";
  return isOnlyInput ? undefined : builderOf(type)?.replace("to_", "from_");
}

/** What a model must know to call each helper that a scaffold may import. */
const USAGE = new Map([
  ["to_list", "to_list([1, 2]) gives a linked list"],
  ["to_tree", "to_tree([1, None, 2]) gives a tree, from level order"],
  ["to_linked_tree", "to_linked_tree([1, 2, 3]) gives a tree with no next pointers set"],
  ["from_linked_tree", 'from_linked_tree(root) gives [1, "#", 2, 3, "#"]'],
  ["to_nary", "to_nary([1, None, 2, 3]) gives an n-ary tree"],
  ["to_graph", "to_graph([[2], [1]]) gives node 1 of a graph"],
  ["to_random_list", "to_random_list([[7, None], [8, 0]]) gives a list with random pointers"],
  ["to_multilevel", "to_multilevel([1, 2, None, 3]) gives a list with children"],
  ["to_nested", "to_nested([1, [2]]) gives one NestedInteger"],
  ["to_employee", "to_employee([1, 5, [2]]) gives one Employee"],
  ["to_iterator", "to_iterator([1, 2])"],
  ["to_mountain_array", "to_mountain_array([1, 3, 2])"],
  ["with_cycle", "with_cycle(head, pos) links the tail to that index, and gives the head"],
  ["index_in", "index_in(head, node) gives its index, or -1 for None"],
  ["node_at", "node_at(head, index)"],
  ["node_with", "node_with(root, value) gives the node that holds it"],
  ["joined", "joined(head, tail) links the first list's end to the second, and gives the head"],
  ["shares_nodes", "shares_nodes(one, other)"],
  ["set_secret", "set_secret(number) sets what guess or isBadVersion answers by"],
  ["any_order", "any_order(items) sorts for a comparison, and with inner=True each item too"],
  ["close_to", "actual == close_to(expected) compares floats"],
]);

export function helpersIn(scaffold: string): string[] {
  const names = /^from leetcode_support import (\([^)]*\)|.*)/m.exec(scaffold)?.[1]?.match(/\b[a-z]\w*/g) ?? [];
  return names.map((name) => USAGE.get(name) ?? `${name}(value) gives it as the statement prints it`);
}
