"""How long work is stopped: because nobody is waiting for it any more, or its time is up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, islice
from time import monotonic, thread_time
from typing import TypeVar

Item = TypeVar("Item")

_STEPS_BETWEEN_CHECKPOINTS = 100  # for steps of 2 µs to 2 ms
# Processor time that a block may use even after its deadline. It is enough for a small square, so
# a short timeout or a busy machine never costs an answer that takes milliseconds.
_GRACE_SECONDS = 0.05
_IS_CANCELLED: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class Cancelled(Exception):
    """The work was stopped, and has no result."""


class OutOfTime(Exception):
    """Raised by `checkpoint` within `abandoned_at`. Catch it only to keep a partial result."""


@contextmanager
def cancelled_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Within the block, `checkpoint` raises `Cancelled` once the condition holds."""
    token = _IS_CANCELLED.set(condition)
    try:
        yield
    finally:
        _IS_CANCELLED.reset(token)


@contextmanager
def abandoned_at(deadline: float) -> Iterator[None]:
    """Skip the rest of the block at its first checkpoint after the deadline, a `monotonic` time."""
    is_cancelled, grace_ends = _IS_CANCELLED.get(), thread_time() + _GRACE_SECONDS

    def is_cancelled_or_late() -> bool:
        if is_cancelled():
            return True
        if monotonic() > deadline and thread_time() > grace_ends:
            raise OutOfTime
        return False

    with cancelled_when(is_cancelled_or_late), suppress(OutOfTime):
        yield


def checkpoint() -> None:
    """A place where the work may be stopped. Long loops call this every few milliseconds."""
    if _IS_CANCELLED.get()():
        raise Cancelled


def checkpointed(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, with a checkpoint every so often. One for each item would cost a tenth."""

    def runs(rest: Iterator[Item]) -> Iterator[list[Item]]:
        while run := list(islice(rest, _STEPS_BETWEEN_CHECKPOINTS)):
            checkpoint()
            yield run

    return chain.from_iterable(runs(iter(items)))
