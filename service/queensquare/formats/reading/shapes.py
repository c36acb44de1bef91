"""Cells, and the shapes that they may make."""

from collections.abc import Sequence
from math import isqrt

Cells = Sequence[str]

LEAST_ORDER = 3  # of a square among other things: any number alone is a square of order 1


def is_square(table: list[Cells]) -> bool:
    return set(map(len, table)) == {len(table)}


def is_square_count(cells: int) -> bool:
    """Whether so many cells fill a square of order 3 or more."""
    return cells >= LEAST_ORDER**2 and isqrt(cells) ** 2 == cells


def folded(cells: Cells, least: int = LEAST_ORDER) -> list[Cells]:
    """n² cells as n rows, and any other number of them as no rows."""
    n = isqrt(len(cells))
    if n < least or n * n != len(cells):
        return []
    return [cells[start : start + n] for start in range(0, n * n, n)]
