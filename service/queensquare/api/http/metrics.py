"""Prometheus metrics."""

import os
from collections.abc import Callable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REGISTRY = CollectorRegistry()
# With several workers, each keeps its numbers in files in this folder.
_FOLDER = os.environ.get("PROMETHEUS_MULTIPROC_DIR")


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, multiprocess_mode="livesum", registry=_REGISTRY)


def _histogram(name: str, meaning: str, *labels: str) -> Histogram:
    seconds = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60]
    return Histogram(name, meaning, labels, buckets=seconds, registry=_REGISTRY)


_REQUESTS = Counter(
    "queensquare_requests", "Requests answered.", ["method", "route", "status"], registry=_REGISTRY
)
_DURATION = _histogram(
    "queensquare_request_duration_seconds",
    "Time from a request's headers to the last byte of its answer.",
    "route",
)
HEAVY_SLOTS = _gauge("queensquare_heavy_slots_in_use", "Slots for heavy work that are taken.")
TRANSFERS = _gauge("queensquare_transfer_slots_in_use", "Large transfers under way.")
BUFFERED_BYTES = _gauge("queensquare_buffered_bytes", "Large bodies and answers held in memory.")
QUEUE_LENGTH = _gauge("queensquare_queue_length", "Requests that are waiting for their turn.")
QUEUE_WAIT = _histogram("queensquare_queue_wait_seconds", "Time that a heavy request waited.")
DROPPED_LOG_LINES = Counter(
    "queensquare_log_lines_dropped", "Log lines that could not be written.", registry=_REGISTRY
)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    count, observe = _series(method, route, status)
    count(1)
    observe(seconds)


@cache
def _series(method: str, route: str, status: int) -> tuple[Callable[[float], None], ...]:
    return _REQUESTS.labels(method, route, status).inc, _DURATION.labels(route).observe


def open_files() -> None:
    """Open a new worker's files now, so that no request can fail to."""
    DROPPED_LOG_LINES.inc(0)  # the first use in a process opens them all


def exposition() -> bytes:
    """The sum over all workers."""
    if not _FOLDER:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
