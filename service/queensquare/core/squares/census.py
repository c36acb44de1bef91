"""Which values each square of a stack holds, wherever they lie in it."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from queensquare.core.squares.grid import (
    BLOCK_CELLS,
    Grid,
    blocks_of,
    bounds_of,
    dtype_for,
    row_blocks,
)
from queensquare.core.squares.stack import Flags, chosen, flagged

MOST_LISTED = 100  # a verdict lists at most this many violations, duplicates and missing values


@dataclass
class Census:
    smallest: int
    step: int | None  # the gap between the sorted cells, if it is always the same and not 0
    duplicates: list[int]  # the smallest values that occur more than once
    missing: list[int] | None  # the smallest of 1..n² that are absent; None if a cell is outside it


def take_census(grid: Grid) -> Census:
    return take_censuses(grid[..., None])[0]


def take_censuses(cells: Grid) -> list[Census]:
    """Find the repeated and the missing values.

    A normal square is recognised by ticking off 1..n², which takes one byte for each cell. Only
    other squares need a sorted copy.
    """
    size, (lows, highs) = len(cells) ** 2, _bounds(cells)
    found = [Census(low, 1 if size > 1 else None, [], None) for low in lows.tolist()]
    if in_range := flagged(flags := (lows >= 1) & (highs <= size)):
        for square, missing in zip(in_range, _missing(chosen(cells, flags)), strict=True):
            found[square].missing = missing
    if abnormal := flagged(flags := np.array([census.missing != [] for census in found])):
        for square, duplicates in zip(abnormal, _duplicates(chosen(cells, flags)), strict=True):
            census, high = found[square], highs.item(square)
            census.duplicates = duplicates
            census.step = None if duplicates else _step(cells[..., square], census.smallest, high)
    return found


def _bounds(cells: Grid) -> tuple[Grid, Grid]:
    """The smallest and the largest cell of each square."""
    found = [(np.minimum.reduce(b, (0, 1)), np.maximum.reduce(b, (0, 1))) for b in blocks_of(cells)]
    lows, highs = zip(*found, strict=True)
    return reduce(np.minimum, lows), reduce(np.maximum, highs)


def _missing(cells: Grid) -> list[list[int]]:
    size, count = len(cells) ** 2, cells.shape[-1]
    absent, starts = np.ones(count * size, dtype=bool), np.arange(-1, count * size - 1, size)
    for block in blocks_of(cells):
        absent[np.add(block, starts, dtype=np.intp, casting="unsafe")] = False
    if not np.count_nonzero(absent):
        return [[] for _ in range(count)]
    places, parts = _first_true(absent.reshape(count, size))
    values = (places % size + 1).tolist()
    return [values[part] for part in parts]


def _duplicates(cells: Grid) -> list[list[int]]:
    by_square = cells.transpose(2, 0, 1)
    if cells.dtype != object:
        return _repeated(by_square.flatten().reshape(len(by_square), -1))
    # Sorting Python's ints would hold the GIL for seconds, and a crafted square could make a set of
    # them collide. As big-endian bytes of one length they sort in the same order, without the GIL.
    low, high = bounds_of(cells)
    size, keys = (high - low).bit_length() // 8 + 1, bytearray()
    for grid in by_square:
        for block in blocks_of(grid):
            keys += b"".join([(cell - low).to_bytes(size) for cell in block.ravel().tolist()])
    repeated = _repeated(np.frombuffer(keys, dtype=f"S{size}").reshape(len(by_square), -1))
    # NumPy gives them back without their last zero bytes.
    return [[low + int.from_bytes(key.ljust(size, b"\0")) for key in each] for each in repeated]


def _repeated(values: Grid) -> list[list[Any]]:
    """For each row, the smallest values that occur more than once. It sorts the rows in place."""
    values.sort()
    repeats = np.zeros(values.shape, dtype=bool)
    np.equal(values[:, 1:], values[:, :-1], out=repeats[:, 1:])
    repeats[:, 1:] &= ~repeats[:, :-1]  # name each value once
    places, parts = _first_true(repeats)
    repeated = values.ravel()[places].tolist()
    return [repeated[part] for part in parts]


def _step(grid: Grid, low: int, high: int) -> int | None:
    """The gap between the sorted cells, if it is always the same. The cells must be distinct.

    From low to high there are n² evenly spaced values. If each cell is one of them, all are used.
    """
    step, remainder = divmod(high - low, max(grid.size - 1, 1))
    if remainder or step <= 1:
        return None if remainder else step or None
    blocks = blocks_of(grid, dtype_for(low, high, step))
    return None if any(np.count_nonzero(b % step != low % step) for b in blocks) else step


def _first_true(flags: Flags) -> tuple[Grid, list[slice]]:
    """Where the flags are set in `flags.ravel()`, and the first few of those for each row."""
    flat, width = flags.ravel(), flags.shape[1]
    if width > BLOCK_CELLS:  # a square this large is alone, and may have millions of flags set
        blocks = row_blocks(width, 1)
        found = [rows.start + flat[rows].nonzero()[0][:MOST_LISTED] for rows in blocks]
        return np.concatenate(found)[:MOST_LISTED], [slice(None)]
    places = flat.nonzero()[0]
    starts = places.searchsorted(np.arange(0, flat.size + 1, width)).tolist()
    return places, [slice(a, min(b, a + MOST_LISTED)) for a, b in pairwise(starts)]
