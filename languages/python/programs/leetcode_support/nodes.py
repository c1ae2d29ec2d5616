"""Between printed lists and linked nodes. Nothing here recurses: inputs can be 10^5 deep."""

LINKS = {
    "list": ("next",),
    "tree": ("left", "right"),
    "linked-tree": ("left", "right", "next"),
    "n-ary": ("children",),
    "graph": ("neighbors",),
    "random-list": ("next", "random"),
    "multilevel": ("prev", "next", "child"),
}
MANY = ("children", "neighbors")
# Subtrees may be shared, so only an impossible size shows a cycle.
MOST_TREE_SLOTS = 1_000_000


class BadAnswer(Exception):
    """A value that has no printed form."""


def _shown(name, printer, node):
    try:
        return f"{name}({printer(node)})"
    except BadAnswer as fault:
        return f"<{name} with val {node.val!r}: {fault}>"


class ListNode:
    def __init__(self, val=0, next=None):
        self.val = val
        self.next = next

    def __repr__(self):
        return _shown("ListNode", from_list, self)


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self):
        return _shown("TreeNode", from_tree, self)


class Node:
    """A value, then its links. Those differ between problems, and are those of the kind that was last built."""

    _links = LINKS["n-ary"]

    def __init__(self, val=0, *links, **named):
        if len(links) > len(self._links):
            raise TypeError(f"Node() takes val, {', '.join(self._links)}")
        # The list with random pointers calls its value `x`.
        self.val = named.pop("x", val)
        given = dict(zip(self._links, links), **named)
        for name in self._links:
            link = given.pop(name, None)
            setattr(self, name, [] if link is None and name in MANY else link)
        if given:
            raise TypeError(f"Node() has no {', '.join(given)}")

    def __repr__(self):
        return f"Node({self.val!r})"


# What makes a node of each kind from its value. The judge puts a solution's own classes here.
MAKERS = {**dict.fromkeys(LINKS, Node), "list": ListNode, "tree": TreeNode}


def maker_of(kind):
    if kind not in ("list", "tree"):
        Node._links = LINKS[kind]
    return MAKERS[kind]


def _node(value):
    if not hasattr(value, "val"):
        raise BadAnswer(f"a {type(value).__name__} is not a node")
    return value


def reachable(root):
    """Every node that can be reached, breadth first."""
    if root is None:
        return []
    names = [name for name in dict.fromkeys(sum(LINKS.values(), ())) if hasattr(root, name)]
    nodes, seen = [_node(root)], {id(root)}
    for node in nodes:
        for name in names:
            link = getattr(node, name, None)
            for other in (link or ()) if name in MANY else (link,):
                if other is not None and id(other) not in seen:
                    seen.add(id(other))
                    nodes.append(_node(other))
    return nodes


def _chain(node):
    nodes = {}
    while node is not None:
        if id(node) in nodes:
            raise BadAnswer("the next pointers form a cycle")
        nodes[id(node)] = _node(node)
        node = node.next
    return list(nodes.values())


def _linked(kind, values):
    nodes = list(map(maker_of(kind), values))
    for node, following in zip(nodes, nodes[1:]):
        node.next = following
    return nodes


def _first(nodes):
    return nodes[0] if nodes else None


def _tree(kind, values):
    make = maker_of(kind)
    nodes = [None if value is None else make(value) for value in values]
    below = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left, node.right = next(below, None), next(below, None)
    return _first(nodes)


def _level_order(slots, below):
    for node in slots:
        if node is not None:
            slots.extend(below(_node(node)))
        if len(slots) > MOST_TREE_SLOTS:
            raise BadAnswer("the child pointers form a cycle")
    while slots and slots[-1] is None:
        slots.pop()
    return [None if node is None else node.val for node in slots]


def to_list(values):
    return _first(_linked("list", values))


def from_list(head):
    return [node.val for node in _chain(head)]


def to_tree(values):
    """From the values in level order, with None for a gap."""
    return _tree("tree", values)


def from_tree(root):
    return _level_order([root], lambda node: (node.left, node.right))


def to_linked_tree(values):
    """A tree whose nodes also have `next`, which is not set."""
    return _tree("linked-tree", values)


def from_linked_tree(root):
    """Each level by its next pointers, with "#" at its end."""
    printed, level = [], _chain(root)
    while level:
        printed += [node.val for node in level] + ["#"]
        if len(printed) > MOST_TREE_SLOTS:
            raise BadAnswer("the child pointers form a cycle")
        level = _chain(_first([child for node in level for child in (node.left, node.right) if child is not None]))
    return printed


def to_nary(values):
    """From the values in level order, with None after the root and after each group of children."""
    make, nodes, parent = maker_of("n-ary"), [], -1
    for value in values:
        if value is None:
            parent += 1
            continue
        node = make(value)
        node.children = []
        if nodes:
            nodes[parent].children.append(node)
        nodes.append(node)
    return _first(nodes)


def from_nary(root):
    return _level_order([root, None], lambda node: [*(node.children or ()), None])


def to_graph(adjacency):
    """From the neighbours of nodes 1, 2 and so on. Gives node 1."""
    nodes = list(map(maker_of("graph"), range(1, len(adjacency) + 1)))
    for node, neighbors in zip(nodes, adjacency):
        node.neighbors = [nodes[number - 1] for number in neighbors]
    return _first(nodes)


def from_graph(node):
    return [[other.val for other in one.neighbors] for one in sorted(reachable(node), key=lambda one: one.val)]


def to_random_list(pairs):
    """From pairs of a value and the index that `random` points to, or None."""
    nodes = _linked("random-list", [value for value, _ in pairs])
    for node, (_, index) in zip(nodes, pairs):
        node.random = None if index is None else nodes[index]
    return _first(nodes)


def from_random_list(head):
    nodes = _chain(head)
    places = {id(node): index for index, node in enumerate(nodes)}
    return [[node.val, None if node.random is None else places.get(id(node.random), -1)] for node in nodes]


def to_multilevel(values):
    """One None ends a level, and each further None skips a node of it: the next node is the new level's parent."""
    make, levels, gaps = maker_of("multilevel"), [], 1
    for value in values:
        if value is None:
            gaps += 1
            continue
        node = make(value)
        if gaps == 0:
            levels[-1][-1].next, node.prev = node, levels[-1][-1]
            levels[-1].append(node)
        else:
            if levels:
                levels[-1][gaps - 1].child = node
            levels.append([node])
        gaps = 0
    return levels[0][0] if levels else None


def from_multilevel(head):
    """For a list that has been flattened."""
    nodes = _chain(head)
    if any(node.child is not None or node.prev is not before for node, before in zip(nodes, [None, *nodes])):
        raise BadAnswer("a prev or child pointer is wrong")
    return [node.val for node in nodes]
