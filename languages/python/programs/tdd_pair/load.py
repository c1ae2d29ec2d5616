"""Runs a solution's file for the judge."""

import ast
import functools
import re
import sys
import textwrap
import types

from leetcode_support import nodes
from leetcode_support.implicit import COMPILER_FLAGS, SORTED_NAME, names_for
from leetcode_support.stack import IS_C_STACK_SHALLOW, MOST_DEPTH

from .process import places_of
from .values import innermost

FILE = "<solution>"
VERSION = f"Python {sys.version_info.major}.{sys.version_info.minor}"
# What each version of Python added, as far as a solution is likely to use it.
NEW_SYNTAX = {
    (3, 10): r"^\s*match\b.+:\s*(#.*)?$",
    (3, 11): r"^\s*except\s*\*",
    (3, 12): r"""^\s*(type\s+\w+.*=|(def|class)\s+\w+\[)|\bf(["'])[^"']*\{[^}]*(\3|\\)[^}]*\}""",
}
NEW_NAMES = {
    (
        3,
        10,
    ): r"'(pairwise|bit_count)'|'Counter' .* 'total'|'key' is an invalid keyword argument for (bisect|insort)|zip\(\) takes no keyword",
    (3, 11): r"'(cbrt|exp2|Self)'",
    (3, 12): r"'(batched|sumprod)'",
    (3, 14): r"'heap(ify|push|pop|replace|pushpop)_max'",
}


def _is_newer(patterns, text):
    return any(sys.version_info < version and re.search(pattern, text) for version, pattern in patterns.items())


def why_unjudged(error):
    """For an error that this machine's Python causes, and LeetCode's would not."""
    if isinstance(error, ImportError):
        return f"needs a package that {VERSION} lacks here ({error})"
    if isinstance(error, SyntaxError):
        return (
            f"uses syntax that is newer than {VERSION} (line {error.lineno})"
            if _is_newer(NEW_SYNTAX, error.text or "")
            else None
        )
    if isinstance(error, RecursionError) and IS_C_STACK_SHALLOW:
        is_early = len(places_of(error)) < min(MOST_DEPTH, sys.getrecursionlimit()) / 2
        return f"recurses through a built-in function, deeper than {VERSION} allows" if is_early else None
    if isinstance(error, NameError):
        if SORTED_NAME.search(str(error)):
            return "needs the package sortedcontainers, which is not installed"
        if "'xrange'" in str(error):
            return "is written in Python 2"
    if isinstance(error, (NameError, AttributeError, TypeError)) and _is_newer(NEW_NAMES, str(error)):
        return f"needs a newer Python than {VERSION} ({error})"
    return None


def _is_provided(statement, names):
    """Solution repositories keep LeetCode's classes in a shared file."""
    return isinstance(statement, ast.ImportFrom) and all((one.asname or one.name) in names for one in statement.names)


def _run(statements, names):
    """Statement by statement, so that a driver which reads input or exits does not take the solution with it."""
    is_driver_broken = False
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), FILE, "exec", COMPILER_FLAGS, dont_inherit=True), names)
        except ImportError:
            if not _is_provided(statement, names):
                raise
        except (EOFError, OSError, SystemExit):
            is_driver_broken = True
        except Exception:
            if not is_driver_broken or isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                raise


def _make(own, spare, value):
    return own(value, *[None] * spare)


def _adopt(kind, own):
    """Inputs are built of the solution's own copy of a node class, unless that is another class of the same name."""
    for spare in (0, len(nodes.LINKS[kind])):
        make = functools.partial(_make, own, spare)
        try:
            node = make(7)
        except Exception:
            continue
        if getattr(node, "val", None) == 7 and all(hasattr(node, link) for link in nodes.LINKS[kind]):
            nodes.MAKERS[kind] = make
            return


def load(source, shape):
    source = textwrap.dedent(source) if source.lstrip("\n").startswith((" ", "\t")) else source
    # The whole file first, since some errors show only in compiling.
    compile(source, FILE, "exec", dont_inherit=True)
    callables = [shape, *shape["methods"]]
    kinds = {innermost(type_)["kind"] for one in callables for type_ in [*one["params"], one["returns"]]} & {
        *nodes.LINKS
    }
    provided = {kind: nodes.maker_of(kind) for kind in kinds}
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update(names_for(source), __file__=FILE)
    _run(ast.parse(source).body, vars(module))
    for kind, usual in provided.items():
        own = vars(module).get(usual.__name__, usual)
        if own is not usual:
            _adopt(kind, own)
    return module
