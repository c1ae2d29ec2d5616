"""The judge's worker. languages/common/worker-harness.ts states its protocol."""

import gc
import json
import os

from leetcode_support.answers import cpu_ms
from leetcode_support.nodes import BadAnswer
from leetcode_support.stack import on_deep_stack

from . import process
from .calls import STYLES, UNTYPED, Program
from .entry import NoEntry, SeveralEntries
from .load import FILE, load, why_unjudged

# For building the input and printing the answer, which are not the solution's work.
OWN_WORK_MS = 10_000
# The timer counts CPU time in steps of up to 10 ms.
CLOCK_STEP_MS = 10


def _number(text):
    """JavaScript writes a large whole number with an exponent."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _fault(error, program, is_watched):
    reason = UNTYPED if program and program.wants_nodes(error) else why_unjudged(error)
    if reason:
        return {"fault": reason, "isUnjudged": True}
    if isinstance(error, NoEntry):
        return {"fault": str(error), "isUnjudged": isinstance(error, SeveralEntries)}
    if isinstance(error, BadAnswer):
        return {"fault": f"gave no usable answer: {error}"}
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"fault": f"does not compile: line {error.lineno}: {error.msg}"}
    lines = [line for file, line in process.places_of(error) if file == FILE]
    place = f" (line {lines[-1]})" if is_watched and lines else ""
    return {"fault": f"threw {process.describe(error)[:300]}{place}", "isFatal": isinstance(error, MemoryError)}


def _call(program, request):
    process.limit_cpu(OWN_WORK_MS)
    run, answer = STYLES[program.shape["style"]](program, program.shape, request["args"])
    gc.enable()
    process.limit_cpu(request["limitMs"] + CLOCK_STEP_MS)
    start = cpu_ms()
    returned = run()
    ms = cpu_ms() - start
    process.limit_cpu(OWN_WORK_MS)
    return {"answer": None if request["timeOnly"] else answer(returned), "ms": ms}


def _serve(channel, source):
    prints = process.Prints(channel.send)
    program = None
    for line in channel.requests:
        # Collecting while a large input is built would only cost time.
        gc.disable()
        request = json.loads(line, parse_float=_number)
        prints.room = request["prints"]
        try:
            if "shape" in request:
                gc.enable()
                process.limit_cpu(request["limitMs"])
                program = Program(load(source, request["shape"]), request["shape"])
                gc.freeze()
                reply = {"answer": None, "ms": 0}
            else:
                reply = _call(program, request)
        except BaseException as error:
            process.limit_cpu(OWN_WORK_MS)
            reply = _fault(error, program, request["prints"] > 0)
        process.limit_cpu(0)
        prints.room = 0
        channel.send(reply)


def main(settings):
    channel = process.Channel()
    with open(settings["solution"], encoding="utf-8-sig") as file:
        source = file.read()
    # The solution runs in a child, so that somebody is left to say how it ended.
    child = os.fork()
    if child == 0:
        process.limit_memory()
        on_deep_stack(lambda: _serve(channel, source))
        os._exit(0)
    _, status = os.waitpid(child, 0)
    is_late = process.ran_out_of_time(status)
    channel.send({"timedOut": True} if is_late else {"fault": process.cause_of_death(status), "isFatal": True})
