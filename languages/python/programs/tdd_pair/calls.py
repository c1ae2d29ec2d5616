"""How each call style turns a statement's input into a call.

A style gives two functions. Only the first is timed. The second turns its result into the printed answer.
"""

import leetcode_support as support
from leetcode_support.nodes import LINKS, BadAnswer, reachable

from .entry import NoEntry, find_class, find_function, find_methods, method_named
from .values import NODES, build, printed

CLASS_STYLES = ("design", "drain")

NODE_FIELDS = {"val", *sum(LINKS.values(), ())}
UNTYPED = "works on nodes, but neither it nor the problem gives their type; annotate its parameters and its result"


class Untyped(Exception):
    pass


class Program:
    """What a loaded solution offers for a shape."""

    def __init__(self, module, shape):
        self.shape = shape
        name, style = shape["name"], shape["style"]
        if style in CLASS_STYLES:
            counts = {method["name"]: len(method["params"]) for method in shape["methods"]}
            self.cls = find_class(module, name, counts)
            self.entry = method_named(self.cls, "__init__")
            self.methods = find_methods(self.cls, counts)
        else:
            self.entry = find_function(module, name, len(shape["params"]))
        if style == "round-trip":
            self.inverse = find_function(module, "decode" if name == "encode" else "deserialize", 1)
        self.floats = self.entry.floats() if self.entry else ()

    def arguments(self, args):
        return _built(self.shape, args, self.floats)

    def method(self, name):
        if not self.methods.get(name):
            raise NoEntry(f"defines no method {name}")
        return self.methods[name]

    def calling(self, *args):
        return lambda: self.entry.bound()(*args)

    def wants_nodes(self, error):
        """Whether a list was taken for a node, where no type says what to build of the input."""
        is_untyped = any(param["kind"] == "json" for param in self.shape["params"])
        misread = (f"'list' object has no attribute '{field}'" for field in NODE_FIELDS)
        return isinstance(error, Untyped) or (
            is_untyped and isinstance(error, AttributeError) and str(error) in misread
        )

    def answer(self, returned):
        if self.shape["returns"]["kind"] == "json" and hasattr(returned, "val"):
            raise Untyped
        declared = self.entry.function.__annotations__.get("return")
        if type(returned) is float and declared == "int":
            raise BadAnswer(f"{returned} is a float, which LeetCode does not take for an int")
        return printed(self.shape["returns"], returned)


def _built(callable_, args, floats):
    return [build(type_, arg, index in floats) for index, (type_, arg) in enumerate(zip(callable_["params"], args))]


def _plain(program, shape, args):
    built = program.arguments(args)
    kind = shape["returns"]["kind"]
    # A copy prints just like its original, so only identity can tell them apart.
    is_copy = kind in ("graph", "random-list") and [param["kind"] for param in shape["params"][:1]] == [kind]
    originals = {id(node): node for node in reachable(built[0])} if is_copy else None

    def answer(returned):
        if is_copy and any(id(node) in originals for node in reachable(returned)):
            raise BadAnswer("the copy shares nodes with the original")
        return program.answer(returned)

    return program.calling(*built), answer


def _in_place(program, shape, args):
    built = program.arguments(args)
    changed = next((at for at, param in enumerate(shape["params"]) if param["kind"] in ("array", *NODES)), 0)
    return program.calling(*built), lambda _: printed(shape["answer"], built[changed])


def _prefix(program, shape, args):
    built = program.arguments(args)
    return program.calling(*built), lambda count: printed(shape["answer"], support.first_of(built[0], count))


def _design(program, shape, args):
    names, lists = args
    used = {method["name"]: method for method in shape["methods"] if method["name"] in names[1:]}
    floats = {name: program.method(name).floats() for name in used}
    calls = [
        (program.method(name).name, _built(used[name], given or (), floats[name]), used[name]["returns"])
        for name, given in zip(names[1:], lists[1:])
    ]
    first = program.arguments(lists[0] or ())

    def run():
        instance, results = program.cls(*first), [None]
        for name, built, returns in calls:
            returned = getattr(instance, name)(*built)
            # Printed at once, as a later call may change what this one returned.
            results.append(None if returns["kind"] == "void" else printed(returns, returned))
        return results

    return run, lambda results: results


def _drain(program, shape, args):
    built = program.arguments(args)
    names = [program.method(name).name for name in ("hasNext", "next")]

    def run():
        instance, items = program.cls(*built), []
        has_next, take = (getattr(instance, name) for name in names)
        while has_next():
            items.append(take())
        return items

    return run, lambda items: printed(shape["answer"], items)


def _cycle(program, shape, args):
    head = support.with_cycle(support.to_list(args[0]), args[1])
    # The solution may unlink the nodes.
    places = {id(node): (index, node) for index, node in enumerate([None, *reachable(head)], -1)}

    def index_of(returned):
        if id(returned) not in places:
            raise BadAnswer("it is not a node of the list")
        return places[id(returned)][0]

    return program.calling(head), index_of if shape["returns"]["kind"] in NODES else program.answer


def _intersection(program, shape, args):
    value, first, second, first_skip, second_skip = args
    one = support.to_list(first)
    shared = support.node_at(one, first_skip if value else -1)
    other = support.joined(support.to_list(second if shared is None else second[:second_skip]), shared)

    def answer(returned):
        if returned is not None and returned is not shared:
            raise BadAnswer("it is not the first shared node")
        return 0 if returned is None else shared.val

    return program.calling(one, other), answer


def _node_values(program, shape, args):
    built = program.arguments(args)
    linked = [
        support.node_with(built[0], value) if param["kind"] == "tree" and isinstance(value, (int, float)) else value
        for param, value in zip(shape["params"], built)
    ]

    def value_of(returned):
        return None if returned is None else printed(shape["answer"], reachable(returned)[0].val)

    is_by_value = shape["returns"]["kind"] in NODES and shape["answer"]["kind"] not in NODES
    return program.calling(*linked), value_of if is_by_value else program.answer


def _delete_node(program, shape, args):
    head = support.to_list(args[0])
    return program.calling(support.node_with(head, args[1])), lambda _: printed(shape["answer"], head)


def _round_trip(program, shape, args):
    built, inverse = program.arguments(args), program.inverse

    def run():
        encode = program.entry.bound()
        text = encode(*built)
        if not isinstance(text, str):
            raise BadAnswer(f"{shape['name']} did not return a string")
        # As on LeetCode, `decode` may use what its object has kept, and `deserialize` may not.
        keeper = getattr(encode, "__self__", None) if shape["name"] == "encode" else None
        return getattr(keeper, inverse.name, inverse.bound())(text)

    return run, lambda returned: printed(shape["answer"], returned)


def _secret(program, shape, args):
    support.set_secret(args[1])
    return program.calling(args[0]), lambda returned: printed(shape["answer"], returned)


STYLES = {
    "plain": _plain,
    "in-place": _in_place,
    "prefix": _prefix,
    "design": _design,
    "drain": _drain,
    "cycle": _cycle,
    "intersection": _intersection,
    "node-values": _node_values,
    "delete-node": _delete_node,
    "round-trip": _round_trip,
    "guess": _secret,
    "bad-version": _secret,
}
