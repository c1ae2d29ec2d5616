"""Finds what to call in a solution, however it is packaged."""

import inspect
import types
from typing import NamedTuple, Optional


class NoEntry(Exception):
    """Its text continues a sentence about the code."""


class SeveralEntries(NoEntry):
    pass


def _key(name):
    return name.replace("_", "").lower()


def _function_in(member):
    function = inspect.unwrap(getattr(member, "__func__", member)) if not isinstance(member, type) else None
    return function if isinstance(function, types.FunctionType) else None


def _names_in(code):
    return {*code.co_names}.union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, types.CodeType)))


class Entry(NamedTuple):
    """A function, or a method of `owner`."""

    owner: Optional[type]
    name: str
    member: object

    @property
    def function(self):
        return _function_in(self.member)

    @property
    def has_self(self):
        first = self.function.__code__.co_varnames[: self.function.__code__.co_argcount][:1]
        return first == ("self",) or (self.owner is not None and not isinstance(self.member, staticmethod))

    @property
    def parameters(self):
        return list(inspect.signature(self.function).parameters.values())[self.has_self :]

    def takes(self, count):
        try:
            inspect.signature(self.function).bind(*[None] * (count + self.has_self))
        except TypeError:
            return False
        return True

    def floats(self):
        """The places of the parameters that are declared to hold floats."""
        return {index for index, one in enumerate(self.parameters) if "float" in str(one.annotation)}

    def bound(self):
        """A method gets a new object each time."""
        return getattr(self.owner(), self.name) if self.owner else self.member


def methods_of(owner):
    members = {name: member for base in reversed(owner.__mro__[:-1]) for name, member in vars(base).items()}
    return [Entry(owner, name, member) for name, member in members.items() if _function_in(member)]


def _named(entries, name):
    return [one for one in entries if one.name == name] or [one for one in entries if _key(one.name) == _key(name)]


def method_named(owner, name):
    return next(iter(_named(methods_of(owner), name)), None)


def _classes_in(module):
    found = [one for one in vars(module).values() if isinstance(one, type) and one.__module__ == module.__name__]
    return list(dict.fromkeys(found))


def _functions_in(module):
    members = {
        name: one for name, one in vars(module).items() if isinstance(one, types.FunctionType) or _is_wrapper(one)
    }
    entries = [Entry(None, name, member) for name, member in members.items()]
    own = [one for one in entries if one.function and one.function.__globals__ is vars(module)]
    # Methods that were copied without their class.
    loose = type("Solution", (), {one.name: one.member for one in own if one.has_self})
    return [one._replace(owner=loose) if one.has_self else one for one in own]


def _is_wrapper(value):
    return callable(value) and "__wrapped__" in getattr(value, "__dict__", ())


def _only(candidates, wanted, name_of):
    if len(candidates) > 1:
        names = ", ".join(map(name_of, candidates))
        raise SeveralEntries(f"defines no {wanted}, and each of {names} could be meant; rename one to {wanted}")
    if not candidates:
        raise NoEntry(f"defines no {wanted}")
    return candidates[0]


def find_function(module, name, count):
    """By its name, or else the one public function of `count` arguments that no other such function calls."""
    classes = _classes_in(module)
    usual = [one for owner in classes if owner.__name__ == "Solution" for one in methods_of(owner)]
    others = [one for owner in classes if owner.__name__ != "Solution" for one in methods_of(owner)]
    groups = [usual, _functions_in(module), others]
    named = [one for group in groups for one in _named(group, name)]
    if named:
        return next((one for one in named if one.takes(count)), named[0])
    for group in groups:
        fitting = [one for one in group if not one.name.startswith(("_", "test_")) and one.takes(count)]
        fitting = [one for one in fitting if one.name != "main"] or fitting
        called = set().union(*(_names_in(one.function.__code__) - {one.name} for one in fitting))
        if fitting:
            return _only([one for one in fitting if one.name not in called] or fitting, name, lambda one: one.name)
    raise NoEntry(f"defines no {name}")


def find_methods(owner, counts):
    """For each name with its count of arguments: that method, or else the one spare method that fits, or None."""
    named = {name: method_named(owner, name) for name in counts}
    own = methods_of(owner)
    called = set().union(*(_names_in(one.function.__code__) - {one.name} for one in own))
    spare = [one for one in own if one not in named.values() and one.name not in called and one.name[0] != "_"]

    def renamed(count):
        fitting = [one for one in spare if one.takes(count)]
        rivals = [name for name in counts if not named[name] and counts[name] == count]
        return fitting[0] if len(fitting) == len(rivals) == 1 else None

    return {name: named[name] or renamed(count) for name, count in counts.items()}


def find_class(module, name, methods):
    """By its name, or else the one class that has all the methods."""
    classes = _classes_in(module)
    named = [one for one in classes if one is vars(module).get(name)]
    fitting = [one for one in classes if all(method_named(one, method) for method in methods)]
    return _only(named or fitting, name, lambda one: one.__name__)
