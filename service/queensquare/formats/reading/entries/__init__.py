"""Step 4: blocks to entries.

A table under a roster's header is read by `headers`, and is never parted into blocks. Any other
block is a roster, or a square as it stands or within its margins, or is cut into several, or else
is a problem. `titles` then gives each entry its name.
"""

import re
from collections.abc import Iterator

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.blocks import Block
from queensquare.formats.reading.entries import (
    columns,
    headers,
    margins,
    problems,
    puzzles,
    rectangles,
    rosters,
    titles,
)
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.parts.part import Array, NoCells
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import Kind, Row
from queensquare.formats.reading.shapes import Cells, folded, is_square

_COLUMN_LABEL = re.compile(r"col(umn)? ?\w\b", re.IGNORECASE)


def of_array(array: Array, reading: Reading) -> list[Found]:
    table = array.rows
    square = folded(table[0], least=2) if len(table) == 1 < len(table[0]) else table
    is_whole = is_square(square)
    if not array.is_item and (reading.order or not is_whole):
        several = rectangles.cut(table, reading)
        if several:
            return several
    return [Found(square if is_whole else problems.why_no_square(table, [], reading))]


def of_rows(rows: list[Row], is_sheet: bool, reading: Reading) -> list[Found]:
    """The entries of rows that need no parting into blocks, if they are such."""
    if clues := puzzles.from_clue_list(rows, reading):
        return [clues]
    return headers.entries(rows, reading) or ([] if is_sheet else _small_squares(rows))


def of_blocks(blocks: list[Block], is_sheet: bool, reading: Reading) -> list[Found]:
    reading.check_count(len(blocks) - 1)
    found = [_of_block(block, is_sheet, reading) if block.rows else [] for block in blocks]
    return rosters.without_totals(list(titles.named(blocks, found))) if blocks[1:] else []


def without_cells(rows: list[Row]) -> Found:
    """The entry of a part that has no block. A line of text in it may be a name."""
    first = next((row for row in rows if row.kind in (Kind.TEXT, Kind.CELLS)), None)
    if first is None:
        return Found(NoCells("is empty."))
    why = (
        f"has no table of numbers, but begins {quoted(first.text)}. "
        "A square needs at least 3 rows of 3 numbers, written in digits alone."
    )
    return Found(NoCells(why), name=first.text * (first.kind is Kind.TEXT))


def _small_squares(rows: list[Row]) -> list[Found]:
    """Squares of order 1 or 2, if the rows hold nothing but their cells."""
    tables: list[list[Row]] = [[]]
    for row in rows:
        if row.kind is Kind.CELLS and not row.has_words and row.width in (1, 2, 4):
            tables[-1].append(row)
        elif row.kind is Kind.EMPTY and not row.cells:
            tables.append([])
        else:
            return []
    found = [Found([row.cells for row in some], rows=some) for some in tables if some]
    if len(found) == 1 and len(found[0].rows) == 1 and len(found[0].rows[0].cells) == 4:
        return [Found(folded(found[0].rows[0].cells, least=2), rows=found[0].rows)]
    is_small = all(len(row.cells) == len(each.rows) < 3 for each in found for row in each.rows)
    is_column = len(found) > 1 and all(len(each.rows) == 1 for each in found)
    return found if is_small and not is_column else []


def _of_block(block: Block, is_sheet: bool, reading: Reading) -> list[Found]:
    rows = columns.with_numbered_names(block.rows, reading)
    if found := rosters.entries(rows, reading):
        return found
    if len(rows) > 1 and all(_COLUMN_LABEL.match(row.label) for row in rows):
        return [Found(NotASquare("fills the square by column. Write it row by row."), rows=rows)]
    found = list(_of_tables(rows, block, is_sheet, reading))
    if len(found) == 1:
        _note_words(found[0], rows)
    elif found and (label := next((row.label for row in rows if row.label), "")):
        found[0].notes.append(f"Skipped the words beside the rows, such as {quoted(label)}.")
    return found


def _of_tables(rows: list[Row], block: Block, is_sheet: bool, reading: Reading) -> Iterator[Found]:
    table, first_column = columns.table_of(rows, reading)
    if reading.blanks:
        tiles = puzzles.framed(table, is_sheet, block.has_title, reading)
    else:
        tiles = columns.tiles(table)
    absent = columns.titles_above_nothing(block, first_column, tiles)
    for tile in tiles:
        while absent and absent[0][0] < first_column + tile.left:
            yield Found(NoCells("has no cells."), name=absent.pop(0)[1], rows=rows)
        own = rows[tile.top : tile.top + len(tile.table)] if len(tiles) > 1 else rows
        found = _of_table(tile.table, own, reading)
        for each in found:
            each.rows, each.order_is_inferred = each.rows or own or rows, tile.order_is_inferred
            if tile.order_is_inferred:
                each.notes.append(puzzles.INFERRED.format(order=len(tile.table)))
        if len(tiles) > 1 and len(found) == 1:
            found[0].name = columns.title_above(block, first_column + tile.left, tile)
        elif len(found) > 1 and len(names := columns.titles_in_line(block)) == len(found):
            for each, title in zip(found, names, strict=True):
                each.name = title * (len(tile.table) < len(tile.table[0]))  # if side by side
        yield from found
    yield from (Found(NoCells("has no cells."), name=name, rows=rows) for _, name in absent)


def _of_table(table: list[Cells], rows: list[Row], reading: Reading) -> list[Found]:
    if found := margins.square_within(table, rows, reading):
        return [found]
    if len(table) > 1 and all(len(row) == 1 for row in table) and not rows[0].label:
        table, rows = [[row[0] for row in table]], []  # one cell to a line
    square = folded(table[0]) if len(table) == 1 else []
    if (reading.order or not square) and (several := rectangles.cut(table, reading)):
        return several
    if square:
        return [Found(square, [f"Read {len(table[0])} cells in a line as {len(square)} rows."])]
    return [Found(problems.why_no_square(table, rows, reading))]


def _note_words(found: Found, rows: list[Row]) -> None:
    """A label on the first row alone is a name, as is a name on each. Other words are noted."""
    labels = [row.label for row in found.rows if row.label]
    if len(labels) == 1 and found.rows[0].label:
        found.name = labels[0]
        found.notes.append(f"Skipped {quoted(labels[0].strip())}.")
    elif labels:
        found.notes.append(f"Skipped the words before each row, such as {quoted(labels[-1])}.")
        if len(labels) > 1 == len(set(labels)) and found.rows[0].has_name:
            found.name = labels[0]
    if remark := next((" ".join(row.after).strip() for row in rows if row.after), ""):
        found.notes.append(f"Skipped the words after a row: {quoted(remark)}.")
