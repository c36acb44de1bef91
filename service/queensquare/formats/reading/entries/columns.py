"""A block's rows lined up as a table, and the squares that empty columns part in it."""

from dataclasses import dataclass, replace
from itertools import groupby
from statistics import mode

from queensquare.formats.reading import arithmetic
from queensquare.formats.reading.blocks import Block
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import BRACKETS, SPACES, Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, folded, is_square_count


@dataclass(frozen=True)
class Tile:
    """The part of a table that one entry takes."""

    table: list[Cells]
    top: int = 0
    left: int = 0
    order_is_inferred: bool = False


def with_numbered_names(rows: list[Row], reading: Reading) -> list[Row]:
    """In `Ben 7,8,1,6` the 7 belongs to the name, and in `INFO 8,1,6` the 8 is a cell.

    Such numbers belong to the names, unless every label has one and they do not count in ones.
    Then they are cells if the labels are alike, or if the block needs them to be square.
    """
    joined = [row for row in rows if row.prefix[-1:].isalnum()]
    if not joined or _are_cells(joined, rows, reading):
        return rows
    return [_named(row) if row.prefix[-1:].isalnum() else row for row in rows]


def _are_cells(joined: list[Row], rows: list[Row], reading: Reading) -> bool:
    if len(joined) < sum(bool(row.label) for row in rows):
        return False
    if len(joined) > 1 and arithmetic.counts_up([row.cells[0] for row in joined]):
        return False
    width = mode(row.width for row in rows)
    if is_square_count(width - 1):  # the shape of a roster leaves them over
        rest = (folded(row.cells[1:]) for row in rows)
        return width == len(rows) and not any(arithmetic.is_semi_magic(s, reading) for s in rest)
    return len({row.stem for row in joined}) == 1 or width == len(rows) or is_square_count(width)


def _named(row: Row) -> Row:
    name = f"{row.prefix} {row.cells[0]}"
    return replace(row, before=(name,), prefix="", cells=row.cells[1:], width=row.width - 1)


def table_of(rows: list[Row], reading: Reading) -> tuple[list[Cells], int]:
    """The cells, and the column of the first of them.

    Where lines have fields, a column has cells if any line has one there. So a mistyped cell
    stays in its place, and a remark beside one row does not widen it.
    """
    if any([row.separator in (SPACES, BRACKETS) or type(row.cells) is not list for row in rows]):
        return [row.cells if reading.blanks else _unpadded(row.cells) for row in rows], 0
    if not any([row.before or row.after or "" in row.cells for row in rows]):
        return [row.cells for row in rows], 0
    filled = {col for row in rows for col, cell in enumerate(row.cells, len(row.before)) if cell}
    start, stop = min(filled, default=0), max(filled, default=0) + 1
    if reading.blanks:  # then empty fields are cells too, as far as the nearest words
        words = {col for row in rows for col in (len(row.before) - 1, _end(row)) if col is not None}
        start = max([col + 1 for col in words if col < start], default=0)
        stop = min([col for col in words if col >= stop], default=max(len(r.pieces) for r in rows))
    return [row.pieces[start:stop] for row in rows], start


def _end(row: Row) -> int | None:
    """The column of the first word after the cells."""
    return len(row.before) + len(row.cells) if row.after else None


def _unpadded(cells: Cells) -> Cells:
    if type(cells) is not list or (cells[0] and cells[-1]):
        return cells
    filled = [col for col, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else cells


def tiles(table: list[Cells]) -> list[Tile]:
    """Without its empty columns, the table is one entry if that leaves about a square.
    Otherwise they part squares that stand side by side."""
    if not any([type(row) is list and "" in row for row in table]):
        return [Tile(table)]
    filled = sorted({col for row in table for col, cell in enumerate(row) if cell})
    runs = [[col for _, col in run] for _, run in groupby(enumerate(filled), lambda p: p[1] - p[0])]
    if len(runs) == 1:
        return [Tile([row[filled[0] : filled[-1] + 1] for row in table])]
    if len(filled) == len(table) and len(set(map(len, runs))) > 1:  # a column was left empty
        return [Tile([row[filled[0] : filled[-1] + 1] for row in table])]
    if len(filled) < len(table) + LEAST_ORDER - 1 or min(map(len, runs)) < 2:
        return [Tile([[row[col] for col in filled if col < len(row)] for row in table])]
    found = []
    for run in runs:
        rows = [row[run[0] : run[-1] + 1] for row in table]
        used = [r for r, row in enumerate(rows) if any(row)]
        found.append(Tile(rows[used[0] : used[-1] + 1], used[0], run[0]))
    return found


def title_above(block: Block, left: int, tile: Tile) -> str:
    """The words above one of several squares that stand side by side."""
    return " ".join(filter(None, _titles(block)[left : left + len(tile.table[0])]))


def titles_in_line(block: Block) -> list[str]:
    return list(filter(None, _titles(block)))


def titles_above_nothing(block: Block, left: int, tiles: list[Tile]) -> list[tuple[int, str]]:
    """The column and the text of each title that stands in line with theirs, but above no cells."""
    if len(tiles) < 2:
        return []
    taken = {left + each.left + col for each in tiles for col in range(len(each.table[0]))}
    titles = [(col, title) for col, title in enumerate(_titles(block)) if title]
    return [each for each in titles if each[0] not in taken] * any(c in taken for c, _ in titles)


def _titles(block: Block) -> list[str]:
    title = next((row for row in reversed(block.above) if row.kind is Kind.TEXT), None)
    if not title or title.separator == SPACES or sum(map(bool, title.pieces)) < 2:
        return []
    return title.pieces
