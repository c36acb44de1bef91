"""One square, as it stands or within a header, an index and totals."""

from itertools import product, starmap
from typing import NamedTuple

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading import arithmetic, marks
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, is_square

_GLANCE = 64  # cells


class Margins(NamedTuple):
    """How many rows and columns stand around a square."""

    top: int = 0
    bottom: int = 0
    left: int = 0
    right: int = 0


# The fewest first. Totals come before a header or an index, which are likelier to be chance.
_ALL_MARGINS = sorted(
    starmap(Margins, product((0, 1, 2), (0, 1), (0, 1), (0, 1))),
    key=lambda each: (each.top + each.bottom, each.top, each.left),
)


def square_within(table: list[Cells], rows: list[Row], reading: Reading) -> Found | None:
    """The table's square, if every line around it is a margin. `rows` are those of the table."""
    if len(table) < min(LEAST_ORDER, reading.order or LEAST_ORDER):
        return None
    if is_square(table):
        return _as_it_stands(table, rows, reading)
    for margins in _ALL_MARGINS:
        if found := _trimmed(table, rows, reading, margins):
            return found
    return None


def _as_it_stands(table: list[Cells], rows: list[Row], reading: Reading) -> Found | None:
    """A square is trimmed only of two margins that meet, and never if it is semi-magic."""
    n = len(table)
    if reading.order and reading.order**2 == n > 1:
        return None  # a square on each line
    if n <= LEAST_ORDER or n == reading.order:
        return Found(table)
    if n - 1 == reading.order or _may_have_totals(table):
        inner = _trimmed(table, rows, reading, Margins(bottom=1, right=1))
        if inner and not arithmetic.is_semi_magic(table, reading, distinct=False):
            return inner
    if table[0][0] == "_" or marks.kind(table[0][0]) == marks.NUMBER:
        return Found(table)
    return _within_labels(table, rows, reading) or Found(table)


def _may_have_totals(table: list[Cells]) -> bool:
    """A glance at the first rows, which spares nearly every square the full test."""
    for row in table[: min(len(table) // 2, 5)]:
        numbers = arithmetic.values(row)
        if len(numbers) < len(row) or sum(numbers) == 2 * numbers[-1]:
            return True
    return False


def _within_labels(table: list[Cells], rows: list[Row], reading: Reading) -> Found | None:
    """The square inside a header and an index, whose corner is no number."""
    if not (inner := _trimmed(table, rows, reading, Margins(top=1, left=1))):
        has_empty_side = not all(any(row[side] for row in table) for side in (0, -1))
        if (
            has_empty_side
            and not reading.order
            and _above(table[0], len(table) - 1, reading).startswith("the header")
        ):
            return _may_be_labels("a first row that may be clues or a header, and an empty column")
        return None
    corner, inside = table[0][0], [row[1:] for row in table[1:]]
    has_blanks = reading.blanks and any(
        marks.is_blank(cell) or cell == "0" for row in inside for cell in row
    )
    if not has_blanks:  # then letters along two sides, and in the corner, are a puzzle's blanks
        return None if marks.is_letter(corner) and marks.is_letter(table[1][0]) else inner
    if corner or reading.order or not arithmetic.values(table[0]):
        return inner
    return _may_be_labels("a first row and column that may be clues, or a header and an index")


def _may_be_labels(what: str) -> Found:
    return Found(NotASquare(f"has {what}. Give the order, or leave labels out.", row=0, col=0))


def _trimmed(
    table: list[Cells], rows: list[Row], reading: Reading, margins: Margins
) -> Found | None:
    top, bottom, left, right = margins
    inside = table[top : len(table) - bottom]
    n = len(inside)
    if n < LEAST_ORDER or any(len(row) != left + n + right for row in inside):
        return None
    square = [row[left : left + n] for row in inside]
    skipped = [_above(table[r], n, reading) or _remark(rows, r, n) for r in range(top)]
    if left:
        skipped.append(_index([row[0] for row in inside], square))
    if (right or bottom) and all(skipped):
        column = [row[-1] for row in inside] if right else None
        if not _are_totals(square, column, table[-1] if bottom else None, reading):
            return None
        skipped += ["the column of totals"] * right + ["the row of totals"] * bottom
    if not all(skipped):
        return None
    return Found(square, [f"Skipped {what}." for what in skipped], rows=rows[top : top + n])


def _are_totals(
    square: list[Cells], column: Cells | None, row: Cells | None, reading: Reading
) -> bool:
    """Whether the column beside the square and the row below it, those that it has, are totals."""
    if row and len(arithmetic.values(row)) > len(square) + 2:  # with the diagonals' totals
        return False
    margins = [(column, square), (row, arithmetic.columns(square))]
    are_right = [arithmetic.are_totals(cells, lines) for cells, lines in margins if cells]
    # A pupil writes the sum that was asked for beside every line, also where it is wrong.
    sides = [cell for cells in (column, row) if cells for cell in cells[:_GLANCE]]
    written = [
        cell for cell in sides if marks.kind(cell) == marks.NUMBER or cell == marks.UNCALCULATED
    ]
    is_one_sum = len(set(written)) == 1 and len(written) >= len(square) * len(are_right)
    return all(are_right) or is_one_sum and (any(are_right) or len(square) == reading.order)


# Each of these names a margin, or gives "" if the cells are none.


def _above(cells: Cells, n: int, reading: Reading) -> str:
    if [cell for cell in cells[:_GLANCE] if cell] in (
        [str(n)],
        [str(n)] * 2,
        [str(n), "x", str(n)],
    ):
        return "the line that gives the order" * bool(cells[0])
    if numbers := arithmetic.values(cells):
        return "the header of column numbers" * (len(numbers) == n and arithmetic.is_header(cells))
    names = {cell for cell in cells if cell[:1].isalpha()}
    return "the header" * (len(names) >= (LEAST_ORDER if reading.blanks else 1))


def _remark(rows: list[Row], r: int, n: int) -> str:
    """A line with words, above rows that have none."""
    if not rows or not rows[r].has_words or rows[-1].has_words:
        return ""
    cells = rows[r].cells
    is_remark = rows[r].width != n or arithmetic.is_constant(cells) or arithmetic.is_rising(cells)
    return f"the text above the square: {quoted(rows[r].text)}" * is_remark


def _index(column: Cells, square: list[Cells]) -> str:
    if arithmetic.counts_up(column):
        return "the column of row numbers"
    if arithmetic.are_letters(column):
        return "the column of letters"
    bullet = column[0]
    if bullet in ("-", "*", "•") and set(column) == {bullet}:
        marks_blanks = any(bullet in row for row in square if isinstance(row, list))
        return f"the {bullet} before each row" * (not marks_blanks)
    return ""
