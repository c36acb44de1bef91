"""Formulas for even orders. See `odd` for what a formula is."""

from collections.abc import Callable

import numpy as np

from queensquare.core.squares.construction.odd import mod, siamese, siamese_from_zero
from queensquare.core.squares.grid import Grid


def _where(condition: Grid, value: int, like: Grid) -> Grid:
    """`value` where the condition holds and 0 elsewhere, in the type of `like`."""
    values: Grid = condition.astype(like.dtype) * value
    return values


def inner(index: Grid) -> Grid:
    """1 where a row or column is one of the middle two of its 4×4 block, else 0."""
    ones: Grid = (index + 1) >> 1 & 1
    return ones


def diagonal(n: int, row: Grid, col: Grid) -> Grid:
    """Count forwards on the diagonals of each 4×4 block, and backwards elsewhere."""
    # Off the diagonals just one of row and column is inner, and |k - (n² + 1)| counts backwards.
    cells: Grid = (row * n + 1) + col
    cells -= inner(row) * (n * n + 1) ^ inner(col) * (n * n + 1)
    return np.abs(cells, out=cells)


def _fold(n: int, index: Grid) -> Grid:
    """0..n-1 with the second half reversed, so that places n/2 apart sum to n - 1."""
    return np.where(index < n // 2, index, 3 * n // 2 - 1 - index)


def _fours(n: int, index: Grid) -> Grid:
    """0..n-1 in fours: the two smallest that are left, then their complements.

    >>> _fours(8, np.arange(8)).tolist()
    [0, 1, 7, 6, 2, 3, 5, 4]
    """
    small = index // 4 * 2 + (index & 1)
    digits: Grid = np.where(index & 2 == 0, small, n - 1 - small)
    return digits


def _alternating(n: int, row: Grid, col: Grid, digit: Callable[[int, Grid], Grid]) -> Grid:
    """n·p + q + 1: p is the column's digit, complemented in odd rows, and q is its transpose."""
    cells: Grid = abs((row & 1) * (n * (n - 1)) - n * digit(n, col))
    cells += abs((col & 1) * (n - 1) - digit(n, row))
    cells += 1
    return cells


def most_perfect(n: int, row: Grid, col: Grid) -> Grid:
    return _alternating(n, row, col, _fold)


def franklin(n: int, row: Grid, col: Grid) -> Grid:
    return _alternating(n, row, col, _fours)


def lux_block(n: int, row: Grid, col: Grid) -> Grid:
    """A cell's number, 1 to 4, in its 2×2 block: L is 4 1/2 3, U is 1 4/2 3, X is 1 4/3 2."""
    centre = n // 2 - 1  # the top row of the centre block, and its left column
    top = row & 1 == 0
    left = np.where(top, 1 + _where(row <= centre, 3, row), 2 + _where(row > centre + 3, 1, row))
    cells: Grid = (5 - 2 * left) * (col & 1)  # each row of a block sums to 5
    cells += left
    # The centre L and the U below it change places. They differ in their top rows alone.
    in_rows, in_cols = (row == centre) | (row == centre + 2), col >> 1 == centre // 2
    if in_rows.any() and in_cols.any():
        np.subtract(5, cells, out=cells, where=in_rows & in_cols)
    return cells


def lux(n: int, row: Grid, col: Grid) -> Grid:
    """Each cell m of the Siamese square of order n/2 becomes a block of 4m - 3..4m."""
    cells = siamese_from_zero(n // 2, row // 2, col // 2, step=4)
    cells += lux_block(n, row, col)
    return cells


def strachey_exchanges(n: int, row: Grid, col: Grid) -> Grid:
    """Whether a cell changes places with the one half the square above or below it."""
    k = n // 4
    shifted = (mod(row, n // 2) == k) & ((col == 0) | (col == k))
    exchanges: Grid = ((col < k) | (col > n - k)) ^ shifted
    return exchanges


def strachey(n: int, row: Grid, col: Grid) -> Grid:
    """Four Siamese quadrants, raised by 0, 2 / 3, 1 quarters of n², with some cells exchanged."""
    half, quarter = n // 2, n * n // 4
    lower = (row >= half) ^ strachey_exchanges(n, row, col)
    right = _where(col >= half, quarter, col)
    cells = siamese(half, row, col)  # which repeats with that period
    cells += 2 * right
    cells += lower.astype(cells.dtype) * (3 * quarter - 4 * right)
    return cells
