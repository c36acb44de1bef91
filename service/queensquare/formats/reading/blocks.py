"""The third step: part the rows into blocks, at titles, empty rows and empty columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading import decoration, layouts, single_cell
from queensquare.formats.reading.decoration import Role, Tagged
from queensquare.formats.reading.job import MARGIN, Job
from queensquare.formats.reading.notes import Item, squares_of, with_notes
from queensquare.formats.reading.rows import EMPTY, Row
from queensquare.formats.reading.squares import Square, is_single_cell

_COLUMN_CUTS = 2  # how often a part may be cut by columns again, which bounds the time


def find_squares(rows: list[Row], job: Job) -> list[Square]:
    """A lone cell has no shape to show that it is the square, so its margins are looked at anew."""
    try:
        squares = _by_roles(rows, job)
    except (NotASquare, Unreadable):
        if squares := single_cell.find(rows, job):
            return squares
        raise
    return (single_cell.find(rows, job) or squares) if is_single_cell(squares) else squares


def _by_roles(rows: list[Row], job: Job) -> list[Square]:
    """A row such as "Sums: 15 15 15" is taken for a title first, and then for cells."""
    widths = list(map(decoration.width, rows))
    widest = max(widths, default=0)
    # A lone line or column of cells can be nothing but a square, however small.
    if widest == 1 or (sum(width > 1 for width in widths) == 1 and rows[-1]):
        job = replace(job, least_order=2)
    lenient = decoration.tagged(rows, widest, titles_have_numbers=True)
    try:
        return with_notes(_items(lenient, job, _COLUMN_CUTS))
    except (NotASquare, Unreadable):
        strict = decoration.tagged(rows, widest, titles_have_numbers=False)
        if [role for role, _ in strict] == [role for role, _ in lenient]:
            raise
    return with_notes(_items(strict, job, _COLUMN_CUTS))


def _items(block: Tagged, job: Job, column_cuts: int) -> list[Item]:
    """The block as one square, or else part by part."""
    checkpoint()
    rows = [row for role, row in block if role is Role.CELLS]
    others: list[Item] = [(role, row) for role, row in block if role is not Role.CELLS]
    if not rows:
        return others
    parts, cuts_left = _bands(block), column_cuts
    if len(parts) == 1 and column_cuts:
        parts, cuts_left = _columns(rows, job) or parts, column_cuts - 1
    if len(parts) == 1:
        return [*layouts.squares_in(rows, job)]

    whole: list[Square] = []
    refusal = None
    if cuts_left < column_cuts or sum(_has_cells(part) for part in parts) > 1:
        try:
            whole = layouts.squares_in(rows, job, several=False)
        except NotASquare as why:
            refusal = why.with_traceback(None)
    items: list[Item] = []
    count = 0
    try:
        for part in parts:
            items += (more := _items(part, job, cuts_left))
            job.check_count(count := count + len(squares_of(more)))
    except NotASquare as why:
        if whole and not _overlaps(whole[0], squares_of(items)):
            return _around(whole[0], block)
        why.facts["index"] = count + int(str(why.facts.get("index", 0)))
        # Rows that are all parted from each other were meant as one grid.
        raise refusal if refusal and not count and len(parts) >= len(rows) else why from None
    is_one = whole and _is_one_square(whole, squares_of(items), rows, job)
    return _around(whole[0], block) if is_one else items


def _is_one_square(whole: list[Square], parts: list[Square], rows: list[Row], job: Job) -> bool:
    """Where the rows make one square across their gaps, and also squares between them."""
    if len(parts) < 2 or len(whole[0]) in map(len, parts):  # a rule may part off a header
        return True
    if any(EMPTY in row.kinds.lstrip(EMPTY) for row in rows):  # empty columns part squares
        return False
    if len(parts) == len(rows):  # n lines of n numbers are one square, however they are spaced
        return True
    return layouts.choose({"across the gaps": whole, "between them": parts}, job) is whole


def _overlaps(whole: Square, parts: list[Square]) -> bool:
    """Whether the first row of a square between the gaps was taken for the header of `whole`."""
    return any(len(part) == len(whole) and part.line < whole.line for part in parts)


def _has_cells(block: Tagged) -> bool:
    return any(role is Role.CELLS for role, _ in block)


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
    if len(spans) < 2 or 2 * len(spans) * len(rows) > sum(map(decoration.width, rows)) + MARGIN:
        return []
    parts = ([row.cut(*span).trimmed() for row in rows] for span in spans)
    widest = max(map(decoration.width, rows))
    return [decoration.tagged(part, widest, titles_have_numbers=False) for part in parts]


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
