"""One square inside a header, an index or totals. Numbers are skipped only when the grid is not
square with them, and every margin is explained."""

from fractions import Fraction
from itertools import pairwise, product

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.rows import FLAW, Row
from queensquare.formats.reading.squares import Square, is_square

Numbers = list[int | Fraction]

_CONSTANT = "on every row"
_CLOCK = 10**9  # seconds since 1970 passed this in 2001


def within_margins(
    rows: list[Row], job: Job, last_is_apart: bool = False
) -> list[tuple[Square, slice]]:
    """Every square that these rows can be taken for, and which of them hold its cells.

    `last_is_apart` says that a gap or a rule stands before the last row or column only.
    """
    if is_square(rows) and not (last_is_apart and _ends_in_totals(rows)):
        inner = _trimmed(rows, 1, 0, 1, 0, job) if job.blanks else None
        if inner and _has_labels(rows, inner, job):
            return [(inner, slice(1, None))]
        return [(Square(rows, _second_thoughts(rows)), slice(None))]
    ends = (0,) if job.blanks else (0, 1)  # totals cannot be checked against blanks
    found = [
        (square, slice(top, len(rows) - bottom))
        for top, bottom, left, right in product((0, 1), ends, (0, 1), ends)
        if (top or bottom or left or right)
        and (square := _trimmed(rows, top, bottom, left, right, job))
    ]
    # A column can be constant by chance, so any other explanation is better.
    return [each for each in found if _CONSTANT not in " ".join(each[0].notes)] or found


def _trimmed(
    rows: list[Row], top: int, bottom: int, left: int, right: int, job: Job
) -> Square | None:
    n = len(rows) - top - bottom
    if n < 1 or len(rows[top]) != left + n + right:
        return None
    body = rows[top : top + n]
    if any(len(row) != left + n + right for row in body):
        return None
    if not is_square(core := [row.cut(left, left + n) for row in body]):
        return None
    skipped = []  # what each margin is, or "" if nothing explains it
    if top:
        skipped.append(_header(rows[0], n))
    if left:
        skipped.append(_index(_column(body, 0), core))
    if right:
        last = _numbers(_column(body, left + n))
        are_totals = _are_totals(last, _row_sums(core))
        skipped.append("the column of totals" if are_totals else _same_on_every_row(last, n))
    if bottom:
        are_totals = _are_totals(rows[-1].numbers(), _column_sums(core))
        skipped.append("the row of totals" if are_totals else "")
    return Square(core, [f"Skipped {what}." for what in skipped]) if all(skipped) else None


def _header(row: Row, n: int) -> str:
    corner, names = row.cut(0, max(0, len(row) - n)), row.cut(max(0, len(row) - n))
    if corner.has_numbers or len(corner) > 1 or FLAW in corner.kinds:
        return ""
    if counts(names.numbers(), n):
        return "the header of column numbers"
    return "the header of letters" if _are_letters(names.marks, n) else ""


def _index(column: list[Row], core: list[Row]) -> str:
    n, numbers, marks = len(core), _numbers(column), _marks(column)
    if counts(numbers, n):
        return "the column of row numbers"
    if _are_letters(marks, n):
        return "the column of letters"
    if marks in (("-",) * n, ("*",) * n):  # bullets, unless they also mark blanks
        return "" if marks[0] in _marks(core) else f"the {marks[0]} {_CONSTANT}"
    if len(numbers) == n > 2 and _are_times(numbers, core):
        return "the column of timestamps"
    return _same_on_every_row(numbers, n)


def _are_times(numbers: Numbers, core: list[Row]) -> bool:
    """Seconds that rise and are quite unlike the cells: since 1970, or with decimals."""
    cells = core[0].numbers()
    is_clock = (
        numbers[0].numerator > _CLOCK > 100 * max((abs(c.numerator) for c in cells), default=0)
    )
    is_timer = all(each.denominator > 1 for each in numbers[1:]) and all(
        cell.denominator == 1 for row in core[:16] for cell in row.numbers()
    )
    return (is_clock or is_timer) and all(a <= b for a, b in pairwise(numbers))


