"""Grundy values: for each position, the least value that no move from it reaches."""

import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from queensquare.core.cancellation import checkpoint

# The table grows as the square of this, and stays in memory: 32 MiB at most, and 2 MiB up to 1,023.
LARGEST_TABLE_PILE = 4095

_table: NDArray[np.uint16] = np.zeros((0, 0), np.uint16)
_growing = threading.Lock()


def grundy_rows(rows: int, cols: int) -> Iterator[list[int]]:
    """The Grundy values, row by row. No formula is known, so they are filled in from the corner.

    The values seen along each line are a set, held as the bits of an integer.

    >>> list(grundy_rows(3, 3))
    [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    """
    seen_left, seen_diagonally = [0] * cols, [0] * (rows + cols)
    for a in range(rows):
        checkpoint()
        values, seen_below = [], 0
        for b in range(cols):
            seen = seen_below | seen_left[b] | seen_diagonally[a - b]
            least = ~seen & (seen + 1)
            seen_below |= least
            seen_left[b] |= least
            seen_diagonally[a - b] |= least
            values.append(least.bit_length() - 1)
        yield values


def has_table(pile: int) -> bool:
    """Whether `grundy_table` would answer at once."""
    return pile < len(_table)


def grundy_table(pile: int) -> NDArray[np.uint16]:
    """A table of values that reaches at least (pile, pile). The largest one made is kept."""
    global _table
    while not has_table(pile):
        checkpoint()
        if _growing.acquire(timeout=0.1):  # so that requests which come together fill it once
            try:
                if not has_table(pile):
                    side = 1 << pile.bit_length()
                    _table = np.fromiter(grundy_rows(side, side), np.dtype((np.uint16, side)), side)
            finally:
                _growing.release()
    return _table
