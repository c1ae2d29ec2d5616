"""For Python's runners, what report.cjs and selection.cjs are for Node's."""

import json
import os
import sys
import time
import uuid


def selector(listed):
    """Tells whether a file is in a JSON list of paths. Without a list, every file is."""
    paths = {os.path.realpath(path) for path in json.loads(listed or "[]")}
    return lambda file: not listed or os.path.realpath(file) in paths


class Report:
    def __init__(self, runner, folder):
        self.path = os.path.join(folder, "%d-%s.json" % (time.time() * 1000, uuid.uuid4()))
        self.start = {"runner": runner, "cwd": os.getcwd(), "args": sys.argv[1:]}
        self.tests = {}
        self.errors = []
        self.write(finished=False)

    def write(self, finished):
        report = dict(self.start, finished=finished, tests=list(self.tests.values()), errors=self.errors)
        report["importPaths"] = [os.path.abspath(path) for path in sys.path]
        with open(self.path, "w", encoding="utf-8") as file:
            json.dump(report, file)
