"""One JSON log line and a few Prometheus metrics for each request."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

import orjson
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from queensquare.api import log

UNMATCHED = "unmatched"

_REGISTRY = CollectorRegistry()
_REQUESTS = Counter(
    "queensquare_requests", "Requests answered.", ["method", "route", "status"], registry=_REGISTRY
)
_SECONDS = Histogram(
    "queensquare_request_duration_seconds",
    "Time from a request's headers to the last byte of its answer.",
    ["route"],
    buckets=[0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registry=_REGISTRY,
)
SLOTS_IN_USE = Gauge(
    "queensquare_heavy_slots_in_use",
    "Slots for heavy work that are taken.",
    multiprocess_mode="livesum",
    registry=_REGISTRY,
)
_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}  # a client must not be able to invent labels
_LOGGED_LENGTH = 300  # keeps a line within one atomic write


def record(environ: WSGIEnvironment, route: str, status: int, size: int, seconds: float) -> None:
    method = environ.get("REQUEST_METHOD")
    method = method if method in _METHODS else "other"
    count, observe = _series(method, route, status)
    count(1)
    observe(seconds)
    line = {
        "time": datetime.now(UTC),
        "request_id": environ["queensquare.request_id"],
        "client": environ.get("REMOTE_ADDR"),
        "method": method,
        "path": _printable(environ.get("PATH_INFO")),
        "query": _printable(environ.get("QUERY_STRING")),
        "route": route,
        "status": status,
        "bytes": size,
        "duration_ms": round(seconds * 1000, 3),
    }
    if error := environ.get("queensquare.error"):
        line["error"] = error
    log.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE).decode())


def _printable(text: str | None) -> str:
    return quote(text[:_LOGGED_LENGTH].encode("latin-1", "replace"), "/=&%:,+") if text else ""


@cache
def _series(method: str, route: str, status: int) -> tuple[Callable[[float], None], ...]:
    return _REQUESTS.labels(method, route, status).inc, _SECONDS.labels(route).observe


def metrics() -> bytes:
    """Under several workers each keeps its numbers in a file, and this adds them up."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
