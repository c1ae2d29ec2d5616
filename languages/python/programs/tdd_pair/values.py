"""Between the values that a statement prints and those that a solution takes, by a shape's types."""

import leetcode_support as support
from leetcode_support.answers import is_list, plain
from leetcode_support.nodes import BadAnswer

NODES = {
    "list": (support.to_list, support.from_list),
    "tree": (support.to_tree, support.from_tree),
    "linked-tree": (support.to_linked_tree, support.from_linked_tree),
    "n-ary": (support.to_nary, support.from_nary),
    "graph": (support.to_graph, support.from_graph),
    "random-list": (support.to_random_list, support.from_random_list),
    "multilevel": (support.to_multilevel, support.from_multilevel),
}
OBJECTS = {
    "NestedInteger": (support.to_nested, support.from_nested),
    "Employee": (support.to_employee, lambda one: [one.id, one.importance, one.subordinates]),
    "Iterator": (support.to_iterator, lambda one: one._items),
    "MountainArray": (support.to_mountain_array, lambda one: one._items),
}


def innermost(type_):
    return innermost(type_["of"]) if type_["kind"] == "array" else type_


def build(type_, value, is_float=False):
    """`is_float` is for a parameter that the solution declares so: JSON does not tell 2.0 from 2."""
    kind = type_["kind"]
    if kind == "object":
        return OBJECTS[type_["name"]][0](value)
    if kind == "number":
        return float(value) if is_float and value is not None else value
    if not isinstance(value, list):
        return value
    if kind in NODES:
        return NODES[kind][0](value)
    if kind == "array" and (is_float or innermost(type_)["kind"] not in ("number", "string", "boolean")):
        return [build(type_["of"], item, is_float) for item in value]
    return value


def printed(type_, value):
    kind = type_["kind"]
    if kind == "array" and is_list(value):
        return [printed(type_["of"], item) for item in value]
    if kind in NODES:
        return plain(NODES[kind][1](value))
    if kind == "object" and value is not None:
        try:
            return plain(OBJECTS[type_["name"]][1](value))
        except AttributeError:
            raise BadAnswer(f"a {type(value).__name__} is not a {type_['name']}") from None
    # To Python, True is 1.
    if kind == "boolean" and type(value) is int and value in (0, 1):
        return bool(value)
    if kind == "number" and type(value) is bool:
        return int(value)
    return plain(value)
