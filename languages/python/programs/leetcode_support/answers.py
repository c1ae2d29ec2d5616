"""Answers in their printed form, and ways to compare them."""

import json
import math
import numbers
import time
from collections.abc import MappingView, Sequence, Set

from .nodes import BadAnswer

MOST_DEPTH = 500
LARGEST_NUMBER = 10**308


def plain(value, depth=0):
    """A copy that JSON can hold. Like LeetCode, it takes a tuple for a list, but no iterator and no view of a dict."""
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return value if abs(value) < LARGEST_NUMBER else "<a huge integer>"
    if isinstance(value, float):
        if not math.isfinite(value):
            return f"<{value}>"
        return int(value) if value.is_integer() else value
    if depth > MOST_DEPTH:
        raise BadAnswer("it contains itself")
    if is_list(value):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, numbers.Integral):
        return plain(int(value))
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return plain(float(value))
    advice = ", which LeetCode does not take for a list; pass it to list()" if hasattr(value, "__iter__") else ""
    raise BadAnswer(f"it is a {type(value).__name__}{advice}")


def is_list(value):
    return isinstance(value, (list, Sequence, Set)) and not isinstance(value, (str, bytes, MappingView))


def _json(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def any_order(items, outer=True, inner=False):
    """The items in one fixed order. With `inner`, the order inside each item is fixed too."""
    items = plain(items)
    if not isinstance(items, list):
        return items
    if inner:
        items = [any_order(item) for item in items]
    return sorted(items, key=_json) if outer else items


def _is_close(actual, expected, tolerance):
    if is_list(actual) and is_list(expected):
        return len(actual) == len(expected) and all(_is_close(*pair, tolerance) for pair in zip(actual, expected))
    if type(actual) not in (int, float) or type(expected) not in (int, float) or actual % 1 == expected % 1 == 0:
        return actual == expected
    return abs(actual - expected) <= tolerance * max(1, abs(expected))


class close_to:
    """Equals a number, or lists of them at any depth, within the tolerance."""

    def __init__(self, expected, tolerance=1e-5):
        self.expected = expected
        self.tolerance = tolerance

    def __eq__(self, actual):
        return _is_close(actual, self.expected, self.tolerance)

    def __repr__(self):
        return f"{self.expected!r} within {self.tolerance}"


def digest_of(answer):
    """The SHA-256 of an answer that is too long to write out."""
    import hashlib

    return hashlib.sha256(_json(plain(answer)).encode()).hexdigest()


def first_of(items, count):
    if not isinstance(count, int) or not 0 <= count <= len(items):
        raise BadAnswer(f"{count!r} is not a count of the list's items")
    return items[:count]


def call_each(cls, names, arguments, void=()):
    """Calls a class as a statement lists it, and gives the answers. Those of the `void` methods are None."""
    instance = cls(*arguments[0] or ())
    answers = [None]
    for name, args in zip(names[1:], arguments[1:]):
        answer = getattr(instance, name)(*args or ())
        answers.append(None if name in void else plain(answer))
    return answers


def cpu_ms():
    """This thread's CPU time, which does not grow while other programs have the processor."""
    return time.thread_time() * 1000
