"""For problems whose input is more than their arguments: cycles, shared nodes, and nodes within others."""

from .nodes import BadAnswer, reachable


def node_at(head, index):
    """None for -1."""
    nodes = reachable(head)
    return nodes[index] if 0 <= index < len(nodes) else None


def node_with(root, value):
    return next((node for node in reachable(root) if node.val == value), None)


def index_in(head, node):
    """The node's place in a list, which may have a cycle. -1 for None."""
    if node is None:
        return -1
    for index, other in enumerate(reachable(head)):
        if other is node:
            return index
    raise BadAnswer("it is not a node of the list")


def joined(head, tail):
    """Links the first list's end to the second."""
    if head is None:
        return tail
    reachable(head)[-1].next = tail
    return head


def with_cycle(head, pos):
    """Links the list's end to the node at `pos`, unless that is -1."""
    return joined(head, node_at(head, pos))


def shares_nodes(one, other):
    return not set(map(id, reachable(one))).isdisjoint(map(id, reachable(other)))
