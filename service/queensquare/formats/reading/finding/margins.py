"""Numbers beside a square are skipped only if they follow from it: its order, an index, totals."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid
from queensquare.formats.reading.rows import FLAW, Row

Numbers = list[int | Fraction]

ORDER = "the line that gives the order"
ON_EVERY_ROW = "on every row"
ZEROS = f"the 0 {ON_EVERY_ROW}"
ALPHABET = 26  # after so many letters, labels may begin again
_CLOCK = 10**9  # seconds since 1970 passed this in 2001


@dataclass
class Sums:
    square: list[Row]

    @cached_property
    def rows(self) -> Numbers:
        return [Fraction(int(_summable(row).sum()), row.denominator) for row in self.square]

    @cached_property
    def columns(self) -> Numbers:
        sums: dict[int, Grid] = {}  # by denominator
        for row in self.square:
            sums[row.denominator] = _summable(row) + sums.get(row.denominator, 0)
        parts = ([Fraction(top, over) for top in each.tolist()] for over, each in sums.items())
        return [sum(column) for column in zip(*parts, strict=True)]


# Each of these four names a margin of `square`, or gives "" if nothing explains it.


def above(row: Row, square: list[Row]) -> str:
    n, numbers = len(square), row.numbers()
    if FLAW in row.kinds:
        return ""
    if numbers in ([n], [n, n]) and len(row.marks) < len(numbers):
        return ORDER
    if counts(numbers, n) and len(row) <= n + 1:
        return "the header of column numbers"
    if not numbers and len(row) <= n + 1 and _are_letters(row.marks[-n:], n):
        return "the header of letters"
    # Blanks, unless they pad a title or are Markdown's empty header, with its rule below.
    is_apart = square[0].line > row.line + 1 or (row.line > 1 and square[-1].has_numbers)
    return "the empty row" * (is_apart and not numbers and set(row.marks) == {""})


def below(row: Row, square: list[Row]) -> str:
    numbers = row.numbers()
    fits = 0 <= len(numbers) - len(square) <= 2 and FLAW not in row.kinds
    if not fits or any(each.marks for each in square):  # blanks hide the sums
        return ""
    return "the row of totals" if _are_totals(numbers, Sums(square).columns) else ""


def left(column: Row, square: list[Row], is_labelled: bool) -> str:
    n, numbers = len(square), column.numbers()
    steps = {b - a for a, b in pairwise(numbers)} if len(numbers) == n else set()
    if counts(numbers, n) or (steps == {1} and n > 2):
        return "the column of row numbers"
    if _are_letters(column.marks, n):
        return "the column of letters"
    if n > 2 and steps and min(steps) >= 0 and _are_times(numbers, square):
        return "the column of timestamps"
    is_round = steps in ({5}, {10}, {100})
    if n > 2 and is_labelled and steps and (is_round or len(set(Sums(square).rows)) == 1):
        return f"the label's number {ON_EVERY_ROW}"
    return _constant(column, square)


def right(column: Row, square: list[Row]) -> str:
    if not any(row.marks for row in square) and _are_totals(column.numbers(), Sums(square).rows):
        return "the column of totals"
    return _constant(column, square) if column.has_numbers else ""


def restates(row: Row, sums: Sums) -> bool:
    """Whether a remark gives the square's sums, a header, or the numbers to use in it."""
    numbers, n = row.numbers(), len(sums.square)
    if n <= len(numbers) <= n + 2 and (
        counts(numbers, n) or _are_totals(numbers, sums.rows) or _are_totals(numbers, sums.columns)
    ):
        return True
    is_rising = len(numbers) > n and numbers == sorted(set(numbers))
    return not row.marks and (is_rising or lists_numbers([row], sums.square))


def are_lines(rows: list[Row], sums: Sums) -> bool:
    """Whether remarks may give the diagonals, or lines that have the square's sum."""
    n = len(sums.square)
    if not n or any(len(row) not in (n, n + 1) for row in rows):
        return False
    return len(rows) <= 2 or all(sum(row.numbers()[:n]) == sums.rows[0] for row in rows)


def lists_numbers(rows: list[Row], square: list[Row]) -> bool:
    """Whether the rows hold n² numbers or the missing ones, as a puzzle's instructions do."""
    cells = sum(len(row) for row in rows)
    if any(row.marks for row in rows) or cells > len(square) ** 2 or len(square) > ALPHABET:
        return False
    listed, given = ({n for row in each for n in row.numbers()} for each in (rows, square))
    return (
        len(listed) == cells
        and len(listed | given - {0}) == len(square) ** 2
        and (cells == len(square) ** 2 or listed.isdisjoint(given))
    )


def _constant(column: Row, square: list[Row]) -> str:
    """One number all the way down; or a bullet, unless it also marks blanks."""
    first, *others = column.marks or column.numbers()
    is_bullet = first in ("-", "*") and not any(first in row.marks for row in square)
    is_number = not column.marks and len(square) > 2
    is_same = others == [first] * (len(square) - 1)
    return f"the {first} {ON_EVERY_ROW}" if is_same and (is_bullet or is_number) else ""


def _are_times(numbers: Numbers, square: list[Row]) -> bool:
    """Seconds that are quite unlike the cells: since 1970, or with decimals."""
    cells = [cell for row in square[:16] for cell in row.numbers()]
    is_clock = numbers[0] > _CLOCK > 100 * max((abs(c.numerator) for c in cells), default=0)
    is_timer = all(each.denominator > 1 for each in numbers[1:])
    return is_clock or (is_timer and all(cell.denominator == 1 for cell in cells))


def counts(numbers: Numbers, n: int) -> bool:
    """Whether they are n numbers in a row from 0 or 1."""
    return numbers[:1] in ([0], [1]) and numbers == [numbers[0] + k for k in range(n)]


def _are_letters(marks: tuple[str, ...], n: int) -> bool:
    are_letters = all(len(mark) == 1 and mark.isalpha() for mark in marks)
    return are_letters and len(marks) == n and len(set(marks)) >= min(n, ALPHABET)


def _summable(row: Row) -> Grid:
    checkpoint()
    return row.values.astype(np.int64 if row.values.dtype == np.int32 else object)


def _are_totals(numbers: Numbers, sums: Numbers) -> bool:
    """Most must be right: a wrong square may come with the totals it should have. The totals of
    the diagonals may stand at either end."""
    extra = len(numbers) - len(sums)
    return extra <= 2 * (len(sums) > 1) and any(
        2 * sum(a == b for a, b in zip(numbers[start:], sums, strict=False)) > len(sums)
        for start in range(extra + 1)
    )
