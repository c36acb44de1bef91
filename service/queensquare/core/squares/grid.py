"""Arrays of integers that never overflow: machine words if the cells fit, else Python's ints."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare

Grid = NDArray[Any]

# Work on a large square goes a block of rows at a time, small enough to stay in the CPU's cache.
BLOCK_CELLS = 1 << 16
# NumPy holds the GIL while it works on Python's ints. This many take about a millisecond.
_BIG_BLOCK_CELLS = 1 << 13
# For up to this many cells, plain Python is quicker than a call to NumPy.
_FEW_CELLS = 64


def dtype_for(*bounds: int) -> type[Any]:
    """The narrowest type that holds all of `bounds`.

    >>> dtype_for(-5, 2**31).__name__, dtype_for(2**63).__name__
    ('int64', 'object')
    """
    low, high = min(bounds), max(bounds)
    if low >= -(2**31) and high < 2**31:
        return np.int32
    if low >= -(2**63) and high < 2**63:
        return np.int64
    return object


def narrowed(cells: Grid) -> Grid:
    """The same whole numbers in the narrowest type that holds them."""
    return cells.astype(dtype_for(*bounds_of(cells)), copy=False)


def as_grid(cells: object) -> Grid:
    """Check that `cells` is a square of integers, and give it in the narrowest type."""
    grid = as_array(cells)
    if not holds_integers(grid):
        if not all(type(cell) is int or isinstance(cell, np.integer) for cell in grid.flat):
            raise NotASquare("Every cell must be an integer.")
        grid = mapped(np.frompyfunc(int, 1, 1), grid)
    return narrowed(grid)


def as_array(cells: Any) -> Grid:
    """Check that `cells` is a square, whatever is in it."""
    if type(cells) is np.ndarray:
        grid = cells
    elif np.ma.is_masked(cells):
        raise NotASquare("A square has a number in every cell, but some of these are masked.")
    elif hasattr(cells, "__array__"):
        grid = np.asarray(cells, dtype=None if isinstance(cells, np.ndarray) else object)
    elif _other_than_rows(cells):
        raise not_rows(cells)
    elif all(len(row) == len(cells) for row in cells):
        # `np.array` would follow nested lists to any depth.
        grid = np.fromiter(chain.from_iterable(cells), object).reshape(len(cells), len(cells))
    else:
        grid = np.empty(0)
    if grid.ndim != 2 or grid.shape[0] != grid.shape[1] or not grid.size:
        raise NotASquare("A square has as many cells in each row as it has rows.")
    if grid.dtype.kind not in "iuO":
        raise NotASquare(f"Cells must be exact numbers, not {grid.dtype.name}.")
    return grid


def not_rows(cells: Any) -> NotASquare:
    """The refusal of something that is not a list of rows."""
    return NotASquare(
        f"A square is a list of rows, not {_other_than_rows(cells)}. For a file or a text, "
        "queensquare.read gives entries, each with a square or else a problem."
    )


def _other_than_rows(cells: Any) -> str | None:
    """The name of its type, unless it is a list of rows."""
    if not _is_sequence(cells):
        return "None" if cells is None else type(cells).__name__
    return next((f"a list of {type(row).__name__}" for row in cells if not _is_sequence(row)), None)


def _is_sequence(value: object) -> bool:
    if hasattr(value, "ndim"):  # an array of any library
        return bool(value.ndim == 1)
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def holds_integers(grid: Grid) -> bool:
    """Whether its cells are machine words, or all Python's own ints."""
    return grid.dtype != object or all(
        set(map(type, block.flat)) == {int} for block in blocks_of(grid)
    )


def row_blocks(height: int, width: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut `height` rows into runs of about `cells` cells."""
    rows = max(1, cells // width)
    return (slice(top, min(top + rows, height)) for top in range(0, height, rows))


def blocks_of(grid: Grid, kind: type[Any] | None = None) -> Iterator[Grid]:
    """The grid a few rows at a time, cast to `kind` if given, with a checkpoint between blocks."""
    size = _BIG_BLOCK_CELLS if kind is object or grid.dtype == object else BLOCK_CELLS
    if grid.size <= size:  # most grids are one block, and cutting would cost more than their work
        yield grid if kind is None else grid.astype(kind, copy=False)
        return
    for rows in row_blocks(len(grid), grid.size // len(grid), size):
        if rows.start:
            checkpoint()
        yield grid[rows] if kind is None else grid[rows].astype(kind, copy=False)


def rows_of(grid: Grid) -> Iterator[list[int]]:
    """The grid's rows as Python's ints, each made when it is asked for."""
    for r, row in enumerate(grid, 1):
        yield row.tolist()
        if r % 16 == 0:
            checkpoint()


def mapped(function: Callable[[Grid], Any], grid: Grid) -> Grid:
    """`function(grid)`, worked out a block at a time. The function must treat each cell alone."""
    return np.concatenate([function(block) for block in blocks_of(grid)])


def bounds_of(grid: Grid) -> tuple[int, int]:
    """The smallest and the largest cell."""
    if grid.size <= _FEW_CELLS:
        cells = grid.ravel().tolist()
        return min(cells), max(cells)
    lows, highs = zip(*((block.min(), block.max()) for block in blocks_of(grid)), strict=True)
    return int(min(lows)), int(max(highs))


def normal_constant(order: int) -> int:
    """The magic constant of a square of 1..order².

    >>> normal_constant(4)
    34
    """
    return order * (order * order + 1) // 2


def oriented(grid: Grid, symmetry: int) -> Grid:
    """One of the eight rotations and reflections, numbered from 0 to 7."""
    turned = np.rot90(grid, symmetry % 4)
    return turned.T if symmetry >= 4 else turned


def sum_type(grid: Grid) -> type[Any]:
    """A type that holds the sum of any line, or of any four cells."""
    if grid.dtype == np.int32:
        return np.int64
    if grid.dtype == object:
        return object
    terms = max(len(grid), 4)
    return dtype_for(2**62, *(terms * bound for bound in bounds_of(grid)))
