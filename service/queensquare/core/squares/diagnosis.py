"""Where a square is wrong, and the smallest change that mends it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

import numpy as np

from queensquare.core.squares.grid import Grid, row_blocks
from queensquare.core.squares.properties import Sums

LISTED = 100  # violations, duplicates and missing values each stop here


@dataclass(frozen=True)
class Violation:
    line: Literal["row", "column", "diagonal", "anti_diagonal"]
    index: int | None
    sum: int
    expected: int


@dataclass(frozen=True)
class Change:
    row: int
    col: int
    old: int
    new: int


@dataclass(frozen=True)
class Census:
    duplicates: list[int]
    missing: list[int] | None  # None unless every cell lies in 1..n²

    @property
    def normal(self) -> bool:
        return self.missing == []


def take_census(grid: Grid) -> Census:
    """The smallest values that repeat, and the smallest of 1..n² that are absent."""
    values = np.sort(grid, axis=None)
    repeats = values[1:] == values[:-1]
    repeats[1:] &= ~repeats[:-1]  # name each value once
    duplicates = [int(values[i]) for i in _first_true(repeats)]
    if values[0] < 1 or values[-1] > values.size:
        return Census(duplicates, None)
    if not duplicates:
        return Census([], [])
    absent = np.ones(values.size + 1, dtype=bool)
    absent[0] = absent[values] = False
    return Census(duplicates, _first_true(absent))


def _first_true(flags: Grid) -> list[int]:
    found = (part.start + np.flatnonzero(flags[part]) for part in row_blocks(len(flags), 1))
    return [int(index) for index in islice(chain.from_iterable(found), LISTED)]


def commonest_sum(sums: Sums) -> int:
    """Among the rows and columns; the smallest, in a tie."""
    counts = Counter(sums.rows + sums.columns)
    return min(counts, key=lambda total: (-counts[total], total))


def violations(sums: Sums, expected: int) -> list[Violation]:
    lines = [
        *(Violation("row", i, total, expected) for i, total in _off(sums.rows, expected)),
        *(Violation("column", i, total, expected) for i, total in _off(sums.columns, expected)),
        Violation("diagonal", None, sums.diagonal, expected),
        Violation("anti_diagonal", None, sums.anti_diagonal, expected),
    ]
    return [line for line in lines if line.sum != expected]


def _off(totals: list[int], expected: int) -> list[tuple[int, int]]:
    return [(index, total) for index, total in enumerate(totals) if total != expected]


def find_fix(grid: Grid, sums: Sums) -> list[Change] | None:
    """For a square that is not magic: one changed cell, else two exchanged, that make it so."""
    n = len(grid)
    for constant, changes in chain(_retypings(grid, sums), _exchanges(grid, sums)):
        diagonal = sum(c.new - c.old for c in changes if c.row == c.col)
        anti_diagonal = sum(c.new - c.old for c in changes if c.row + c.col == n - 1)
        if sums.diagonal + diagonal == sums.anti_diagonal + anti_diagonal == constant:
            return changes
    return None


def _retypings(grid: Grid, sums: Sums) -> Iterator[tuple[int, list[Change]]]:
    """Single changes that mend the rows and columns, each with the constant that results."""
    for constant in sums.rows[:2]:  # one of any two rows is untouched
        rows, columns = _off(sums.rows, constant), _off(sums.columns, constant)
        if len(rows) == len(columns) == 1:
            (row, total), (col, _) = rows[0], columns[0]
            old = int(grid[row, col])
            yield constant, [Change(row, col, old, old + constant - total)]


def _exchanges(grid: Grid, sums: Sums) -> Iterator[tuple[int, list[Change]]]:
    """The same for exchanges, which keep the grand total and so fix the constant."""
    n = len(grid)
    constant, remainder = divmod(sum(sums.rows), n)
    rows, columns = (
        sorted((total - constant, index) for index, total in _off(totals, constant))
        for totals in (sums.rows, sums.columns)
    )
    if remainder or {len(rows), len(columns)} not in ({2}, {0, 2}):
        return
    excess = (rows or columns)[1][0]
    if rows and columns and columns[1][0] != excess:
        return
    # The cell that is too small lies in the short row and column. Where no row is off, the two
    # cells share a row, which may be any; and likewise for columns.
    anywhere = [(index, index) for index in range(n)]
    for low_row, high_row in [(rows[0][1], rows[1][1])] if rows else anywhere:
        for low_col, high_col in [(columns[0][1], columns[1][1])] if columns else anywhere:
            low, high = int(grid[low_row, low_col]), int(grid[high_row, high_col])
            if high - low == excess:
                pair = Change(low_row, low_col, low, high), Change(high_row, high_col, high, low)
                yield constant, sorted(pair, key=lambda change: (change.row, change.col))
