"""The third step: part the rows into blocks, at titles, empty rows and empty columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading import layouts, single_cell
from queensquare.formats.reading.decoration import width
from queensquare.formats.reading.job import MARGIN, Job
from queensquare.formats.reading.notes import Item, squares_of, with_notes
from queensquare.formats.reading.roles import Role, Tagged, tagged
from queensquare.formats.reading.rows import EMPTY, Row
from queensquare.formats.reading.squares import Square, after, is_single_cell

_COLUMN_CUTS = 2  # how often a part may be cut by columns again, which bounds the time


def find_squares(rows: list[Row], job: Job) -> list[Square]:
    """A lone cell has no shape to show that it is the square, so its margins are looked at anew."""
    try:
        squares = _by_roles(rows, job)
    except (NotASquare, Unreadable):
        if squares := single_cell.find(rows, job):
            return squares
        raise
    if len(squares) == 1 and len(squares[0]) == 2:
        _refuse_corners(rows)
    return (single_cell.find(rows, job) or squares) if is_single_cell(squares) else squares


def _refuse_corners(rows: list[Row]) -> None:
    """Four numbers as far apart down as across may be a puzzle's corners, and not a 2×2."""
    filled = [row for row in rows if row.has_numbers]
    n = filled[-1].line - filled[0].line + 1 if filled else 0
    if len(filled) == 2 < n and all(row.kinds[1:-1] == EMPTY * (n - 2) for row in filled):
        raise NotASquare(
            f"Found four numbers, on lines {filled[0].line} and {filled[1].line}, with empty "
            f"fields between them. That may be a square of order 2, or of order {n} with blanks. "
            "Remove the empty fields, or send it to /squares/complete."
        )


def _by_roles(rows: list[Row], job: Job) -> list[Square]:
    """A row such as "Sums: 15 15 15" is taken for a title first, and then for cells."""
    widths = list(map(width, rows))
    widest = max(widths, default=0)
    # A lone line or column of cells can be nothing but a square, however small.
    if widest == 1 or (sum(n > 1 for n in widths) == 1 and rows[-1]):
        job = replace(job, least_order=2)
    lenient = tagged(rows, widest, lenient=True)
    try:
        return with_notes(_items(lenient, job, _COLUMN_CUTS))
    except (NotASquare, Unreadable):
        strict = tagged(rows, widest, lenient=False)
        if [role for role, _ in strict] == [role for role, _ in lenient]:
            raise
    return with_notes(_items(strict, job, _COLUMN_CUTS))


def _items(block: Tagged, job: Job, column_cuts: int) -> list[Item]:
    """The block's squares and its other rows, in order."""
    checkpoint()
    if not (rows := _rows_of_cells(block)):
        return list(block)
    bands = _bands(block)
    if sum(bool(_rows_of_cells(band)) for band in bands) > 1:
        return _whole_or_parts(block, bands, job, column_cuts)
    if len(bands) > 1:
        return [item for band in bands for item in _items(band, job, column_cuts)]
    if column_cuts and (columns := _columns(rows, job)):
        return _whole_or_parts(block, columns, job, column_cuts - 1)
    return [*layouts.squares_in(rows, job)]


def _whole_or_parts(block: Tagged, parts: list[Tagged], job: Job, column_cuts: int) -> list[Item]:
    """Gaps may part squares, or only space the rows of one. Both are tried."""
    rows = _rows_of_cells(block)
    whole, refusal = None, None
    try:
        (whole,) = layouts.squares_in(rows, job, several=False)
    except NotASquare as why:
        refusal = why.with_traceback(None)
    items: list[Item] = []
    count = 0
    try:
        for part in parts:
            items += (more := _items(part, job, column_cuts))
            job.check_count(count := count + len(squares_of(more)))
    except NotASquare as why:
        if whole and not _overlaps(whole, squares_of(items)):
            return _around(whole, block)
        # Rows that are all parted from each other were meant as one grid.
        if refusal and not count and len(parts) >= len(rows):
            raise refusal from None
        raise after(count, why) from None
    if whole and _is_one_square(whole, squares_of(items), rows, job):
        return _around(whole, block)
    return items


def _is_one_square(whole: Square, parts: list[Square], rows: list[Row], job: Job) -> bool:
    """Where the rows make one square across their gaps, and also squares between them."""
    if len(parts) < 2 or len(whole) in map(len, parts):  # a rule may part off a header
        return True
    if any(EMPTY in row.kinds.lstrip(EMPTY) for row in rows):  # empty columns part squares
        return False
    if len(parts) == len(rows):  # n lines of n numbers are one square, however they are spaced
        return True
    return layouts.choose({"across the gaps": [whole], "between them": parts}, job) is not parts


def _overlaps(whole: Square, parts: list[Square]) -> bool:
    """Whether the first row of a square between the gaps was taken for the header of `whole`."""
    return any(len(part) == len(whole) and part.line < whole.line for part in parts)


def _rows_of_cells(block: Tagged) -> list[Row]:
    return [row for role, row in block if role is Role.CELLS]


def _bands(block: Tagged) -> list[Tagged]:
    """Parted by titles and lone numbers if there are any, else by empty rows and rules."""
    parting = {role for role, _ in block} & {Role.TEXT, Role.NUMBER} or {Role.GAP}
    return [list(band) for _, band in groupby(block, lambda each: each[0] in parting)]


def _columns(rows: list[Row], job: Job) -> list[Tagged]:
    """Parted by empty columns; nothing if there are none."""
    if len(rows) < 2 or not any(EMPTY in row.kinds for row in rows):
        return []
    if max(map(len, rows)) > job.settings.max_body_order + MARGIN:
        return []
    spans = list(_spans(layouts.filled_columns({row.kinds for row in rows})))
    # Many narrow parts are no squares, and cutting them all out would take much memory.
    if len(spans) < 2 or 2 * len(spans) * len(rows) > sum(map(width, rows)) + MARGIN:
        return []
    parts = ([row.cut(*span).trimmed() for row in rows] for span in spans)
    widest = max(map(width, rows))
    return [tagged(part, widest, lenient=False) for part in parts]


def _spans(cols: list[int]) -> Iterator[tuple[int, int]]:
    for _, group in groupby(enumerate(cols), lambda each: each[1] - each[0]):
        span = [col for _, col in group]
        yield span[0], span[-1] + 1


def _around(square: Square, block: Tagged) -> list[Item]:
    """The square in the place of its rows. Two rows with numbers between them are no square."""
    first, *others = (k for k, (role, _) in enumerate(block) if role is Role.CELLS)
    for role, row in block[first : max(others, default=0)] if len(square) == 2 else ():
        if role is Role.TEXT and row.has_numbers:
            raise NotASquare(f"Line {row.line} stands amid rows of 2 cells: {quoted(str(row))}.")
    return [*block[:first], square, *(each for each in block[first:] if each[0] is not Role.CELLS)]
