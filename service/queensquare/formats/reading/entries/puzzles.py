"""What only squares with blanks need: where their edges are, and lists of clues."""

from queensquare.core.errors import NotASquare
from queensquare.formats.reading import arithmetic, marks
from queensquare.formats.reading.entries import margins
from queensquare.formats.reading.entries.columns import Tile
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, is_square

INFERRED = "Nothing shows where the puzzle ends, so took it to be of order {order}."


def framed(table: list[Cells], is_sheet: bool, has_title: bool, reading: Reading) -> list[Tile]:
    """Empty fields are blanks, so they are left out only where that makes squares in one way."""
    height, width = len(table), max(map(len, table))
    if any(len(row) != width for row in table):
        return [Tile(table)]
    if not is_sheet and _is_about_square(table, reading):
        return [Tile(table)]
    rows = [r for r, row in enumerate(table) if any(row)]
    cols = [c for c in range(width) if any(row[c] for row in table)]
    if not rows:
        return [Tile(table)]
    filled = [row[cols[0] : cols[-1] + 1] for row in table[rows[0] : rows[-1] + 1]]
    cells = {cell for row in filled for cell in row}
    shows_edge = "" not in cells or "_" in cells or len(filled) == reading.order
    has_header = len(filled) == len(filled[0]) + 1 and arithmetic.are_letters(filled[0])
    if (shows_edge or has_header) and _is_about_square(filled, reading):
        # A full grid at B2 may be a larger puzzle whose first row and column are empty.
        may_be_larger = is_sheet and rows[0] == cols[0] > 0 and "_" not in cells and not has_title
        return [Tile(filled, rows[0], cols[0], may_be_larger and not reading.order)]
    if is_sheet:
        height, width = rows[-1] + 1, cols[-1] + 1
    if several := _several(table, rows, cols, reading.order or min(height, width), is_sheet):
        return several
    if not is_sheet:
        return [Tile(table)]
    if has_title and is_square(filled) and len(filled) >= LEAST_ORDER and not reading.order:
        return [Tile(filled, order_is_inferred=True)]
    top = min(rows[0], max(height - max(reading.order or width, LEAST_ORDER), 0)) * has_title
    n = reading.order or max(height - top, width, LEAST_ORDER)
    if n < max(height - top, width) or (height - top == 1 and width >= LEAST_ORDER**2):
        return [Tile(filled)]
    reading.check_order(n)
    return [Tile(_window(table, top, 0, n), order_is_inferred=not reading.order)]


def _is_about_square(filled: list[Cells], reading: Reading) -> bool:
    """Or a square within margins. A full rectangle may be a puzzle whose last lines are empty."""
    found = margins.square_within(filled, [], reading)
    return bool(found) and reading.order in (None, len(filled), len(filled) - 1)


def _several(
    table: list[Cells], rows: list[int], cols: list[int], n: int, is_sheet: bool
) -> list[Tile]:
    """Squares of order n, one below another or side by side, with empty lines between them."""
    height, width = len(table), len(table[0])
    if is_sheet:
        height, width = max(rows[-1] + 1, n), max(cols[-1] + 1, n)
    tops, lefts = _starts(rows, height, n), _starts(cols, width, n)
    count = len(tops) * len(lefts)
    if n < LEAST_ORDER or (count == 1 and (is_sheet or (width > n and height == n))):
        return []
    return [Tile(_window(table, top, left, n), top, left) for top in tops for left in lefts]


def _starts(filled: list[int], length: int, n: int) -> list[int]:
    """Where runs of n lines begin that cover the filled ones, if there is only one way."""

    def latest(filled: list[int]) -> list[int]:
        starts: list[int] = []
        for line in filled:
            if not starts or line >= starts[-1] + n:
                starts.append(line)
        for k in reversed(range(len(starts))):  # each leaves an empty line before the next
            starts[k] = min(starts[k], (starts[k + 1] - 1 if starts[k + 1 : k + 2] else length) - n)
        return starts

    starts = latest(filled)
    earliest = [
        length - n - start for start in latest([length - 1 - line for line in filled[::-1]])
    ]
    covered = {line for start in starts for line in range(start, start + n)}
    return starts if starts == earliest[::-1] and covered >= set(filled) and starts[0] >= 0 else []


def _window(table: list[Cells], top: int, left: int, n: int) -> list[Cells]:
    rows = [list(row[left : left + n]) for row in table[top : top + n]]
    return [row + [""] * (n - len(row)) for row in rows + [[]] * (n - len(rows))]


def from_clue_list(rows: list[Row], reading: Reading) -> Found | None:
    """CSPLib's form: the order and the count, then each clue's row, column and value, from 1."""
    rows = [row for row in rows if row.kind is Kind.CELLS]
    if len(rows) < 2 or len(rows[0].cells) != 2 or any(len(row.cells) != 3 for row in rows[1:]):
        return None
    if any(row.label or {*map(marks.kind, row.cells)} != {marks.NUMBER} for row in rows):
        return None
    if not all(cell.isdecimal() and len(cell) < 9 for row in rows for cell in row.cells[:2]):
        return None
    n, count = map(int, rows[0].cells)
    clues = [(int(row.cells[0]), int(row.cells[1]), row.cells[2]) for row in rows[1:]]
    outside = [(r, c) for r, c, _ in clues if not (0 < r <= n and 0 < c <= n)]
    if n < LEAST_ORDER or (outside and (count != len(clues) or n == count == 3)):
        return None  # as likely "3 3" above a square
    if not reading.blanks:
        why = f"is a list of {count} clues for order {n}, which is a puzzle to complete."
        return Found(
            NotASquare(why + " If it is a square, leave out its first line." * (count == 3))
        )
    reading.check_order(n)
    if count != len(clues):
        return Found(NotASquare(f"gives a count of {count} clues, but {len(clues)} follow."))
    given: dict[tuple[int, int], str] = {}
    for r, c, value in clues:
        if (r, c) in outside[:1] or given.setdefault((r, c), value) != value:
            why = f"is not within 1 to {n}" if outside else "has another value already"
            return Found(NotASquare(f"has a clue for row {r}, column {c}, which {why}."))
    lines = range(1, n + 1)
    note = "Read a list of clues: the order and the count, then row, column and value."
    return Found([[given.get((r, c), "") for c in lines] for r in lines], [note], rows=rows)
