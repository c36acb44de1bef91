"""How a caller stops long work that nobody is waiting for any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