def _same_on_every_row(numbers: Numbers, n: int) -> str:
    return f"the {numbers[0]} {_CONSTANT}" if len(numbers) == n > 2 > len(set(numbers)) else ""


def _has_labels(rows: list[Row], inner: Square, job: Job) -> bool:
    """Letters along the top and the side, unless the grid would have no blank without them."""
    top, side = rows[0].cut(1), _column(rows[1:], 0)
    if top.has_numbers and _numbers(side):
        return False
    if not counts(_numbers(side), len(inner)) and not _are_letters(_marks(side), len(inner)):
        return False
    zeros = job.zero != "number" and any(0 in row.numbers() for row in inner.rows)
    return zeros or any(row.marks for row in inner.rows)


def _second_thoughts(rows: list[Row]) -> list[str]:
    """A grid that is square is never trimmed, but a note says if it looks as if it should be."""
    if (n := len(rows) - 1) < 2:
        return []
    top = rows[0]
    if _ends_in_totals(rows) and any(row.values.any() for row in rows[:-1]):  # zeros prove nothing
        margins = "totals"
    elif counts(top.cut(1).numbers(), n) and counts(_numbers(_column(rows[1:], 0)), n):
        if top.marks == ("",):
            raise NotASquare(
                "Row 0 and column 0 may be clues, or a header and an index. Leave labels out, "
                "or write the corner as _ if they are clues.",
                row=0,
                col=0,
            )
        margins = "numbered lines"
    elif top.marks and any(
        _header(names, n) and _marks(_column(rows, col)) == ("",) * (n + 1)
        for names, col in ((top.cut(1), 0), (top.cut(0, n), n))
    ):
        margins = "a header and an empty column"
    else:
        return []
    return [f"This looks like a square of order {n} with {margins}. It was read whole."]


def _ends_in_totals(rows: list[Row]) -> bool:
    """Whether the last row and column of a square grid hold the sums of the others."""
    n = len(rows) - 1
    if n > 2 and any(row.marks for row in rows):  # blanks hide the sums, but one is given for all
        given = _numbers(_column(rows[:n], n)) + rows[n].cut(0, n).numbers()
        return len(given) == 2 * n and len(set(given)) == 1
    *cells, last = rows[0].numbers() or [0]
    if n < 2 or sum(cells) != last:  # a glance that spares nearly every square the full sums
        return False
    inner = [row.cut(0, n) for row in rows[:n]]
    at_right = _are_totals(_numbers(_column(rows[:n], n)), _row_sums(inner))
    return at_right and _are_totals(rows[n].numbers(), _column_sums(inner))


def counts(numbers: Numbers, n: int) -> bool:
    """Whether they are n numbers in a row from 0 or 1."""
    return numbers[:1] in ([0], [1]) and numbers == [numbers[0] + k for k in range(n)]


def _are_letters(marks: tuple[str, ...], n: int) -> bool:
    """All different, as far as the alphabet goes."""
    are_letters = all(len(mark) == 1 and mark.isalpha() for mark in marks)
    return are_letters and len(marks) == n and len(set(marks)) >= min(n, 26)


def _column(rows: list[Row], col: int) -> list[Row]:
    return [row.cut(col, col + 1) for row in rows]


def _numbers(column: list[Row]) -> Numbers:
    return [number for cell in column for number in cell.numbers()]


def _marks(column: list[Row]) -> tuple[str, ...]:
    return tuple(mark for cell in column for mark in cell.marks)


def _row_sums(rows: list[Row]) -> Numbers:
    return [Fraction(sum(row.values.tolist()), row.denominator) for row in rows]


def _column_sums(rows: list[Row]) -> Numbers:
    sums: Numbers = [0] * len(rows)
    for row in rows:
        checkpoint()
        sums = [total + cell for total, cell in zip(sums, row.numbers(), strict=False)]
    return sums


def _are_totals(numbers: Numbers, sums: Numbers) -> bool:
    """Most must be right: a wrong square may come with the totals it should have. The totals of
    the diagonals may stand at either end."""
    extra = len(numbers) - len(sums)
    return extra <= (2 if len(sums) > 1 else 0) and any(
        2 * sum(a == b for a, b in zip(numbers[start:], sums, strict=False)) > len(sums)
        for start in range(extra + 1)
    )
