type Int = (min: number, max: number) => number;
type Chooser = { size: Int; int: Int; ints: (count: number, min: number, max: number) => number[] };
type Tree = (number | null)[];

/** The nodes in level order, each with the places of its children in that list. */
function nodesOf(root: Tree): { value: number; children: number[] }[] {
  const nodes: ReturnType<typeof nodesOf> = [];
  for (const [at, value] of root.entries()) {
    if (value === null) continue;
    if (at > 0) nodes[(at - 1) >> 1].children.push(nodes.length);
    nodes.push({ value, children: [] });
  }
  return nodes;
}

export function solve(root: Tree): number {
  const nodes = nodesOf(root);
  function leaving(at: number): number[] {
    const { value, children } = nodes[at];
    if (children.length === 0) return [value];
    const balls = children.flatMap(leaving);
    if (balls.length < 2) return balls.map((ball) => ball + value);
    return balls[0] === balls[1] ? [] : [Math.max(...balls) - Math.min(...balls) + value];
  }
  return leaving(0)[0] ?? 0;
}

export function fast(root: Tree): number {
  const nodes = nodesOf(root);
  const balls = nodes.map(({ value }) => value);
  for (let at = nodes.length - 1; at >= 0; at--) {
    if (nodes[at].children.length === 0) continue;
    const [one, other = 0] = nodes[at].children.map((child) => balls[child]);
    balls[at] = one === other ? 0 : balls[at] + Math.abs(one - other);
  }
  return balls[0];
}

/** Node i has the child places 2i and 2i + 1. `int` picks a free one for each value after the first. */
function treeOf(values: number[], int: Int): Tree {
  const children = new Array<number | null>(2 * values.length).fill(null);
  const free = [0, 1];
  for (let node = 1; node < values.length; node++) {
    const [place] = free.splice(int(0, free.length - 1), 1);
    children[place] = node;
    free.push(2 * node, 2 * node + 1);
  }
  const order: Tree = [0];
  for (const node of order) if (node !== null) order.push(children[2 * node], children[2 * node + 1]);
  while (order.at(-1) === null) order.pop();
  return order.map((node) => (node === null ? null : values[node]));
}

export function sample(int: Int): [Tree] {
  const values = Array.from({ length: int(1, 9) }, () => int(1, 3));
  return [treeOf(values, int)];
}

export function build({ size, int, ints }: Chooser): [Tree] {
  return [treeOf(ints(size(1, 2000), 1, 100), int)];
}

export function largest(): [Tree] {
  return [treeOf(new Array<number>(2000).fill(100), (_, last) => last)];
}
