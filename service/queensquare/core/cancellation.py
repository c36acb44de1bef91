"""How a caller stops long work that nobody is waiting for any more."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")

_STEPS_BETWEEN_CHECKPOINTS = 100  # for steps of 2 µs to 2 ms
_IS_CANCELLED: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class Cancelled(Exception):
    """The work was stopped, and has no result."""


@contextmanager
def cancelled_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Within the block, `checkpoint` raises once the condition holds."""
    token = _IS_CANCELLED.set(condition)
    try:
        yield
    finally:
        _IS_CANCELLED.reset(token)


def checkpoint() -> None:
    """Long loops call this several times a second. It never changes a result."""
    if _IS_CANCELLED.get()():
        raise Cancelled


def checkpointed(items: Iterable[Item]) -> Iterator[Item]:
    """The same items. A checkpoint at every one would cost a tenth of the work."""

    def runs(rest: Iterator[Item]) -> Iterator[list[Item]]:
        while run := list(islice(rest, _STEPS_BETWEEN_CHECKPOINTS)):
            checkpoint()
            yield run

    return chain.from_iterable(runs(iter(items)))
