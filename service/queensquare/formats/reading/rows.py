"""Lines of text as rows of numbers, and rows as a square."""

import re
import struct
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from queensquare.core.errors import NotASquare, OverLimit
from queensquare.core.squares.grid import Grid, dtype_for, narrowed
from queensquare.formats.reading.numbers import Flaw, Notation, TooLong, whole_number
from queensquare.settings import Limit, Settings

MARGIN = 16  # how many rows or columns may stand around the largest square
BLANK_MARKS = ("", "_", "?", ".")

_INTEGERS = msgspec.json.Decoder(tuple[int, ...])
_DRESSED = re.compile(rb'(?: *+(?:"[+-]?\d++"|[+-]?\d++(?:\.0{1,2}+)?+) *+(?:,|\Z))++')
_DRESSING = re.compile(rb'["+]|\.0+')


@dataclass(frozen=True)
class Job:
    settings: Settings
    order_limit: Limit
    blanks: bool

    @property
    def largest(self) -> int:
        return self.order_limit

    def check_order(self, order: int, big: bool = False) -> None:
        self.order_limit.check(order, "The order of the square")
        if big:
            self.settings.max_big_body_order.check(order, "With cells past 64 bits, the order")

    def check_line(self, length: int) -> None:
        """Before a line is split into cells, which take many times its size."""
        if length > (self.largest + MARGIN) * (self.settings.max_cell_digits + 64):
            raise self.order_limit.refusal("A line is too long. The order")

    def too_long(self, **place: int) -> OverLimit:
        return self.settings.max_cell_digits.refusal("The digits in a cell", **place)


@dataclass(frozen=True)
class Row:
    values: Grid  # 0 where there is a flaw
    flaws: dict[int, Flaw] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.values)

    def cut(self, start: int, stop: int | None = None) -> "Row":
        kept = range(len(self))[start:stop]
        flaws = {col - start: flaw for col, flaw in self.flaws.items() if col in kept}
        return Row(self.values[start:stop], flaws)

    def without(self, cols: list[int]) -> "Row":
        """`cols` must be sorted."""
        dropped = set(cols)
        flaws = {c - bisect(cols, c): flaw for c, flaw in self.flaws.items() if c not in dropped}
        return Row(np.delete(self.values, cols[: bisect(cols, len(self) - 1)]), flaws)

    def numbers(self) -> list[int]:
        return [value for col, value in enumerate(self.values.tolist()) if col not in self.flaws]


@dataclass(frozen=True)
class Frame:
    grid: Grid
    notes: list[str]
    blanks: list[tuple[int, int]] = field(default_factory=list)


def quick_row(cells: bytes, job: Job) -> Row | None:
    """Integers joined by commas, at the speed of a JSON parser; None for anything else."""
    try:
        values = _INTEGERS.decode(b"[%b]" % cells)
    except msgspec.DecodeError:
        if not _DRESSED.fullmatch(cells):  # as in "8", +8 and 8.0
            return None
        try:
            values = _INTEGERS.decode(b"[%b]" % _DRESSING.sub(b"", cells))
        except msgspec.DecodeError:
            return None
    row = Row(_array(values))
    if row.values.dtype == np.int32 and job.settings.max_cell_digits >= 10:
        return row
    return row if max(map(abs, values), default=0) < 10**job.settings.max_cell_digits else None


def careful_row(cells: Iterable[str], notation: Notation, job: Job, index: int) -> Row:
    values, flaws = [], {}
    for col, text in enumerate(cells):
        try:
            value = whole_number(text, notation, job.settings.max_cell_digits)
        except TooLong:
            raise job.too_long(row=index, col=col) from None
        if isinstance(value, Flaw):
            flaws[col], value = value, 0
        values.append(value)
    return Row(_array(values), flaws)


def _array(values: Sequence[int]) -> Grid:
    try:  # several times faster than np.array
        return np.frombuffer(struct.Struct(f"{len(values)}i").pack(*values), dtype=np.int32)
    except struct.error:
        return np.array(values, dtype=dtype_for(*values))


def collected(rows: Iterable[Row], job: Job) -> list[Row]:
    """Stop reading as soon as the rows outgrow any square allowed."""
    kept: list[Row] = []
    big_cells = flaws = 0
    for row in rows:
        kept.append(row)
        job.check_order(max(len(kept), len(row)) - MARGIN)
        if row.values.dtype == object:
            big_cells += len(row)
            job.check_order(int(big_cells**0.5) - MARGIN, big=True)
        if (flaws := flaws + len(row.flaws)) > 4 * MARGIN * (job.largest + MARGIN):
            refuse_flaws(kept, job)
    return kept


def is_blank(flaw: Flaw, job: Job) -> bool:
    return job.blanks and flaw.text in BLANK_MARKS


def refuse_flaws(rows: Sequence[Row], job: Job) -> None:
    flaws = [(r, c, flaw) for r, row in enumerate(rows) for c, flaw in row.flaws.items()]
    if flaws := [each for each in flaws if not is_blank(each[2], job)]:
        # An empty cell is named last, as it may be only the corner of a header.
        r, c, flaw = min(flaws, key=lambda each: not each[2].text)
        hint = " A blank is null in JSON, and an empty field, _, ? or . in text." * job.blanks
        raise NotASquare(f"Row {r}, column {c}: {flaw}.{hint}", row=r, col=c)


def framed(rows: Sequence[Row], notes: list[str], job: Job) -> Frame:
    """The rows as a square, or a refusal that says why they are none."""
    refuse_flaws(rows, job)
    n, lengths = len(rows), Counter(map(len, rows))
    width = max(lengths, key=lambda length: (lengths[length], length == n), default=0)
    for r, row in enumerate(rows):
        if len(row) != width:
            raise NotASquare(f"Row {r} has {counted(len(row), 'cell')}, {width} expected.", row=r)
    if not width:
        raise NotASquare("The square has no cells.")
    if width != n:
        hint = "Send one square at a time" if n % width == 0 else "A square has as many of each"
        hint = "Empty fields and rows count, as blanks" if job.blanks else hint
        raise NotASquare(f"The grid has {counted(n, 'row')} of {counted(width, 'cell')}. {hint}.")
    arrays = [narrowed(row.values) if row.values.dtype == object else row.values for row in rows]
    job.check_order(n, big=any(array.dtype == object for array in arrays))
    blanks = [(r, c) for r, row in enumerate(rows) for c in row.flaws]
    return Frame(np.stack(arrays), notes, blanks)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
