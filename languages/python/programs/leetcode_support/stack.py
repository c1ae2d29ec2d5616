"""Lets a recursion go as deep as it may on LeetCode."""

import functools
import sys
import threading

STACK_BYTES = 512 * 2**20
MOST_DEPTH = 550_000
KEPT_FRAMES = 40
# These versions end a recursion early if it passes through C code, such as `sum` or `@cache`.
IS_C_STACK_SHALLOW = (3, 12) <= sys.version_info < (3, 14)


@functools.cache
def deepen_caches():
    """Where the C stack is shallow, puts the `@cache` that is written in Python in place of the usual one."""
    if not IS_C_STACK_SHALLOW:
        return
    native, names = sys.modules["_functools"], {"__name__": "functools"}
    sys.modules["_functools"] = None
    try:
        exec(functools.__loader__.get_code("functools"), names)
    finally:
        sys.modules["_functools"] = native
    functools._lru_cache_wrapper = names["_lru_cache_wrapper"]


def _shorten(error):
    """Reporting half a million frames would take minutes."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    if len(entries) > 2 * KEPT_FRAMES:
        entries[KEPT_FRAMES].tb_next = entries[-KEPT_FRAMES]


def on_deep_stack(work):
    errors = []

    def run():
        try:
            work()
        except BaseException as error:
            _shorten(error)
            errors.append(error)

    depth, size = sys.getrecursionlimit(), threading.stack_size(STACK_BYTES)
    sys.setrecursionlimit(MOST_DEPTH)
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    threading.stack_size(size)
    thread.join()
    sys.setrecursionlimit(depth)
    if errors:
        raise errors[0]
