"""Selects files and reports each test for unittest's text runner, which Django's `manage.py test` uses too."""

import os
import re
import sys
import traceback
import unittest

from tdd_pair_report import Report, selector

OUTCOMES = {
    "addSuccess": "passed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
    "addUnexpectedSuccess": "failed",
    "addFailure": "failed",
    "addError": "failed",
}
HOOKS = {"setUp", "tearDown", "asyncSetUp", "asyncTearDown"}


def tests_in(suite):
    if not isinstance(suite, unittest.TestSuite):
        return [suite]
    return [test for child in suite for test in tests_in(child)]


def load_error(test):
    """The traceback, if this test only stands in for a module that did not load."""
    return str(test._exception) if type(test).__name__ == "_FailedTest" else None


def file_of(test):
    error = load_error(test)
    if error:
        files = re.findall(r'^  File "(/.+)", line', error, re.M)
        return next((file for file in files if not re.search(r"/lib/python\d", file)), "")
    if hasattr(test, "_dt_test"):
        return test._dt_test.filename or ""
    return getattr(sys.modules.get(type(test).__module__), "__file__", None) or ""


def keep_tests(suite, is_kept):
    # Django's parallel suite has divided its tests already.
    if isinstance(suite, unittest.TestSuite) and not hasattr(suite, "subsuites"):
        suite._tests = [test for test in suite if isinstance(test, unittest.TestSuite) or is_kept(test)]
        for child in suite:
            keep_tests(child, is_kept)


def failure_of(error):
    kind, value, trace = error
    frames = [frame for frame in traceback.extract_tb(trace) if "/unittest/" not in frame.filename]
    places = ["    at %s:%s" % (frame.filename, frame.lineno) for frame in reversed(frames)]
    text = "\n".join(["%s: %s" % (kind.__name__, value)] + places)
    return {"text": text, "inHook": any(frame.name in HOOKS for frame in frames)}


class Recorder(Report):
    def __init__(self, folder, tests):
        super().__init__("unittest", folder)
        for test in tests:
            if load_error(test):
                self.errors.append({"file": file_of(test), "text": load_error(test)})
            else:
                name = test.id().replace(type(test).__module__ + ".", "", 1).replace(".", " > ", 1)
                self.tests[test.id()] = {"file": file_of(test), "name": name, "status": "unfinished"}

    def record(self, test, status, error=None):
        details = failure_of(error) if isinstance(error, tuple) and status == "failed" else {}
        # A class's or a module's hook is reported as "setUpClass (module.Class)".
        hook = re.match(r"(setUp|tearDown)\w+ \((.+)\)$", test.id())
        ids = [id for id in self.tests if id.startswith(hook.group(2) + ".")] if hook else [test.id()]
        for id in ids:
            if id in self.tests and self.tests[id]["status"] != "failed":
                self.tests[id].update(details, status=status, **({"inHook": True} if hook else {}))

    def observe(self, result):
        def listen(method, listener):
            original = getattr(result, method)
            setattr(result, method, lambda *args: (listener(*args), original(*args))[1])

        for method, status in OUTCOMES.items():
            listen(method, lambda test, error=None, status=status: self.record(test, status, error))
        listen("addSubTest", lambda test, _, error: error and self.record(test, "failed", error))
        return result


def run_and_report(run, runner, suite, folder):
    listed = os.environ.get("TDD_PAIR_SELECT")
    is_selected = selector(listed)
    keep_tests(suite, lambda test: is_selected(file_of(test)))
    recorder = Recorder(folder, tests_in(suite))
    make_result = runner._makeResult
    runner._makeResult = lambda: recorder.observe(make_result())
    # One failure must not hide the other tests.
    runner.failfast = False
    result = run(runner, suite)
    recorder.write(finished=True)
    if listed and not result.testsRun:
        # Or else unittest exits with 5.
        result.testsRun = 1
    return result
