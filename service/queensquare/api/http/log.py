"""One JSON line for each request, written to standard output by a thread of its own.

A write gives up the interpreter's lock, and one for each request cost a fifth of the request
rate. So a lone line goes out at once, and under load they go out together.
"""

import atexit
import os
import re
import select
import sys
import time
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from threading import Event, Lock, Thread
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

import orjson

_PAUSE_SECONDS = 0.02
_MOST_WAITING = 10_000
_LOGGED_LENGTH = 300  # of a path or a query; it keeps a line within one atomic write
_PLAIN = re.compile(r"[\w/=&%:,+.~-]*", re.ASCII)

_waiting: deque[str] = deque()
_writing = Lock()


def request(
    environ: WSGIEnvironment, method: str, route: str, status: int, size: int, seconds: float
) -> None:
    line = {
        "time": datetime.now(UTC),
        "request_id": environ["queensquare.request_id"],
        "client": environ.get("REMOTE_ADDR"),
        "method": method,
        "path": _printable(environ.get("PATH_INFO", "")),
        "query": _printable(environ.get("QUERY_STRING", "")),
        "route": route,
        "status": status,
        "bytes": size,
        "duration_ms": round(seconds * 1000, 3),
    }
    if error := environ.get("queensquare.error"):
        line["error"] = error
    _write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE).decode())


def _printable(text: str) -> str:
    text = text[:_LOGGED_LENGTH]
    return text if _PLAIN.fullmatch(text) else quote(text.encode("latin-1", "replace"), "/=&%:,+")


def _write(line: str) -> None:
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
