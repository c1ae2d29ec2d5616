"""Describes the Python that runs it, as one line of JSON."""

import importlib.util
import json
import os
import site
import sys
import sysconfig


def has(module):
    return importlib.util.find_spec(module) is not None


def pytest_version():
    return importlib.import_module("_pytest").__version__ if has("pytest") else None


packages = ([site.getusersitepackages()] if site.ENABLE_USER_SITE else []) + site.getsitepackages()
own = [os.path.join(sys.base_prefix, "lib"), sysconfig.get_path("stdlib"), os.path.join(sys.prefix, "pyvenv.cfg")]
description = {
    "version": list(sys.version_info[:3]),
    "executable": sys.executable,
    "interpreter": os.path.realpath(sys.executable),
    "own": own,
    "packages": [folder for folder in packages if os.path.isdir(folder)],
    "pytest": pytest_version(),
    "hasPip": has("pip"),
    "hasSortedContainers": has("sortedcontainers"),
}
print(json.dumps(description))
