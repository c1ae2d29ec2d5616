"""Stands between the tests and the solution, and turns each call back into a statement's input."""

import copy
import functools
import inspect
import json

from leetcode_support import objects
from leetcode_support.nodes import reachable

from .calls import CLASS_STYLES, Program
from .entry import NoEntry
from .values import build, printed

# For one test. A test of many random inputs needs no more to be judged.
MOST_CHARACTERS = 8_000_000
MOST_INPUTS = 200


def _printed_all(types, args):
    # Such a tree is printed by its next pointers only as an answer.
    types = [{"kind": "tree"} if type_["kind"] == "linked-tree" else type_ for type_ in types]
    return [printed(type_, args[index]) for index, type_ in enumerate(types)]


def _values(nodes):
    return [node.val for node in nodes]


def _input_of(shape, args):
    style = shape["style"]
    if style == "cycle":
        nodes = reachable(args[0])
        return [_values(nodes), next((at for at, node in enumerate(nodes) if node is nodes[-1].next), -1)]
    if style == "intersection":
        one, other = reachable(args[0]), reachable(args[1])
        in_other = set(map(id, other))
        shared = [node for node in one if id(node) in in_other]
        skips = [len(one) - len(shared), len(other) - len(shared)]
        return [shared[0].val if shared else 0, _values(one), _values(other), *skips]
    if style == "node-values":
        pairs = zip(shape["params"], shape["inputs"], args)
        return _printed_all(shape["inputs"], [arg if param == given else arg.val for param, given, arg in pairs])
    if style in ("guess", "bad-version"):
        return [args[0], objects.secret]
    return _printed_all(shape["params"], args)


class Observer:
    def __init__(self, shape, answers):
        self.shape = shape
        self.answers = answers
        self.is_inside = False
        self.begin()

    def begin(self):
        self.inputs, self.room, self.objects = [], MOST_CHARACTERS, {}

    def seen(self):
        """An object with a call that could not be printed is left out."""
        return [one for one in self.inputs if self.shape["style"] != "design" or None not in one[1]]

    def _copy(self, make):
        try:
            text = json.dumps(make(), allow_nan=False)
        except Exception:
            return None
        self.room -= len(text)
        return json.loads(text)

    def _keep(self, input_):
        if input_ is not None and self.room >= 0 and len(self.inputs) < MOST_INPUTS:
            self.inputs.append(input_)

    def _wrap(self, module, entry, note):
        """`note(instance, args)` hears of each call from a test. What it gives, if anything, answers in its place."""
        member = entry.member
        real = getattr(member, "__func__", member)
        signature = inspect.signature(entry.function)

        @functools.wraps(real)
        def observed(*args, **named):
            if self.is_inside:
                return real(*args, **named)
            bound = signature.bind(*args, **named)
            bound.apply_defaults()
            answer = note(bound.args[0] if entry.has_self else None, bound.args[entry.has_self :])
            self.is_inside = True
            try:
                return answer() if answer else real(*args, **named)
            finally:
                self.is_inside = False

        wrapped = type(member)(observed) if isinstance(member, (staticmethod, classmethod)) else observed
        setattr(entry.owner or module, entry.name, wrapped)

    def _note_call(self, _, args):
        input_ = self._copy(lambda: _input_of(self.shape, args))
        self._keep(input_)
        return None if self.answers is None else lambda: self._stand_in(input_)

    def _stand_in(self, input_):
        for known in self.answers:
            if known["args"] == input_:
                return build(self.shape["answer"], copy.deepcopy(known["answer"]))
        raise LookupError("There is no answer for this input.")

    def _note_object(self, instance, args):
        first = self._copy(lambda: _printed_all(self.shape["params"], args))
        calls = [[self.shape["name"]], [first]]
        self.objects[id(instance)] = (instance, calls)
        self._keep(calls if self.shape["style"] == "design" else first)

    def _note_method(self, method, instance, args):
        # Its class has no constructor of its own.
        if id(instance) not in self.objects:
            self._note_object(instance, ())
        names, lists = self.objects[id(instance)][1]
        names.append(method["name"])
        lists.append(self._copy(lambda: _printed_all(method["params"], args)))

    def watch(self, module):
        try:
            program = Program(module, self.shape)
        except NoEntry:
            return
        if self.shape["style"] not in CLASS_STYLES:
            return self._wrap(module, program.entry, self._note_call)
        if program.entry:
            self._wrap(module, program.entry, self._note_object)
        for method in self.shape["methods"]:
            if program.methods[method["name"]]:
                self._wrap(module, program.methods[method["name"]], functools.partial(self._note_method, method))
