"""A roster that has no header: a line for each entry, with a name or an id, and n² cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt
from operator import eq
from statistics import mode

from queensquare.core.errors import NotASquare
from queensquare.formats.reading import arithmetic, marks
from queensquare.formats.reading.cells import no_number
from queensquare.formats.reading.entries import columns, margins
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.parts.part import NoCells
from queensquare.formats.reading.reading import Reading, counted
from queensquare.formats.reading.rows.row import Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, folded, is_square_count

SUMMARY = re.compile(r"(?:totals?|sums?|average|mean)\W*", re.IGNORECASE)
_NAME_HEADING = re.compile(r"(names?|pupils?|students?|id)?\W*", re.IGNORECASE)
_SKIPPED_TOTALS = "Skipped the last line, which has totals."


def entries(rows: list[Row], reading: Reading) -> list[Found]:
    """One for each line, or none if the rows are no roster."""
    if max([row.width for row in rows]) < LEAST_ORDER**2:
        return []
    has_header = len(rows) > 1 and _is_header(rows[0])
    lines = rows[has_header:]
    if not (width := _width(lines, reading)):
        return []
    has_ids = not is_square_count(width)
    size = width - has_ids
    table = [_cells(row, width)[has_ids:] for row in lines]
    if not _is_roster(rows, table, size, has_ids, reading):
        return []
    reading.check_count(len(lines) - 1)
    notes = ["Skipped the header."] * has_header
    others = [cells for cells in table[:-1] if len(cells) == size]
    if _are_totals(table[-1], lines[-1].label, others):
        lines, table = lines[:-1], table[:-1]
        notes.append(_SKIPPED_TOTALS)
    found = [_entry(row, cells, size, has_ids) for row, cells in zip(lines, table, strict=True)]
    found[0].notes += notes
    return found


def without_totals(found: list[Found]) -> list[Found]:
    """The last line may sum a roster that empty lines or absent pupils have parted into blocks."""
    last = found[-1]
    if len(last.rows) != 1 or not isinstance(last.square, list):
        return found
    squares = [e.square for e in found if len(e.rows) == 1 and isinstance(e.square, list)]
    *others, totals = [list(chain(*s)) for s in squares if len(s) == len(last.square)]
    if not _are_totals(totals, last.name, others):
        return found
    found[0].notes += [*last.notes, _SKIPPED_TOTALS]
    return found[:-1]


def _width(rows: list[Row], reading: Reading) -> int:
    """How many cells most lines have, if that is n², or n² and an id. Otherwise 0."""
    counts = [len(trimmed(row.cells)) for row in rows]
    if reading.blanks:
        return next(filter(_fits, (mode(len(row.cells) for row in rows), mode(counts))), 0)
    if _is_named(rows):  # then one full line is enough
        return mode(list(filter(_fits, counts)) or [0])
    width = mode([count for count in counts if count > 1] or [0])  # an id may stand alone
    return width * _fits(width)


def _fits(count: int) -> bool:
    return is_square_count(count) or is_square_count(count - 1)


def _is_named(rows: list[Row]) -> bool:
    if 2 * sum([row.has_words for row in rows]) >= len(rows):
        return True
    return all(marks.is_letter("".join(row.cells[:1])) for row in rows)


def _are_totals(last: Cells, name: str, others: Sequence[Cells]) -> bool:
    """Two squares may add up to a third pupil's by design, so then the name must agree."""
    if len(others) < (3 if name and not SUMMARY.fullmatch(name) else 2):
        return False
    sums = [sum(arithmetic.values(column)) for column in arithmetic.columns(others)]
    return 2 * sum(map(eq, arithmetic.values(last), sums)) > len(sums) and any(sums)


def _is_header(row: Row) -> bool:
    """Of letters; or of numbers, unless they may be a pupil's 1 to n²."""
    if arithmetic.are_letters(row.cells):
        return True
    is_nameless = _NAME_HEADING.fullmatch(row.label) if row.label else not any(row.cells[:1])
    return bool(is_nameless) and arithmetic.counts_up(trimmed(row.cells))


def trimmed(cells: Cells) -> Cells:
    """From the first number to the last. Empty fields, grades and dates may stand beside them."""
    if type(cells) is not list or not cells or (cells[0].isdecimal() and cells[-1].isdecimal()):
        return cells
    kinds = "".join(map(marks.kind, cells))
    return cells[max(kinds.find(marks.NUMBER), 0) : kinds.rfind(marks.NUMBER) + 1]


def _cells(row: Row, width: int) -> Cells:
    return row.cells if len(row.cells) == width else trimmed(row.cells)


def _is_roster(
    rows: list[Row], table: list[Cells], size: int, has_ids: bool, reading: Reading
) -> bool:
    """`order` or names show a roster. Where they leave doubt, a line must be semi-magic."""

    def has_semi_magic(table: Iterable[Cells]) -> bool:
        return any(arithmetic.is_semi_magic(folded(cells), reading) for cells in table)

    is_asked, is_named = size == (reading.order or 0) ** 2, _is_named(rows)
    has_empty_column = not reading.blanks and not all(map(any, arithmetic.columns(table)))
    may_be_side_by_side = len(rows) ** 2 == size or len(rows) > 2 and has_empty_column
    if not (is_named or has_ids or is_asked and not may_be_side_by_side):
        return False
    if not is_asked and 0 <= len(rows) - size <= 3:  # it may be one large square
        large = margins.square_within(columns.table_of(rows, reading)[0], rows, reading)
        if large and isinstance(large.square, list):
            if reading.order == len(large.square) or not has_semi_magic(table):
                return False
            return not arithmetic.is_semi_magic(large.square, reading)
    if not has_ids or has_semi_magic(table):
        return True
    ids = [cell for row in rows for cell in trimmed(row.cells)[:1]]
    if is_named and len(rows) > 1 and arithmetic.counts_up(ids):
        return True
    # A mark or a total after the cells must not make an id of the first cell.
    return is_asked and len(rows) > 1 and not has_semi_magic(trimmed(r.cells)[:-1] for r in rows)


def _entry(row: Row, cells: Cells, size: int, has_ids: bool) -> Found:
    is_trimmed = len(cells) + has_ids < len(row.cells)
    initial = [cell for cell in row.cells[:1] if is_trimmed and cell.isalpha()]  # such as X, or Na
    name = " ".join(filter(None, [row.label, *initial, *trimmed(row.cells)[:has_ids]]))
    name = name or " ".join(row.after).strip()
    # A line may be of another order than the rest, but not by its first few cells alone.
    is_whole = len(cells) == size or not (is_trimmed or row.after)
    if is_whole and any(cells) and (square := folded(cells)):
        return Found(square, name=name, rows=[row])
    return Found(_problem(row, cells, size), name=name, rows=[row])


def _problem(row: Row, cells: Cells, size: int) -> NotASquare:
    if not any(cells):
        return NoCells("has no cells.")
    if len(cells) < size <= len(cells) + len(row.after):  # a word stopped the cells short
        return no_number(row.after[0], *divmod(len(cells), isqrt(size)))
    return wrong_count(cells, size)


def wrong_count(cells: Cells, size: int) -> NotASquare:
    n = isqrt(size)
    return NotASquare(f"has {counted(len(cells), 'cell')}, but a square of order {n} has {size}.")
