"""The pytest plug-in that loads one version of the solution and reports each test's progress."""

import functools
import os
import time

import pytest
from leetcode_support.implicit import SolutionLoader, load_from
from leetcode_support.stack import on_deep_stack

from . import process
from .assertions import GLOBAL_NAME, Assertions, rewritten
from .failures import Failures, broken

# With one of these, a test may check something without an `assert`.
OTHER_CHECKS = ("assert", "AssertionError", "raises", "fail")


class _TestLoader(SolutionLoader):
    """For the test file and its helpers."""

    def get_code(self, fullname):
        return compile(rewritten(self.get_data(self.path), self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module):
        vars(module)[GLOBAL_NAME] = Assertions
        try:
            exec(self.get_code(module.__name__), vars(module))
        except (SystemExit, KeyboardInterrupt) as error:
            # pytest would end without a word.
            raise RuntimeError("the code exits as it is imported").with_traceback(error.__traceback__) from None


class _VersionLoader(SolutionLoader):
    """For the solution, or a `source` in its place."""

    source = None
    observer = None

    def get_data(self, path):
        return super().get_data(path) if self.source is None else self.source.encode()

    def exec_module(self, module):
        super().exec_module(module)
        if self.observer:
            self.observer.watch(module)


def _described(item, status):
    name = " > ".join(node.name for node in item.listchain() if isinstance(node, pytest.Class) or node is item)
    return {"id": item.nodeid, "name": name, "status": status}


class Reporter:
    """`limit_of(id)` is a test's CPU time in ms. Tests in `done` ran in a process that has since died."""

    def __init__(self, settings, send, done, source=None, observer=None, limit_of=None):
        self.settings, self.send, self.done, self.observer, self.limit_of = settings, send, done, observer, limit_of
        self.prints = process.Prints(lambda print_: send({"type": "output", **print_}))
        self.prints.room = 0 if done or limit_of else settings["printLimit"]
        self.result = None
        solution = os.path.abspath(settings["solution"])
        self.failures = Failures(os.getcwd(), solution)
        _VersionLoader.source, _VersionLoader.observer = source, observer
        load_from(os.getcwd(), lambda name, path: (_VersionLoader if path == solution else _TestLoader)(name, path))

    def pytest_exception_interact(self, call, report):
        if report.when == "collect":
            error = self.failures.of_file(call.excinfo.value, self.settings["testFile"])
            self.send({"type": "errors", "errors": [error]})

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid not in self.done]
        self.send({"type": "tests", "tests": [_described(item, "unfinished") for item in items]})

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.result = _described(item, "passed")
        Assertions.count = 0
        item.runtest = functools.partial(on_deep_stack, item.runtest)
        if self.observer:
            self.observer.begin()
        if self.limit_of:
            process.limit_cpu(self.limit_of(item.nodeid))
        else:
            self.prints.room = self.settings["printLimit"]
        self.send({"type": "running", "id": item.nodeid, "stage": "hook"})
        start = time.process_time()
        yield
        meta = {"meta": {"inputs": self.observer.seen()}} if self.observer else {}
        self.send({"type": "tests", "tests": [{**self.result, **meta, "ms": (time.process_time() - start) * 1000}]})

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item):
        self.send({"type": "running", "id": item.nodeid, "stage": "body"})
        yield
        self.send({"type": "running", "id": item.nodeid, "stage": "hook"})

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = (yield).get_result()
        if self.result["status"] != "passed":
            return
        failure = self._failure(item, call, report)
        if failure:
            self.result.update(status="failed", failure=failure)
        elif report.skipped:
            self.result.update(status="skipped")

    def _failure(self, item, call, report):
        if item.get_closest_marker("xfail") or hasattr(report, "wasxfail"):
            return broken("A test that is expected to fail passes on wrong code. Use a plain test.")
        if report.failed:
            return (
                self.failures.of_test(call.excinfo.value, call.when == "call")
                if call.excinfo
                else broken(str(report.longrepr))
            )
        if report.passed and call.when == "call" and Assertions.count == 0:
            code = getattr(item.function, "__code__", None)
            if not (code and any(name.startswith(OTHER_CHECKS) for name in code.co_names)):
                return broken("The test never reaches an `assert`.")
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, exitstatus):
        if exitstatus in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR):
            file = self.settings["testFile"]
            cause = f"pytest could not run {file}." if os.path.exists(file) else f"{file} is missing."
            self.send({"type": "errors", "errors": [{"file": file, "kind": "other", "message": cause}]})
        self.send({"type": "finished"})
        os._exit(0)
