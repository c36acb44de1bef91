"""Which values a square holds, wherever they lie in it."""

from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from queensquare.core.squares.grid import Grid, blocks_of, bounds_of, dtype_for, row_blocks

MOST_LISTED = 100  # a verdict lists at most this many violations, duplicates and missing values


@dataclass(frozen=True)
class Census:
    smallest: int
    step: int | None  # the gap between the sorted cells, if it is always the same and not 0
    duplicates: list[int]  # the smallest values that occur more than once
    missing: list[int] | None  # the smallest of 1..n² that are absent; None if a cell is outside it


def take_census(grid: Grid) -> Census:
    """Find the repeated and the missing values.

    A normal square is recognised by ticking off 1..n², which takes one byte for each cell. Only
    other squares need a sorted copy.
    """
    low, high = bounds_of(grid)
    missing = _missing(grid) if low >= 1 and high <= grid.size else None
    if missing == []:
        return Census(low, 1 if grid.size > 1 else None, [], [])
    big = grid.dtype == object
    duplicates = _big_duplicates(grid, low, high) if big else _repeated(grid.flatten()).tolist()
    return Census(low, None if duplicates else _step(grid, low, high), duplicates, missing)


def _missing(grid: Grid) -> list[int]:
    absent = np.ones(grid.size + 1, dtype=bool)
    absent[0] = False
    for block in blocks_of(grid, np.intp):
        absent[block] = False
    return _first_true(absent)


def _repeated(values: Grid) -> Grid:
    """The smallest that occur more than once. It sorts `values` in place."""
    values.sort()
    repeats = values[1:] == values[:-1]
    repeats[1:] &= ~repeats[:-1]  # name each value once
    return values[_first_true(repeats)]


def _big_duplicates(grid: Grid, low: int, high: int) -> list[int]:
    """The smallest repeated values, among integers too large for 64 bits.

    Sorting Python's ints would hold the GIL for seconds, and a crafted square could make a set of
    them collide. As big-endian bytes of one length they sort in the same order, without the GIL.
    """
    size = (high - low).bit_length() // 8 + 1
    keys = bytearray()
    for block in blocks_of(grid):
        keys += b"".join([(cell - low).to_bytes(size) for cell in block.ravel().tolist()])
    repeated = _repeated(np.frombuffer(keys, dtype=f"S{size}")).tolist()
    # NumPy gives them back without their last zero bytes.
    return [low + int.from_bytes(key.ljust(size, b"\0")) for key in repeated]


def _step(grid: Grid, low: int, high: int) -> int | None:
    """The gap between the sorted cells, if it is always the same. The cells must be distinct.

    From low to high there are n² evenly spaced values. If each cell is one of them, all are used.
    """
    step, remainder = divmod(high - low, max(grid.size - 1, 1))
    if remainder or not step:
        return None
    blocks = blocks_of(grid, dtype_for(low, high, step))
    return step if step == 1 or all((b % step == low % step).all() for b in blocks) else None


def _first_true(flags: Grid) -> list[int]:
    found = (
        part.start + flags[part].nonzero()[0][:MOST_LISTED] for part in row_blocks(len(flags), 1)
    )
    return list(islice(chain.from_iterable(indexes.tolist() for indexes in found), MOST_LISTED))
