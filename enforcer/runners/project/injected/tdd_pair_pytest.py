"""A pytest plugin that writes the same report as report.cjs."""

import json
import os
import sys
import time
import uuid

import pytest


def pytest_configure(config):
    # Taking the variable away silences xdist's workers, and any pytest that a test starts.
    folder = os.environ.pop("TDD_PAIR_REPORTS", None)
    if folder:
        # One failure must not hide the other tests.
        config.option.continue_on_collection_errors = True
        config.option.maxfail = 0
        config.pluginmanager.register(Recorder(config, folder))


class Recorder:
    def __init__(self, config, folder):
        self.root = str(config.rootpath)
        self.path = os.path.join(folder, "%d-%s.json" % (time.time() * 1000, uuid.uuid4()))
        self.start = {"runner": "pytest", "cwd": os.getcwd(), "args": sys.argv[1:]}
        self.tests = {}
        self.errors = []
        self.write(finished=False)

    def write(self, finished):
        report = dict(self.start, finished=finished, tests=list(self.tests.values()), errors=self.errors)
        report["importPaths"] = [os.path.abspath(path) for path in sys.path]
        with open(self.path, "w", encoding="utf-8") as file:
            json.dump(report, file)

    def record(self, node_id, status, **details):
        file, _, name = node_id.partition("::")
        place = {"file": os.path.join(self.root, file), "name": name.replace("::", " > ")}
        self.tests[node_id] = dict(place, status=status, **details)

    def pytest_deselected(self, items):
        for item in items:
            self.record(item.nodeid, "skipped")

    def pytest_collectreport(self, report):
        if report.failed:
            file = os.path.join(self.root, report.nodeid.partition("::")[0])
            self.errors.append({"file": file, "text": report.longreprtext})

    def pytest_runtest_logreport(self, report):
        if self.tests.get(report.nodeid, {}).get("status") == "failed":
            return
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            text = "%s\n    at %s:%s" % (crash.message, crash.path, crash.lineno) if crash else report.longreprtext
            self.record(report.nodeid, "failed", text=text, inHook=report.when != "call")
        elif report.skipped or report.when == "call":
            self.record(report.nodeid, report.outcome)

    def pytest_sessionfinish(self, exitstatus):
        self.write(finished=exitstatus not in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR))
