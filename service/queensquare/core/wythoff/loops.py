"""Long loops of short steps, which a caller can stop."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from queensquare.core.cancellation import checkpoint

Item = TypeVar("Item")

# A step takes from 2 µs to 2 ms, with piles of 4,000 digits.
_STEPS_BETWEEN_CHECKPOINTS = 100


def checkpointed(items: Iterable[Item]) -> Iterator[Item]:
    """The same items. A checkpoint at every one would cost a tenth of the work."""

    def runs(rest: Iterator[Item]) -> Iterator[list[Item]]:
        while run := list(islice(rest, _STEPS_BETWEEN_CHECKPOINTS)):
            checkpoint()
            yield run

    return chain.from_iterable(runs(iter(items)))
