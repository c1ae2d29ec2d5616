"""Python loads this at its start. It leads imports, as of an editable install, from the working tree to its copy."""

import importlib.machinery
import importlib.util
import os
import sys

HERE = os.path.dirname(os.path.realpath(__file__))
ORIGINAL = os.environ.get("TDD_PAIR_ORIGINAL")
COPY = os.environ.get("TDD_PAIR_COPY")


def is_within(folder, path):
    return (path + os.sep).startswith(folder + os.sep)


def in_copy(path):
    real = os.path.realpath(path)
    if not is_within(ORIGINAL, real) or any(is_within(folder, real) for folder in NOT_THE_PROJECT):
        return path
    return COPY + real[len(ORIGINAL) :]


class CopyFinder:
    """Some editable installs add a finder of their own in place of a folder on the path."""

    def find_spec(self, name, path=None, target=None):
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec = next((found for found in specs if found), None)
        if spec is None or not spec.has_location or in_copy(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(in_copy(spec.origin)):
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        return importlib.util.spec_from_file_location(name, in_copy(spec.origin))


def run_hidden_sitecustomize():
    others = [folder for folder in sys.path if os.path.realpath(folder) != HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if ORIGINAL and COPY:
    CANDIDATES = [os.path.realpath(folder) for folder in (sys.prefix, sys.base_prefix, COPY, os.path.dirname(HERE))]
    NOT_THE_PROJECT = [folder for folder in CANDIDATES if is_within(ORIGINAL, folder)]
    sys.path[:] = [in_copy(folder) for folder in sys.path]
    sys.meta_path.insert(0, CopyFinder())
run_hidden_sitecustomize()
