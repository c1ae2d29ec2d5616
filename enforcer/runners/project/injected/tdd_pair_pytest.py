"""A pytest plugin that selects files and reports each test."""

import os

import pytest
from _pytest.reports import CollectReport
from tdd_pair_report import Report, selector


def pytest_configure(config):
    # Taking the variable away silences xdist's workers, and any pytest that a test starts.
    folder = os.environ.pop("TDD_PAIR_REPORTS", None)
    if folder:
        # One failure must not hide the other tests.
        config.option.continue_on_collection_errors = True
        config.option.maxfail = 0
        config.pluginmanager.register(Recorder(config, folder))
    selected = os.environ.get("TDD_PAIR_SELECT") if folder else getattr(config, "workerinput", {}).get("tdd_pair_select")
    if selected:
        config.pluginmanager.register(Selector(config, selected))


class Selector:
    """Of the files that pytest finds, imports and runs only those in a JSON list."""

    def __init__(self, config, listed):
        self.listed = listed
        self.is_selected = selector(listed)
        self.names_tests = any("::" in arg for arg in config.args)
        coverage = config.pluginmanager.get_plugin("_cov")
        if coverage:
            coverage.options.cov_fail_under = 0

    def holds(self, node):
        return self.is_selected(str(getattr(node, "path", None) or node.fspath))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["tdd_pair_select"] = self.listed

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector):
        is_file = isinstance(collector, pytest.File) and not isinstance(collector, pytest.Package)
        # A test that the command names must be found, or pytest stops.
        if is_file and not self.names_tests and not self.holds(collector):
            return CollectReport(collector.nodeid, "passed", None, [])
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if self.holds(item)]

    def pytest_sessionfinish(self, session, exitstatus):
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK


class Recorder(Report):
    def __init__(self, config, folder):
        super().__init__("pytest", folder)
        self.root = str(config.rootpath)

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
