"""Finding the square among what stands around it.

Words at the edge are skipped. Numbers are skipped only when the grid is not square with them,
and they prove to be an order line, a header, an index or totals.
"""

from itertools import product
from math import isqrt

from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading.rows import (
    BLANK_MARKS,
    Frame,
    Job,
    Row,
    counted,
    framed,
    is_blank,
    refuse_flaws,
)


def find_square(rows: list[Row], notes: list[str], job: Job) -> Frame:
    one_line = len(rows) == 1
    rows = _without_label_columns(_without_prose(rows, notes), notes, job)
    if one_line and len(rows[0]) > 1:
        rows = _folded(rows[0], notes, job)
    n = len(rows)
    if all(len(row) == n and _is_clean(row, job) for row in rows):
        return framed(rows, notes + (_second_thoughts(rows, job) if n > 2 else []), job)
    found = [
        trimmed
        for margins in product((0, 1, 2), (0, 1), (0, 1), (0, 1))
        if any(margins) and (trimmed := _trimmed(rows, *margins, job))
    ]
    if len(found) > 1:
        raise NotASquare("It is unclear which rows and columns are the square. Send it alone.")
    core, skipped = found[0] if found else (rows, [])
    return framed(core, notes + [f"Skipped {what}." for what in skipped], job)


def _is_clean(row: Row, job: Job) -> bool:
    return all(is_blank(flaw, job) for flaw in row.flaws.values())


def _words(row: Row) -> list[str]:
    flaws = row.flaws.values()
    return [flaw.text for flaw in flaws if not flaw.numeric and flaw.text not in BLANK_MARKS]


def _is_prose(row: Row) -> bool:
    words, empty = len(_words(row)), sum(not flaw.text for flaw in row.flaws.values())
    return words > 0 and 2 * words >= len(row) - empty


def _without_prose(rows: list[Row], notes: list[str]) -> list[Row]:
    if empty := sum(not len(row) for row in rows):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    rows = [row for row in rows if len(row)]
    inside = [k for k, row in enumerate(rows) if not _is_prose(row)]
    if not inside:
        raise Unreadable("The body has no table of numbers. Send JSON, a table or a .npy file.")
    for where, skipped in (("above", rows[: inside[0]]), ("below", rows[inside[-1] + 1 :])):
        notes += [f"Skipped the text {where} the square: {_shown(row)}." for row in skipped]
    return rows[inside[0] : inside[-1] + 1]


def _shown(row: Row) -> str:
    cells = [row.flaws[c].text if c in row.flaws else str(row.values[c]) for c in range(len(row))]
    return quoted(" ".join(cells).strip())


def _without_label_columns(rows: list[Row], notes: list[str], job: Job) -> list[Row]:
    def is_label(col: int) -> bool:
        flaws = [row.flaws.get(col) for row in rows if col < len(row)]
        if not all(flaw and not flaw.numeric for flaw in flaws):
            return False
        # Most rows must have one: a lone word is a mistyped cell, and blanks are cells too.
        return 2 * sum(not is_blank(flaw, job) for flaw in flaws if flaw) > len(rows)

    start, stop = 0, max(map(len, rows))
    width = stop
    while stop - start > 1 and is_label(start):
        start += 1
    while stop - start > 1 and is_label(stop - 1):
        stop -= 1
    for where, count in (("left", start), ("right", width - stop)):
        if count:
            notes.append(f"Skipped {counted(count, 'column')} without numbers on the {where}.")
    return [row.cut(start, stop) for row in rows]


def _folded(row: Row, notes: list[str], job: Job) -> list[Row]:
    order = isqrt(len(row))
    if order * order != len(row):
        refuse_flaws([row], job)
        raise NotASquare(
            f"There are {len(row)} cells on one line, which make no square. "
            "curl -d strips line ends: use curl --data-binary."
        )
    notes.append(f"Read the one line as {order} rows of {order}.")
    return [row.cut(start, start + order) for start in range(0, len(row), order)]


def _trimmed(
    rows: list[Row], top: int, bottom: int, left: int, right: int, job: Job
) -> tuple[list[Row], list[str]] | None:
    """The rows inside these margins, if they are square and each margin is explained."""
    n = len(rows) - top - bottom
    body = rows[top : top + n]
    if n < 1 or any(len(row) != left + n + right for row in body):
        return None
    core, skipped = [row.cut(left, left + n) for row in body], []
    for k, row in enumerate(rows[:top]):
        if k == 0 and len(row) <= 2 and set(row.numbers()) == {n} and (n > 2 or len(row) == 1):
            skipped.append("the line that gives the order")
        elif k == top - 1 and _counts(row.numbers(), n):
            skipped.append("the header of column numbers")
        else:
            return None
    if left:
        if not _counts(_column(body, 0), n):
            return None
        skipped.append("the column of row numbers")
    if right:
        if job.blanks or not _are_totals(_column(body, left + n), _row_sums(core)):
            return None
        skipped.append("the column of totals")
    if bottom:
        if job.blanks or not _are_totals(rows[-1].numbers(), _column_sums(core)):
            return None
        skipped.append("the row of totals")
    return core, skipped


def _second_thoughts(rows: list[Row], job: Job) -> list[str]:
    n, inner = len(rows) - 1, [row.cut(0, -1) for row in rows[:-1]]
    # A glance at the first row spares nearly every square the full sums.
    if (
        not job.blanks
        and rows[0].values[-1] == _row_sums(inner[:1])[0]
        and _are_totals(_column(rows[:-1], n), _row_sums(inner))
        and _are_totals(rows[-1].numbers(), _column_sums(inner))
    ):
        return [f"This looks like a square of order {n} with totals. It was read whole."]
    if _counts(rows[0].cut(1).numbers(), n) and _counts(_column(rows[1:], 0), n):
        return [f"This looks like a square of order {n} with numbered lines. It was read whole."]
    return []


def _column(rows: list[Row], col: int) -> list[int]:
    return [int(row.values[col]) for row in rows if col not in row.flaws]


def _row_sums(rows: list[Row]) -> list[int]:
    return [sum(row.values.tolist()) for row in rows]


def _column_sums(rows: list[Row]) -> list[int]:
    totals = rows[0].values.astype(object)
    for row in rows[1:]:
        totals += row.values
    return list(totals)


def _counts(numbers: list[int], n: int) -> bool:
    return numbers in (list(range(n)), list(range(1, n + 1)))


def _are_totals(numbers: list[int], sums: list[int]) -> bool:
    """Most must be right: a wrong square may come with the totals it should have. The totals of
    the diagonals may stand at either end."""
    extra = len(numbers) - len(sums)
    return extra <= 2 and any(
        2 * sum(a == b for a, b in zip(numbers[start:], sums, strict=False)) > len(sums)
        for start in range(extra + 1)
    )
