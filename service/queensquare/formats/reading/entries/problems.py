"""Why a table is no square, in words that go on from a subject such as "Sheet Ben"."""

from statistics import mode

from queensquare.core.errors import NotASquare
from queensquare.formats.reading import marks
from queensquare.formats.reading.cells import no_number
from queensquare.formats.reading.reading import Reading, counted
from queensquare.formats.reading.rows.row import SPACES, Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, is_square_count


class CellsOnOneLine(NotASquare):
    """As when the line ends were stripped."""


def why_no_square(table: list[Cells], rows: list[Row], reading: Reading) -> NotASquare:
    """`rows` are those of the table, if it came from lines."""
    height, widths = len(table), list(map(len, table))
    if not any(widths):
        return NotASquare("has no cells.")
    for r, row in enumerate(table):
        if type(row) is list and marks.ELLIPSIS in row:
            return no_number(marks.ELLIPSIS, r, row.index(marks.ELLIPSIS))
    if height == 1:
        kind = CellsOnOneLine if widths[0] > 2 * LEAST_ORDER else NotASquare
        where = " on one line" * (len(rows) == 1)
        why = f"has {counted(widths[0], 'cell')}{where}, and that does not fill a square."
        return kind(f"{why} {_way_out(widths[0] >= 2 * LEAST_ORDER**2, reading)}".strip())
    if slip := _mistyped_cell(rows, height):
        return slip
    width = height if height in widths else mode(widths)
    for r, count in enumerate(widths):
        if count != width:
            why = f"has {counted(count, 'cell')} in row {r + 1}, but {width} in another."
            return NotASquare(why + " Spaces alone do not mark a blank." * reading.blanks, row=r)
    shape = f"has {counted(height, 'row')} of {counted(width, 'cell')}"
    if height == width:
        why = f"{shape}. Among text or empty cells, a square needs at least 3 rows of 3."
        return NotASquare(f"{why} If it is a puzzle with blanks, send it to /squares/complete.")
    if reading.blanks and rows and rows[0].separator == SPACES and width + 1 < height <= 2 * width:
        return NotASquare(f"{shape}. Spaces alone do not mark a blank: write _.")
    if abs(height - width) == 1:
        longer = "row" if height > width else "column"
        other = "column" if height > width else "row"
        return NotASquare(f"{shape}; a {other} is missing, or there is a {longer} too many.")
    may_be_several = width % height == 0 or height % width == 0 or is_square_count(width)
    return NotASquare(f"{shape}, which is not square. {_way_out(may_be_several, reading)}".strip())


def _way_out(may_be_several: bool, reading: Reading) -> str:
    way = "a name for each, or empty lines between them"
    way = way if reading.order else f"their order, {way}"
    return f"If these are several squares, give {way}." * may_be_several


def _mistyped_cell(rows: list[Row], n: int) -> NotASquare | None:
    """A word that stands among n rows of n pieces, not counting labels that all the rows have."""
    if len(rows) != n or any(type(row.cells) is not list for row in rows):
        return None
    best = max(rows, key=lambda row: row.width)
    before, after = (len(best.before), len(best.after)) if best.width == n else (0, 0)
    for r, row in enumerate(rows):
        pieces = row.pieces[before : len(row.pieces) - after]
        if len(pieces) != n:
            return None
        for c, piece in enumerate(pieces):
            if marks.kind(piece) == marks.WORD:
                return no_number(piece, r, c)
    return None
