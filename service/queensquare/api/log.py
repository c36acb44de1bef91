"""Lines to standard output, from a thread of their own.

A write gives up the interpreter's lock, and one for each request cost a fifth of the request
rate. So a lone line goes out at once, and under load they go out together.
"""

import atexit
import os
import select
import sys
import time
from collections import deque
from contextlib import suppress
from functools import cache
from threading import Event, Lock, Thread

_PAUSE_SECONDS = 0.02
_MOST_WAITING = 10_000

_waiting: deque[str] = deque()
_writing = Lock()


def write(line: str) -> None:
    _waiting.append(line)
    if len(_waiting) > _MOST_WAITING:
        flush()  # the reader is behind: slow down sooner than lose lines or fill the memory
    elif not (wake := _writer()).is_set():
        wake.set()


def flush() -> None:
    """In writes that a pipe takes whole, so that workers' lines never interleave."""
    with _writing:
        while _waiting:
            batch = _waiting.popleft()
            while _waiting and len(batch) + len(_waiting[0]) <= select.PIPE_BUF:
                batch += _waiting.popleft()
            with suppress(OSError):  # a full disk or a closed pipe must not fail requests
                sys.stdout.write(batch)
                sys.stdout.flush()


@cache
def _writer() -> Event:
    wake = Event()

    def keep_writing() -> None:
        while wake.wait():
            flush()
            time.sleep(_PAUSE_SECONDS)
            wake.clear()
            flush()

    Thread(target=keep_writing, name="log", daemon=True).start()
    return wake


os.register_at_fork(after_in_child=_writer.cache_clear)  # threads do not survive a fork
atexit.register(flush)
