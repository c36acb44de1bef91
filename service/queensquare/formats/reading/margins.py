"""Finding the square among what stands around it.

Numbers are skipped only when the grid is not square with them, and they prove to be an order
line, a header, an index or totals.
"""

from itertools import product
from math import isqrt

from queensquare.core.errors import NotASquare
from queensquare.formats.reading.labels import without_edge_rows, without_labels, words
from queensquare.formats.reading.rows import (
    Frame,
    Job,
    Row,
    framed,
    is_blank,
    refuse_flaws,
)


def find_square(rows: list[Row], notes: list[str], job: Job) -> Frame:
    one_line = len(rows) == 1
    rows = without_labels(rows, notes, job)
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
    if not found and _is_square_without_words(rows):
        rows = without_edge_rows(rows, lambda row: bool(words(row)), notes)
    core, skipped = found[0] if found else (rows, [])
    return framed(core, notes + [f"Skipped {what}." for what in skipped], job)


def _is_square_without_words(rows: list[Row]) -> bool:
    """As under a title such as "3 x 3", which has more numbers than words."""
    plain = [row for row in rows if not words(row)]
    return len(plain) > 2 and all(len(row) == len(plain) for row in plain)


def _is_clean(row: Row, job: Job) -> bool:
    return all(is_blank(flaw, job) for flaw in row.flaws.values())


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
        if _counts(_column(body, 0), n):
            skipped.append("the column of row numbers")
        elif len({word for row in body for word in words(row.cut(0, 1))}) == n:
            skipped.append("the column of row names")
        else:
            return None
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
        if job.blanks and 0 in rows[0].flaws and not rows[0].flaws[0].text:
            raise NotASquare(
                "Row 0 and column 0 may be clues, or a header and an index. Leave labels out, "
                "or write the corner as _ if they are clues.",
                row=0,
                col=0,
            )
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
