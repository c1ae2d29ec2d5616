"""What surrounds untrusted code: a channel that it cannot disturb by accident, its prints, and its limits."""

import builtins
import io
import json
import os
import resource
import signal
import sys

from leetcode_support.stack import STACK_BYTES

MEMORY_BYTES = 2**30


class _NoInput(io.TextIOBase):
    def read(self, *_):
        raise EOFError("there is no standard input")

    readline = read
    buffer = property(lambda self: self)


class Channel:
    """Takes standard input and output for lines of JSON."""

    def __init__(self):
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        sys.stdin = _NoInput()

    def send(self, message):
        # The first line break ends whatever a killed process had begun to write.
        self.replies.write(f"\n{json.dumps(message, separators=(',', ':'), allow_nan=False)}\n".encode())
        self.replies.flush()


class Prints(io.TextIOBase):
    """Sends `room` more printed characters. Past that they are not even formatted, which would distort the timing."""

    encoding = "utf-8"
    buffer = property(lambda self: self)

    def __init__(self, send):
        self.room = 0
        self.send = send
        sys.stdout = sys.stderr = self
        usual = builtins.print

        def print(*values, file=None, **options):
            if self.room > 0 or (sys.stdout if file is None else file) is not self:
                usual(*values, file=file, **options)

        builtins.print = print

    def write(self, text):
        if self.room > 0 and text:
            kept = (text if isinstance(text, str) else text.decode(errors="replace"))[: self.room]
            self.room -= len(kept)
            self.send({"text": kept, "isCut": self.room <= 0})
        return len(text)


def limit_memory():
    if sys.platform == "linux":
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = MEMORY_BYTES + STACK_BYTES
        resource.setrlimit(resource.RLIMIT_DATA, (wanted if hard < 0 else min(wanted, hard), hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def limit_cpu(ms):
    """The signal has no handler, so it ends the process even inside a long call to C code. 0 lifts the limit."""
    signal.setitimer(signal.ITIMER_PROF, ms / 1000)


def ran_out_of_time(status):
    return os.waitstatus_to_exitcode(status) == -signal.SIGPROF


def cause_of_death(status):
    """Continues a sentence about the code."""
    code = os.waitstatus_to_exitcode(status)
    if code >= 0:
        return f"ended the process with exit code {code}"
    if -code in (signal.SIGSEGV, signal.SIGBUS):
        return "crashed the process, probably by a recursion that is too deep"
    return f"crashed the process ({signal.strsignal(-code)})"


def describe(error):
    if isinstance(error, MemoryError):
        return "MemoryError: it ran out of memory"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def places_of(error):
    """The file and line of each call that led to an error, the innermost last."""
    places, entry = [], error.__traceback__
    while entry:
        places.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    return places
