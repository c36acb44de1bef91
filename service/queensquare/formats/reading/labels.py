"""Skipping the words around a grid, without taking a mistyped cell for one."""

from collections import Counter
from collections.abc import Callable

from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading.rows import BLANK_MARKS, Job, Row, counted, is_blank


def without_labels(rows: list[Row], notes: list[str], job: Job) -> list[Row]:
    if empty := sum(not len(row) for row in rows):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    rows = [row for row in rows if len(row)]
    width = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    # Among blanks, a row with a label and little else would pass for a title.
    labelled = job.blanks and 3 * sum(bool(words(row.cut(0, 1))) for row in rows) > 2 * len(rows)

    def is_prose(row: Row) -> bool:
        row = row.cut(1) if labelled and len(row) == width else row
        filled = len(row) - sum(not flaw.text for flaw in row.flaws.values())
        return 0 < filled <= 2 * len(words(row))

    def is_surely_prose(row: Row) -> bool:
        """A row as wide as the grid must have no number, and no word twice."""
        if not is_prose(row):
            return False
        return len(row) != width or (not row.numbers() and len(set(words(row))) == len(words(row)))

    rows = without_edge_rows(rows, is_surely_prose, notes)
    if all(len(row) == len(rows) for row in rows):
        return rows  # already square: a word in it is a mistyped cell, unless `margins` explains it
    rows = without_edge_rows(rows, is_prose, notes)
    if labels := _label_columns(rows, job):
        notes.append(f"Skipped {counted(len(labels), 'column')} without numbers.")
    return [row.without(labels) for row in rows] if labels else rows


def words(row: Row) -> list[str]:
    flaws = row.flaws.values()
    return [flaw.text for flaw in flaws if not flaw.numeric and flaw.text not in BLANK_MARKS]


def without_edge_rows(rows: list[Row], skip: Callable[[Row], bool], notes: list[str]) -> list[Row]:
    inside = [k for k, row in enumerate(rows) if not skip(row)]
    if not inside:
        raise Unreadable("The body has no table of numbers. Send JSON, a table or a .npy file.")
    for where, skipped in (("above", rows[: inside[0]]), ("below", rows[inside[-1] + 1 :])):
        notes += [f"Skipped the text {where} the square: {_shown(row)}." for row in skipped]
    return rows[inside[0] : inside[-1] + 1]


def _shown(row: Row) -> str:
    cells = [row.flaws[c].text if c in row.flaws else str(row.values[c]) for c in range(len(row))]
    return quoted(" ".join(cells).strip())


def _label_columns(rows: list[Row], job: Job) -> list[int]:
    def is_label(col: int) -> bool:
        flaws = [row.flaws.get(col) for row in rows if col < len(row)]
        if not all(flaw and not flaw.numeric for flaw in flaws):
            return False
        # Most rows must have one: a lone word is a mistyped cell, and blanks are cells too.
        return 2 * sum(not is_blank(flaw, job) for flaw in flaws if flaw) > len(rows)

    return [col for col in rows[len(rows) // 2].flaws if is_label(col)]
