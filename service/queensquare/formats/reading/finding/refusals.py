"""Why rows make no square: what was found, and where."""

from collections import Counter
from itertools import groupby, islice, takewhile
from math import isqrt

from queensquare.core.errors import NotASquare, Refusal, Unreadable, quoted
from queensquare.formats.reading.finding import decoration
from queensquare.formats.reading.finding.blocks import Block, Found, spacing
from queensquare.formats.reading.finding.decoration import DecoratedRow, has_prose
from queensquare.formats.reading.finding.notes import Account
from queensquare.formats.reading.finding.titles import is_header
from queensquare.formats.reading.job import Job, counted
from queensquare.formats.reading.numbers import Notation, read_ratio
from queensquare.formats.reading.rows import EMPTY, FLAW, WORD, Row
from queensquare.formats.reading.squares import is_clean

_BLANK_HINT = " A blank is null, an empty field, a letter or a mark such as _."
_MOST_SHAPES = 4  # that a message lists


def why_unread(rows: Block, account: Account, job: Job) -> Refusal:
    """It describes the first unexplained row, with the rows that it seems to belong to."""
    if not account.unexplained:
        return Unreadable(
            "The body has no table of numbers in decimal digits: it begins "
            f"{quoted(str(rows[0].row) if rows else '')}. "
            "Send JSON, a table as text, a spreadsheet or a .npy file."
        )
    longest = max(len(each.row) for each in account.unexplained)
    culprit = next(each for each in account.unexplained if len(each.row) >= min(longest, 3))
    if longest == 1 and culprit.row.has_numbers and account.squares:
        orders = ", ".join(islice(dict.fromkeys(str(len(each)) for each in account.squares), 8))
        return NotASquare(
            f"The number on line {culprit.row.line} is no order, count or sum: the body has "
            f"{counted(len(account.squares), 'square')} of order {orders}.",
            index=_count_before(culprit, account.found),
        )
    grid = _grid_around(culprit, rows, account)
    if len(grid) > 1 and all(row.is_column for row in grid):
        return NotASquare(
            f"The lines from {grid[0].row.line} give the square by column. Send its rows."
        )
    refusal = why_not_square(_to_describe(grid), job)
    width = len(grid[0].row)
    if len(grid) != width == isqrt(width) ** 2 > 4:  # squares, one to a line
        refusal.facts["index"] = refusal.facts.get("row", 0)
    return after(_count_before(grid[0], account.found), refusal)


def _count_before(row: DecoratedRow, found: Found) -> int:
    return sum(len(squares) for _, squares in takewhile(lambda each: row not in each[0], found))


def _grid_around(culprit: DecoratedRow, rows: Block, account: Account) -> Block:
    """As far as a gap, a title, a lone number or a square on one line."""
    usual = spacing(rows)
    folded = {row for block, each in account.found if each and each[0].is_folded for row in block}
    unexplained = set(account.unexplained)

    def belongs(row: DecoratedRow) -> bool:
        is_alike = len(row.row) == len(culprit.row) or len(row.cells) == len(culprit.cells)
        is_kin = row.wording == culprit.wording or row in unexplained
        is_title = has_prose(row.row) and not is_alike and not is_kin
        is_order = len(row.row) == 1 < len(culprit.row) - 1 and row.row.line < culprit.row.line
        return not (row in folded or is_title or is_order)

    k = rows.index(culprit)
    up = takewhile(lambda r: rows[r + 1].gap <= usual and belongs(rows[r]), range(k - 1, -1, -1))
    down = takewhile(lambda r: rows[r].gap <= usual and belongs(rows[r]), range(k + 1, len(rows)))
    return rows[min(up, default=k) : max(down, default=k) + 1]


