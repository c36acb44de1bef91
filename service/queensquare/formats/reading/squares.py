"""The last step: rows that make a square, as one array over one denominator."""

from dataclasses import dataclass, field
from math import gcd

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import dtype_for
from queensquare.core.squares.rational import Scale, ScaledGrid
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.rows import (
    EMPTY,
    FLAW,
    FRACTION,
    WORD,
    Row,
    common_denominator,
    rescaled,
)


@dataclass(frozen=True, slots=True, eq=False)
class Square:
    """n rows of n numbers or blanks."""

    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    is_folded: bool = False  # from one line or one column

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def line(self) -> int:
        return self.rows[0].line


def is_clean(row: Row) -> bool:
    return WORD not in row.kinds and FLAW not in row.kinds and EMPTY not in row.kinds


def is_square(rows: list[Row]) -> bool:
    return bool(rows) and all(len(row) == len(rows) and is_clean(row) for row in rows)


def scaled(square: Square, job: Job) -> ScaledGrid:
    """Over the least denominator, in the narrowest type."""
    least = (_least_denominator(row) for row in square.rows)
    common = common_denominator(least, job.settings.max_cell_digits)
    low = high = 0
    for row in square.rows:
        if row.values.dtype != np.int32 or common > 1:
            checkpoint()
            low = min(low, int(row.values.min()) * common // row.denominator)
            high = max(high, int(row.values.max()) * common // row.denominator)
    kind, n = dtype_for(low, high), len(square)
    job.check_cells(n * n, big=n * n * (kind is object))
    grid = np.empty((n, n), kind)
    for r, row in enumerate(square.rows):
        checkpoint()
        grid[r] = rescaled(row.values, common, row.denominator)
    return ScaledGrid(grid, Scale(common, any(FRACTION in row.kinds for row in square.rows)))


def _least_denominator(row: Row) -> int:
    if row.denominator == 1:
        return 1
    return row.denominator // gcd(row.denominator, *row.values.tolist())
