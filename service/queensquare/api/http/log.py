"""One JSON line for each request, written to standard output by a thread of its own.

A lone line goes out at once, and under load they go out together. Lines that cannot go out are
dropped and counted, since a log must never stop the service. The standard library's way to do
that, `logging` with a `QueueHandler`, makes a small request take 9% to 12% longer.
"""

import atexit
import os
import re
import select
import sys
import time
from collections import deque
from datetime import UTC, datetime
from functools import cache
from threading import Event, Lock, Thread
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

import orjson

from queensquare.api.http import metrics

_PAUSE_SECONDS = 0.02
_MOST_WAITING = 10_000
# A pipe takes this much whole, so that the lines of several workers never interleave.
_ATOMIC_BYTES = getattr(select, "PIPE_BUF", 512)
_LOGGED_LENGTH = 300  # of a path or a query; it keeps a line within one atomic write
_PLAIN = re.compile(r"[\w/=&%:,+.~-]*", re.ASCII)

_waiting: deque[bytes] = deque()
_writing = Lock()


def request(
    environ: WSGIEnvironment, method: str, route: str, status: int, size: int, seconds: float
) -> None:
    """Log one request. This never waits for the output."""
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
    _write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


def _printable(text: str) -> str:
    text = text[:_LOGGED_LENGTH]
    return text if _PLAIN.fullmatch(text) else quote(text.encode("latin-1", "replace"), "/=&%:,+")


def _write(line: bytes) -> None:
    if len(_waiting) >= _MOST_WAITING:
        metrics.DROPPED_LOG_LINES.inc()
        return
    _waiting.append(line)
    if not (wake := _writer()).is_set():
        wake.set()


def flush(seconds: float = 1) -> None:
    """Wait until every line has been written, or for `seconds` if the output is stalled."""
    deadline = time.monotonic() + seconds
    while (_waiting or _writing.locked()) and time.monotonic() < deadline:
        _writer().set()
        time.sleep(0.001)


def _write_waiting() -> None:
    with _writing:
        while _waiting:
            batch = _waiting.popleft()
            while _waiting and len(batch) + len(_waiting[0]) <= _ATOMIC_BYTES:
                batch += _waiting.popleft()
            try:
                _send(batch)
            except (OSError, ValueError):  # a full disk, or a closed pipe or file
                metrics.DROPPED_LOG_LINES.inc(batch.count(b"\n"))


def _send(batch: bytes) -> None:
    if (output := sys.stdout) is None:
        raise OSError("Standard output was closed before the start.")
    if sys.__stdout__ is None or output is not sys.__stdout__:  # the app's host has redirected it
        output.write(batch.decode())
        output.flush()
        return
    # Not through Python's buffer: a thread stuck while holding its lock would block the exit.
    while batch:
        batch = batch[os.write(output.fileno(), batch) :]


@cache
def _writer() -> Event:
    wake = Event()

    def keep_writing() -> None:
        while wake.wait():
            _write_waiting()
            time.sleep(_PAUSE_SECONDS)
            wake.clear()
            _write_waiting()

    Thread(target=keep_writing, name="log", daemon=True).start()
    return wake


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(after_in_child=_writer.cache_clear)  # threads do not survive one
atexit.register(flush)