def _to_describe(grid: Block) -> list[Row]:
    """The cells alone if the rows have words and empty fields alike, and else the whole rows."""
    if grid[1:] and is_header(grid[0].row) and all(is_clean(each.row) for each in grid[1:]):
        grid = grid[1:]
    whole, cells = [each.row for each in grid], [each.cells for each in grid]
    widths = len(set(map(len, cells)))
    fill_gaps = len(set(map(len, whole))) == 1 < widths or len({r.shape for r in grid}) > widths
    has_typo = len(grid) == 1 and (grid[0].between or grid[0].after or not grid[0].name)
    if has_typo and whole[0].kinds.startswith(WORD) and WORD in whole[0].kinds.lstrip(WORD):
        return [whole[0].cut(len(whole[0]) - len(whole[0].kinds.lstrip(WORD)))]  # past its label
    if has_typo or fill_gaps or not all(cells) or decoration.notes_on(grid) is None:
        return whole
    return cells


def after(count: int, refusal: Refusal) -> Refusal:
    """The refusal, with its `index` moved past the squares that were read before."""
    refusal.facts["index"] = count + int(str(refusal.facts.get("index", 0)))
    return refusal


def why_not_square(rows: list[Row], job: Job, lines: bool = True) -> NotASquare:
    """The first cell that is no number, or else the shape that was found."""
    # An empty cell is named last, as it may be only the corner of a header.
    for kind in (FLAW, EMPTY):
        for r, row in enumerate(rows):
            if (col := row.kinds.replace(WORD, FLAW).find(kind)) >= 0:
                return _why_no_number(row, r, col, job, lines)

    lengths = Counter(map(len, rows))
    width = max(
        lengths, key=lambda length: (lengths[length], length == len(rows), length), default=0
    )
    if not any(lengths):
        return NotASquare("The square has no cells.")
    if len(lengths) > 1:
        r = next(r for r, row in enumerate(rows) if len(row) != width)
        odd = f"Row {r} has {counted(len(rows[r]), 'cell')}, {width} expected."
        return NotASquare(f"{odd} Found {_shapes(rows, lines)}.", row=r)
    if len(rows) == 1:
        hint = " curl -d strips line ends: use --data-binary." * (lines and rows[0].line == 1)
        where = f" on one line (line {rows[0].line})" * lines
        what = "too few beside the other lines" if width in (1, 4) else "not a square number"
        return NotASquare(f"Found {counted(width, 'cell')}{where}, {what}.{hint}")
    where = f" on lines {rows[0].line} to {rows[-1].line}" * (rows[0].line < rows[-1].line)
    hint = (
        "Empty fields and rows are blanks, and spaces are not"
        if job.blanks
        else "A square has as many of each"
    )
    return NotASquare(f"Found {len(rows)} rows of {counted(width, 'cell')}{where}. {hint}.")


def _why_no_number(row: Row, r: int, c: int, job: Job, lines: bool) -> NotASquare:
    what = "the cell is empty"
    for text in row.cut(c, c + 1).marks:
        why = read_ratio(text, Notation(lambda: "", displayed=True), job.settings.max_cell_digits)
        if len(text) > 1 and not text.strip("IVXLCDM"):
            why = "is not written in decimal digits"
        what = f"{quoted(text)} {why if isinstance(why, str) else 'is not a number'}"
    where = f" See line {row.line}." * (lines and row.line != r + 1)
    return NotASquare(
        f"Row {r}, column {c}: {what}.{where}{_BLANK_HINT * job.blanks}", row=r, col=c
    )


def _shapes(rows: list[Row], lines: bool) -> str:
    shapes: list[str] = []
    for length, group in islice(groupby(rows, len), _MOST_SHAPES + 1):
        first, *others = group
        where = f" {'from' if others else 'on'} line {first.line}" * (lines and bool(shapes))
        shapes.append(f"{f'{len(others) + 1} rows' if others else 'a row'} of {length}{where}")
    return ", then ".join(shapes[:_MOST_SHAPES] + ["more"] * (len(shapes) > _MOST_SHAPES))
