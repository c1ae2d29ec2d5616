"""LeetCode's classes, and helpers for tests."""

from .answers import any_order, call_each, close_to, cpu_ms, digest_of, first_of
from .links import index_in, joined, node_at, node_with, shares_nodes, with_cycle
from .nodes import (
    ListNode,
    Node,
    TreeNode,
    from_graph,
    from_linked_tree,
    from_list,
    from_multilevel,
    from_nary,
    from_random_list,
    from_tree,
    to_graph,
    to_linked_tree,
    to_list,
    to_multilevel,
    to_nary,
    to_random_list,
    to_tree,
)
from .objects import (
    Employee,
    Iterator,
    MountainArray,
    NestedInteger,
    from_nested,
    guess,
    isBadVersion,
    set_secret,
    to_employee,
    to_iterator,
    to_mountain_array,
    to_nested,
)
