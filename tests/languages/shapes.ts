// A problem for each way of calling a solution. Each language's shapes.ts has a right and a wrong solution for it.
import { problem } from "../orchestrator/exercise/judge/problems.ts";

export const shaped = (signature: string | string[], statement: string, args: string, expected: unknown) =>
  problem(signature, statement, [JSON.parse(args), expected]);

// biome-ignore format: one shape to a row
export const SHAPES = {
  "a list": shaped("f(h: ListNode | null): ListNode | null", "", "[[1,2]]", [0, 1, 2]),
  "a tree": shaped("f(t: TreeNode | null): TreeNode | null", "", "[[1,null,2,3]]", [1, 2, null, 3]),
  "a cycle": shaped("f(h: ListNode | null): ListNode | null", "", "[[5,6,7],1]", "loops back to index 1"),
  "joined lists": shaped("f(a: ListNode, b: ListNode): ListNode", "", "[8,[1,8],[2,3,8],1,2]", "Joined at '8'"),
  "node arguments": shaped("f(t: TreeNode, p: TreeNode): TreeNode", "", "[[1,2,3,4],2]", 4),
  "a graph": shaped("f(n: _Node | null): _Node | null", "Copy the graph.", "[[[2],[1]]]", [[2], [1]]),
  "random pointers": shaped("f(n: Node): Node", "Each has a random pointer.", "[[[7,1],[8,null]]]", [[7, 1], [8, null]]),
  "an n-ary tree": shaped("f(n: _Node): _Node", "An n-ary tree.", "[[1,null,2,3,null,4,5]]", [2, null, 4, 5]),
  "level links": shaped("f(n: _Node): _Node", "Set each next pointer.", "[[1,2,3]]", "[1,#,2,3,#]"),
  "a change in place": shaped("f(a: number[]): void", "", "[[1,2]]", [2, 1]),
  "a kept prefix": shaped("f(a: number[]): number", "", "[[1,1,2]]", "2, a = [1,2,_]"),
  "a deleted node": shaped("f(n: ListNode): void", "", "[[1,2,3],2]", [1, 3]),
  "a hidden number": shaped("f(n: number): number", "Call guess(x).", "[9,4]", 4),
  "a curried probe": shaped("f(probe: any): any", "Call isBadVersion.", "[9,4]", 4),
  "a codec": shaped("serialize(t: TreeNode): string", "Then deserialize.", "[[1,2]]", [1, 2]),
  "a nested list": shaped(["Flat(items: NestedInteger[])", "hasNext(): boolean", "next(): number"], "", "[[1,[2]]]", [1, 2]),
  "records": shaped("f(staff: Employee[]): number", "", "[[[1,5,[]]]]", 5),
  "a class": shaped(["Tally(n: number)", "add(n: number): void", "total(): number"], "", '[["Tally","add","total"],[[1],[2],[]]]', [null, null, 3]),
  "wide integers": shaped("f(a: number[]): number", "", "[[2000000000,2000000000]]", 4000000000),
};
