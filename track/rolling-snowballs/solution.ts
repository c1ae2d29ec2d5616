export function rollingSnowballs(root: TreeNode | null): number {
  // A real ball has a size of at least 1, so 0 can stand for "no ball".
  if (root === null) return 0;
  // A leaf is not the same as a node that no ball reaches: only a leaf starts one.
  if (root.left === null && root.right === null) return root.val;

  // Children first, since a node can do nothing until it knows what they send.
  const left = rollingSnowballs(root.left);
  const right = rollingSnowballs(root.right);

  // Equal sizes mean no balls or two that burst. A lone ball is its own difference from 0.
  // Each node is visited once: O(n) time, and space for the tree's height.
  return left === right ? 0 : Math.abs(left - right) + root.val;
}
