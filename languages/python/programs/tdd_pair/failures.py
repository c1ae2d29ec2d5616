"""Tells a test that fails on the solution from one that fails by a fault of its own."""

import os
import re

import pytest
from leetcode_support.nodes import LINKS, BadAnswer

from .process import describe, places_of

MOST_MESSAGE_LENGTH = 1500
# A result that lacks one of these is wrong. Any other missing attribute is a typo.
USUAL_ATTRIBUTES = {"val", *sum(LINKS.values(), ()), *dir(list), *dir(str), *dir(dict)}
MISCALLED = re.compile(r"\(\) (missing \d+ required|takes .*(argument|given)|got (an unexpected|multiple))")


def broken(message):
    return {"kind": "broken", "message": message}


class Failures:
    def __init__(self, root, solution):
        self.root = os.path.join(root, "")
        self.solution = solution

    def _origin(self, error):
        """The innermost call in the workspace's own files."""
        places = places_of(error) + ([(error.filename, error.lineno)] if isinstance(error, SyntaxError) else [])
        own = [(file, line) for file, line in places if file and line and file.startswith(self.root)]
        return {"at": {"file": own[-1][0][len(self.root) :], "line": own[-1][1]}} if own else {}

    def _message(self, error):
        return describe(error).replace(self.root, "")[:MOST_MESSAGE_LENGTH]

    def _is_in_solution(self, error):
        return any(file == self.solution for file, _ in places_of(error))

    def of_test(self, error, is_in_body):
        if isinstance(error, pytest.FixtureLookupError):
            return {**broken(f"There is no fixture named {error.argname}."), "typo": True}
        message = self._message(error) if is_in_body else f"A fixture around the test failed. {self._message(error)}"
        return {**self._kind(error, is_in_body), "message": message, **self._origin(error)}

    def _kind(self, error, is_in_body):
        if self._is_in_solution(error):
            return {"kind": "thrown"}
        is_in_test = places_of(error)[-1][0].startswith(self.root)
        if isinstance(error, NameError) or (is_in_test and _is_misspelt(error)):
            return {"kind": "broken", "typo": True}
        is_miscalled = is_in_test and isinstance(error, TypeError) and MISCALLED.search(str(error))
        if not is_in_body or is_miscalled or isinstance(error, ImportError) or not self._origin(error):
            return {"kind": "broken"}
        return {
            "kind": "assertion" if isinstance(error, (AssertionError, BadAnswer, pytest.fail.Exception)) else "thrown"
        }

    def of_file(self, error, file):
        # pytest wraps what an import raises.
        if isinstance(error, pytest.Collector.CollectError):
            error = error.__cause__ or error
        origin, message = self._origin(error), self._message(error)
        if isinstance(error, SyntaxError) and origin:
            return {
                "file": file,
                "kind": "syntax",
                "message": "{} ({file}:{line})".format(message, **origin["at"]),
                **origin,
            }
        kind = "missing-module" if isinstance(error, ModuleNotFoundError) else "other"
        return {"file": file, "kind": kind, "message": message, **origin}


def _is_misspelt(error):
    missing = isinstance(error, AttributeError) and re.search(r"has no attribute '(\w+)'", str(error))
    return bool(missing) and missing[1] not in USUAL_ATTRIBUTES and not str(error).startswith("'NoneType'")
