"""The last step: rows that make a square, as one array over one denominator; or why they don't."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, islice
from math import gcd

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Refusal, quoted
from queensquare.core.squares.grid import dtype_for
from queensquare.core.squares.rational import Scale, ScaledGrid
from queensquare.formats.reading.job import Job, counted
from queensquare.formats.reading.numbers import Notation, read_ratio
from queensquare.formats.reading.rows import (
    EMPTY,
    FLAW,
    FRACTION,
    WORD,
    Row,
    common_denominator,
    rescaled,
)

_BLANK_HINT = " A blank is null, an empty field, a letter or a mark such as _."
_MOST_SHAPES = 4  # that a message lists


@dataclass(frozen=True, slots=True)
class Square:
    """n rows of n numbers or blanks."""

    rows: list[Row]
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def line(self) -> int:
        return self.rows[0].line


def is_clean(row: Row) -> bool:
    return WORD not in row.kinds and FLAW not in row.kinds and EMPTY not in row.kinds


def is_square(rows: list[Row]) -> bool:
    return bool(rows) and all(len(row) == len(rows) and is_clean(row) for row in rows)


def is_single_cell(squares: list[Square]) -> bool:
    return len(squares) == len(squares[0]) == 1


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


def after(count: int, refusal: Refusal) -> Refusal:
    """The refusal, with its `index` moved past the squares that were read before."""
    refusal.facts["index"] = count + int(str(refusal.facts.get("index", 0)))
    return refusal


def why_not_square(rows: list[Row], job: Job, lines: bool = True) -> NotASquare:
    """The first cell that is no number, or else the shape that was found."""
    # An empty cell is named last, as it may be only the corner of a header.
    for flaw in (re.compile(f"[{WORD}{FLAW}]"), re.compile(EMPTY)):
        for r, row in enumerate(rows):
            if found := flaw.search(row.kinds):
                return _why_no_number(row, r, found.start(), job, lines)

    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: (lengths[length], length == len(rows)), default=0)
    if not any(lengths):
        return NotASquare("The square has no cells.")
    if len(lengths) > 1:
        r = next(r for r, row in enumerate(rows) if len(row) != width)
        odd = f"Row {r} has {counted(len(rows[r]), 'cell')}, {width} expected."
        return NotASquare(f"{odd} Found {_shapes(rows, lines)}.", row=r)
    if len(rows) == 1:
        hint = " curl -d strips line ends: use --data-binary." * (lines and rows[0].line == 1)
        where = f" on one line (line {rows[0].line})" * lines
        what = "too few beside the other lines" if width in (1, 4) else "not a square number"
        return NotASquare(f"Found {counted(width, 'cell')}{where}, {what}.{hint}")
    where = f" on lines {rows[0].line} to {rows[-1].line}" * (rows[0].line < rows[-1].line)
    hint = (
        "Empty fields and rows count, as blanks" if job.blanks else "A square has as many of each"
    )
    return NotASquare(f"Found {len(rows)} rows of {counted(width, 'cell')}{where}. {hint}.")


def _why_no_number(row: Row, r: int, c: int, job: Job, lines: bool) -> NotASquare:
    what = "the cell is empty"
    for text in row.cut(c, c + 1).marks:
        why = read_ratio(text, Notation(lambda: "", displayed=True), job.settings.max_cell_digits)
        what = f"{quoted(text)} {why if isinstance(why, str) else 'is not a number'}"
    where = f" See line {row.line}." * (lines and row.line != r + 1)
    return NotASquare(
        f"Row {r}, column {c}: {what}.{where}{_BLANK_HINT * job.blanks}", row=r, col=c
    )


def _shapes(rows: list[Row], lines: bool) -> str:
    shapes: list[str] = []
    for length, group in islice(groupby(rows, len), _MOST_SHAPES + 1):
        first, *others = group
        where = f" {'from' if others else 'on'} line {first.line}" * (lines and bool(shapes))
        shapes.append(f"{f'{len(others) + 1} rows' if others else 'a row'} of {length}{where}")
    return ", then ".join(shapes[:_MOST_SHAPES] + ["more"] * (len(shapes) > _MOST_SHAPES))
