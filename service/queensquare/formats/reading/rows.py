"""A row of numbers, blanks and other marks: what every form of input is cut into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, lcm

import numpy as np

from queensquare.core.squares.grid import Grid, dtype_for
from queensquare.formats.reading.job import Job
from queensquare.settings import Limit

# The kinds of cell, a letter each, so that a row's shape is a string that can be searched.
NUMBER = "n"
FRACTION = "q"  # a number written as one
BLANK = "b"  # only where blanks are allowed
EMPTY = "e"  # an empty field, where they are not
FLAW = "f"  # meant as a cell but no number, so never skipped as a label
WORD = "w"
MARKS = BLANK + FLAW + WORD  # the kinds whose text is kept


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    kinds: str
    values: Grid  # the numerators, with 0 where there is no number
    denominator: int = 1
    marks: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.kinds)

    def cut(self, start: int, stop: int | None = None) -> "Row":
        kinds, marks = self.kinds[start:stop], self.marks
        if marks:
            first = sum(self.kinds.count(kind, 0, start) for kind in MARKS)
            marks = marks[first : first + sum(map(kinds.count, MARKS))]
        return Row(self.line, kinds, self.values[start:stop], self.denominator, marks)

    def only(self, cols: Sequence[int]) -> "Row":
        marked = (col for col, kind in enumerate(self.kinds) if kind in MARKS)
        texts = dict(zip(marked, self.marks, strict=True)) if self.marks else {}
        cols = [col for col in cols if col < len(self)]
        kinds = "".join(self.kinds[col] for col in cols)
        marks = tuple(texts[col] for col in cols if col in texts)
        return Row(self.line, kinds, self.values[cols], self.denominator, marks)

    def trimmed(self) -> "Row":
        """Without the empty fields at its end."""
        return self.cut(0, len(self.kinds.rstrip(EMPTY))) if self.kinds.endswith(EMPTY) else self

    def without_empty_fields(self) -> "Row":
        return self.only([col for col, kind in enumerate(self.kinds) if kind != EMPTY])

    @property
    def has_numbers(self) -> bool:
        return NUMBER in self.kinds or FRACTION in self.kinds

    def numbers(self) -> list[int | Fraction]:
        values = self.values.tolist()
        if self.marks or EMPTY in self.kinds:
            pairs = zip(values, self.kinds, strict=True)
            values = [value for value, kind in pairs if kind in (NUMBER, FRACTION)]
        if self.denominator == 1:
            return list(values)
        return [Fraction(value, self.denominator) for value in values]

    def __str__(self) -> str:
        """Its beginning, for a message."""
        if len(self.marks) == len(self):
            return " ".join(self.marks[:40]).strip()
        head = self.cut(0, 40)
        marks, numbers = iter(head.marks), iter(head.numbers())
        kinds = head.kinds.replace(EMPTY, "")
        return " ".join(str(next(marks if kind in MARKS else numbers)) for kind in kinds).strip()


NO_ROW = Row(0, "", np.zeros(0, np.int32))  # an empty line


def joined(rows: Iterable[Row], job: Job) -> Row:
    """One row from several."""
    parts = list(rows)
    common = common_denominator((part.denominator for part in parts), job.settings.max_cell_digits)
    kinds, arrays = "".join(part.kinds for part in parts), []
    for part in parts:
        arrays.append(rescaled(part.values, common, part.denominator))
        if arrays[-1].dtype == object:
            job.check_growth(1, len(kinds), big=len(kinds))
    marks = tuple(mark for part in parts for mark in part.marks)
    return Row(parts[0].line, kinds, np.concatenate(arrays), common, marks)


def column(rows: list[Row], col: int, job: Job) -> Row:
    return joined((row.cut(col, col + 1) for row in rows), job)


def folded(row: Row) -> list[Row]:
    """n² cells as n rows."""
    n = isqrt(len(row))
    return [row.cut(n * r, n * r + n) for r in range(n)]


def common_denominator(denominators: Iterable[int], max_digits: Limit) -> int:
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        max_digits.check_digits(common, "the cells' common denominator")
    return common


def as_array(values: Sequence[int]) -> Grid:
    return np.array(values, dtype=dtype_for(min(values, default=0), max(values, default=0)))


def rescaled(values: Grid, times: int, over: int = 1) -> Grid:
    """`values * times // over`, which must be exact, in a type that holds it."""
    if times == over or not len(values):
        return values
    low, high = int(values.min()) * times, int(values.max()) * times
    if values.dtype != object and dtype_for(low, high, times, over) is not object:
        scaled = values.astype(np.int64) * times // over
        return scaled.astype(dtype_for(low // over, high // over))
    cells = values.tolist()
    results = {cell: cell * times // over for cell in set(cells)}  # equal cells share one object
    return as_array([results[cell] for cell in cells])
