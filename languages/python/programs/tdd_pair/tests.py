"""Runs one test file with pytest. languages/common/file-runner.ts states the protocol.

pytest starts ahead of time, and waits just before it would read the tests. From there the tests run in a forked child,
so that a crash costs one test, and a mutant no second start.
"""

import gc
import importlib
import json
import os

import pytest
from leetcode_support.implicit import usual_names

from . import process
from .observer import Observer
from .reporter import Reporter

# A mutant's test is taken to be endless after so many times the solution's CPU time, and this much more.
ENDLESS_TIMES, ENDLESS_GRACE_MS = 5, 200
LOAD_GRACE_MS = 1000


class _InChild(Exception):
    """Takes a forked child out of its parent's loops, back to pytest."""


class _Supervisor:
    def __init__(self, settings, channel):
        self.settings, self.channel = settings, channel
        self.config = None

    def _fork(self, hear, load_ms=0, **options):
        """Passes each of the child's messages to `hear`, and gives its exit status."""
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            self.channel.replies = os.fdopen(writing, "wb")
            process.limit_memory()
            process.limit_cpu(load_ms)
            self.config.pluginmanager.register(Reporter(self.settings, self.channel.send, **options))
            raise _InChild
        os.close(writing)
        with os.fdopen(reading, "rb") as lines:
            for line in lines:
                if line.endswith(b"}\n"):
                    hear(json.loads(line))
        return os.waitpid(child, 0)[1]

    def _run_tests(self, observer):
        tests, running, is_finished = {}, None, False

        def hear(message):
            nonlocal running, is_finished
            if message["type"] == "finished":
                is_finished = True
                return
            if message["type"] == "running":
                running = message["id"]
            tests.update({test["id"]: test for test in message.get("tests", ())})
            self.channel.send(message)

        while True:
            running, is_finished = None, False
            done = {id_ for id_, test in tests.items() if test["status"] != "unfinished"}
            cause = process.cause_of_death(self._fork(hear, done=done, observer=observer))
            if running and tests[running]["status"] == "unfinished":
                failure = {"kind": "thrown", "message": f"The code {cause}."}
                hear({"type": "tests", "tests": [{**tests[running], "status": "failed", "failure": failure}]})
                continue
            if not is_finished:
                error = {
                    "file": self.settings["testFile"],
                    "kind": "other",
                    "message": f"Outside any test, the code {cause}.",
                }
                self.channel.send({"type": "errors", "errors": [error]})
            return

    def _run_versions(self, sources):
        """One result for each version of the solution, named by its number. The first is the solution itself."""
        usual_ms, load_ms = {}, 0

        def report(numbers, status):
            tests = [{"id": str(number), "name": str(number), "status": status} for number in numbers]
            self.channel.send({"type": "tests", "tests": tests})

        def limit_of(id_):
            return ENDLESS_TIMES * usual_ms[id_] + ENDLESS_GRACE_MS if id_ in usual_ms else 0

        self.config.option.maxfail = 1
        report(range(len(sources)), "unfinished")
        for number, source in enumerate(sources):
            self.channel.send({"type": "running", "id": str(number), "stage": "body"})
            messages = []
            self._fork(messages.append, load_ms, done=(), source=source, limit_of=limit_of)
            tests = {test["id"]: test for message in messages for test in message.get("tests", ())}
            types = {message["type"] for message in messages}
            statuses = {test["status"] for test in tests.values()} - {"skipped"}
            is_green = statuses == {"passed"} and "finished" in types and "errors" not in types
            report([number], "passed" if is_green else "failed")
            if number == 0 and not is_green:
                return
            if number == 0:
                usual_ms = {id_: test["ms"] for id_, test in tests.items()}
                load_ms = ENDLESS_TIMES * os.times().children_user * 1000 + LOAD_GRACE_MS

    def _plan(self):
        if not os.path.exists(self.settings["plan"]):
            return {}
        with open(self.settings["plan"], encoding="utf-8") as file:
            return json.load(file)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session):
        self.config = session.config
        gc.freeze()
        if not self.channel.requests.readline():
            os._exit(0)
        importlib.invalidate_caches()
        plan = self._plan()
        try:
            if "versions" in plan:
                self._run_versions(plan["versions"])
            else:
                self._run_tests(Observer(plan["shape"], plan.get("answers")) if "shape" in plan else None)
        except _InChild:
            return None
        self.channel.send({"type": "finished"})
        os._exit(0)


def main(settings):
    channel = process.Channel()
    usual_names()
    # Nothing of the user's set-up counts: no configuration, no conftest.py and no plug-in.
    alone = ["-c", os.devnull, "--rootdir=.", "--noconftest"]
    unused = [
        f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "doctest", "junitxml", "pastebin", "logging")
    ]
    pytest.main(
        [*alone, *unused, "--assert=plain", "--capture=no", "--tb=native", settings["testFile"]],
        [_Supervisor(settings, channel)],
    )
