"""Lets pytest run the tests in this folder with LeetCode's implicit imports and depth of recursion."""

import functools
import shutil
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent

# Leaves no compiled files among the problems. This file's own was written before it ran.
sys.dont_write_bytecode = True
shutil.rmtree(FOLDER / "__pycache__", ignore_errors=True)
sys.path.append(str(FOLDER.parent / "support" / "python"))

from leetcode_support.implicit import SolutionLoader, load_from  # noqa: E402
from leetcode_support.stack import on_deep_stack  # noqa: E402


def loader_for(name, path):
    """A solution is a file with its tests beside it."""
    file = Path(path)
    return SolutionLoader(name, path) if file.with_name(f"test_{file.name}").exists() else None


def pytest_collectstart(collector):
    """A review's files have the same names as the first attempt's."""
    name = Path(collector.name).stem
    if collector.name.endswith(".py") and name.startswith("test_"):
        sys.modules.pop(name, None)
        sys.modules.pop(name.removeprefix("test_"), None)


def pytest_runtest_setup(item):
    item.runtest = functools.partial(on_deep_stack, item.runtest)


load_from(FOLDER, loader_for)
