"""Gives a solution the names that LeetCode imports for it. No other module sees them."""

import __future__

import collections
import functools
import importlib.util
import os
import re
import sys
from importlib.machinery import PathFinder, SourceFileLoader

from . import nodes, objects
from .stack import deepen_caches

# Later ones win, so that `pow` and `open` are the built-in ones.
MODULES = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json builtins typing".split()
OWN_NAMES = {
    nodes: "ListNode TreeNode Node",
    objects: "NestedInteger Employee Iterator MountainArray guess isBadVersion",
}
SORTED_NAME = re.compile(r"\bSorted(?:List|KeyList|Dict|Set)\b")
# Annotations are not evaluated, so that those of a newer Python do no harm.
COMPILER_FLAGS = __future__.annotations.compiler_flag


@functools.cache
def usual_names():
    deepen_caches()
    names = {}
    for module in MODULES:
        exec(f"from {module} import *", names)
    names.update({module: sys.modules[module] for module in MODULES})
    names.update(Counter=collections.Counter, OrderedDict=collections.OrderedDict, ChainMap=collections.ChainMap)
    names.update({name: getattr(module, name) for module, own in OWN_NAMES.items() for name in own.split()})
    # What a test or a runner replaces, such as `print`, must be looked up when it is used.
    replaceable = {*vars(sys.modules["builtins"]), "__builtins__", "stdin", "stdout", "stderr"}
    return {name: value for name, value in names.items() if name not in replaceable}


def names_for(source):
    names = {**usual_names(), "stdin": sys.stdin, "stdout": sys.stdout, "stderr": sys.stderr}
    wanted = SORTED_NAME.findall(source)
    if wanted and importlib.util.find_spec("sortedcontainers"):
        package = importlib.import_module("sortedcontainers")
        names.update({name: getattr(package, name) for name in wanted}, sortedcontainers=package)
    return names


class SolutionLoader(SourceFileLoader):
    def get_code(self, fullname):
        return compile(self.get_data(self.path), self.path, "exec", COMPILER_FLAGS, dont_inherit=True)

    def exec_module(self, module):
        vars(module).update(names_for(self.get_data(self.path).decode(errors="replace")))
        super().exec_module(module)


class _Finder:
    def __init__(self, folder, loader_for):
        self.folder = os.path.join(os.path.realpath(folder), "")
        self.loader_for = loader_for

    def find_spec(self, name, path=None, target=None):
        spec = PathFinder.find_spec(name, path, target)
        if spec and isinstance(spec.loader, SourceFileLoader) and os.path.realpath(spec.origin).startswith(self.folder):
            spec.loader = self.loader_for(name, spec.origin) or spec.loader
            return spec
        return None


def load_from(folder, loader_for):
    """Python files under `folder` are loaded by `loader_for(name, path)`, or as usual where that gives None."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(folder, loader_for))
