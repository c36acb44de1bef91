"""A square of order 1 within margins."""

import re
from collections.abc import Iterator

from queensquare.formats.reading import margins
from queensquare.formats.reading.decoration import cells_of
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.notes import skipped_text
from queensquare.formats.reading.roles import begins_with_prose, is_rule
from queensquare.formats.reading.rows import BLANK, EMPTY, FLAW, WORD, Row
from queensquare.formats.reading.squares import Square

_MOST_ROWS, _MOST_COLUMNS = 8, 16
_MOST_IN_TITLES = 4  # numbers; more are likely what is left of a larger square
_SIZES = ("1", "1 1", "1 x 1")


def find(rows: list[Row], job: Job) -> list[Square]:
    """Each streak of rows is tried as the cell with its margins, the longest first."""
    rows = [row for row in rows if not is_rule(row) or _has_blanks(row)]
    # Two numbers alone are more likely a mistake than an index and a cell.
    if not 0 < len(rows) <= _MOST_ROWS or (len(rows) == 1 and not rows[0].marks):
        return []
    if any(FLAW in row.kinds or len(row) > _MOST_COLUMNS for row in rows):
        return []
    for height in (3, 2, 1):
        found = [
            square
            for top in range(len(rows) - height + 1)
            for square in _between(rows[:top], rows[top : top + height], rows[top + height :], job)
        ]
        if found:
            return found[:1] if len({str(square.rows[0]) for square in found}) == 1 else []
    return []


def _between(above: list[Row], streak: list[Row], below: list[Row], job: Job) -> Iterator[Square]:
    """Each row of the streak may have one label. A number among more words is in a sentence."""
    if any(_words(row) > 1 for row in streak) or not _are_titles(above + below):
        return
    if len(streak) == 1 and str(streak[0]) in _SIZES:
        return
    is_alone = not any(set(row.numbers()) - {1} for row in above + below)
    cells = [cells_of(row).without_empty_fields() for row in streak]
    for square, inside in margins.within_margins(cells, job):
        is_labelled = WORD in streak[inside][0].kinds
        # "Sum 34" is a title, and so is "Sums: 34 34" if another row could be the cell.
        is_cell = not is_labelled or len(streak) > 1 or (is_alone and square.notes)
        if len(square) == 1 and is_cell:
            notes = [skipped_text(row, "above") for row in above] + square.notes
            notes += ["Skipped the label of the cell."] * is_labelled
            yield Square(square.rows, notes + [skipped_text(row, "below") for row in below])


def _has_blanks(row: Row) -> bool:
    return BLANK in row.kinds and "--" not in str(row)


def _words(row: Row) -> int:
    return row.kinds.count(WORD) - row.marks.count(">")  # which only quotes the line


def _are_titles(rows: list[Row]) -> bool:
    rows = [row for row in rows if str(row) not in _SIZES]
    are_worded = all(begins_with_prose(row) or set(row.kinds) <= {WORD, EMPTY} for row in rows)
    return are_worded and sum(len(re.findall(r"\d+", str(row))) for row in rows) <= _MOST_IN_TITLES
