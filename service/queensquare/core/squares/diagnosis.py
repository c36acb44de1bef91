"""Where a square is wrong, and the smallest change that mends it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from typing import Literal

from queensquare.core.squares.census import MOST_LISTED
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.rational import Number

LineKind = Literal["row", "column", "diagonal", "anti_diagonal"]


@dataclass(frozen=True)
class Violation:
    line: LineKind
    index: int | None
    sum: Number
    expected: Number


@dataclass(frozen=True)
class Change:
    row: int
    col: int
    old: Number
    new: Number


# A class makes the same few mistakes again and again. Sharing these results saves a third of the
# time for a batch of wrong squares, most of it in the garbage collector.
_violation, _change = lru_cache(maxsize=4096)(Violation), lru_cache(maxsize=4096)(Change)


def violations(totals: list[int], expected: int) -> list[Violation]:
    """The first lines whose sum is not the expected one, from the sums that `line_totals` lists."""
    wrong = [
        (kind, index, total, expected)
        for (kind, index), total in zip(_lines(len(totals) // 2 - 1), totals, strict=True)
        if total != expected
    ]
    return list(starmap(_violation, wrong[:MOST_LISTED]))


@lru_cache(maxsize=8)
def _lines(n: int) -> list[tuple[LineKind, int | None]]:
    straight: tuple[LineKind, ...] = ("row", "column")
    indexed = [(kind, index) for kind in straight for index in range(n)]
    return [*indexed, ("diagonal", None), ("anti_diagonal", None)]


def find_fix(cells: Grid, square: int, totals: list[int]) -> list[Change] | None:
    """One changed cell, or else two exchanged cells, that would make a square of a stack magic."""
    n = len(cells)
    rows, columns, down, up = totals[:n], totals[n:-2], totals[-2], totals[-1]
    for constant in rows[:2]:  # a single change leaves one of any two rows alone
        if rows.count(constant) == n - 1 == columns.count(constant):
            excess = sum(rows) - n * constant
            r, c = rows.index(constant + excess), columns.index(constant + excess)
            if down - excess * (r == c) == constant == up - excess * (r + c == n - 1):
                old = cells.item(r, c, square)
                return [_change(r, c, old, old - excess)]

    # An exchange keeps the total of all the cells, so only one constant is possible. It moves the
    # excess from a long row and column to a short row and column.
    constant, remainder = divmod(sum(rows), n)
    off = n - rows.count(constant), n - columns.count(constant)
    if remainder or off not in ((2, 2), (2, 0), (0, 2)):
        return None
    excess = max(rows if off[0] else columns) - constant
    for r, y in _short_and_long(rows, constant, excess):
        for c, x in _short_and_long(columns, constant, excess):
            if (
                down + excess * ((r == c) - (y == x)) == constant
                and up + excess * ((r + c == n - 1) - (y + x == n - 1)) == constant
                and cells.item(y, x, square) - (small := cells.item(r, c, square)) == excess
            ):
                changes = [
                    _change(r, c, small, small + excess),
                    _change(y, x, small + excess, small),
                ]
                return changes if (r, c) < (y, x) else changes[::-1]
    return None


def _short_and_long(totals: list[int], constant: int, excess: int) -> Iterable[tuple[int, int]]:
    """The rows, or the columns, in which two exchanged cells may lie."""
    if constant + excess in totals:
        return [(totals.index(constant - excess), totals.index(constant + excess))]
    # If no line is off, the cells share one, which may be any.
    return enumerate(range(len(totals))) if totals.count(constant) == len(totals) else ()
