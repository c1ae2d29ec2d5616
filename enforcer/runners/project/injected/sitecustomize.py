"""Python imports this as it starts. unittest has no plugins, so its runner is patched when it is imported."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


class RunnerFinder:
    def find_spec(self, name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name == "unittest.runner" else None
        if spec:
            execute = spec.loader.exec_module

            def execute_and_patch(module):
                execute(module)
                patch(module.TextTestRunner)

            spec.loader.exec_module = execute_and_patch
        return spec


def patch(runner_class):
    run = runner_class.run

    def run_reported(runner, suite):
        # Taking the variable away silences any runner that a test starts.
        folder = os.environ.pop("TDD_PAIR_REPORTS", None)
        if not folder:
            return run(runner, suite)
        from tdd_pair_unittest import run_and_report

        try:
            return run_and_report(run, runner, suite, folder)
        finally:
            os.environ["TDD_PAIR_REPORTS"] = folder

    runner_class.run = run_reported


def run_hidden_namesake():
    here = os.path.dirname(os.path.abspath(__file__))
    later = sys.path[[os.path.abspath(path) for path in sys.path].index(here) + 1 :]
    spec = PathFinder.find_spec("sitecustomize", [path for path in later if os.path.abspath(path) != here])
    if spec:
        spec.loader.exec_module(module_from_spec(spec))


if os.environ.get("TDD_PAIR_REPORTS"):
    sys.meta_path.insert(0, RunnerFinder())
run_hidden_namesake()
