"""Starts one of the programs in `tdd_pair`: start.py PROGRAM SETTINGS."""

import importlib
import json
import site
import sys

settings = json.loads(sys.argv[2])
# Python was started without its packages, so that none of their start-up code runs.
sys.path += settings["packages"]
site.setquit()
program = importlib.import_module(f"tdd_pair.{sys.argv[1]}")
del sys.argv[1:]
program.main(settings)
