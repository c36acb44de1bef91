"""Which rows may be skipped as text, and which are rows of cells that went wrong."""

from itertools import groupby, pairwise

from queensquare.formats.reading.finding.blocks import Block
from queensquare.formats.reading.finding.decoration import DecoratedRow, has_prose, is_prose
from queensquare.formats.reading.finding.margins import ALPHABET
from queensquare.formats.reading.rows import EMPTY, FLAW, WORD, Row


def titles(rows: Block) -> set[DecoratedRow]:
    """Rows that read as text, unless they resemble the rows beside them."""
    found = {each for each in rows if _reads_as_text(each.row)}
    for one, other in pairwise(rows) if found else ():
        found -= {a for a, b in ((one, other), (other, one)) if a in found and _resembles(a, b)}
    return found


def in_grids(rows: Block) -> set[DecoratedRow]:
    """Rows of a grid that is square as it stands, whose words may be its cells: one word among
    numbers, or words all through."""
    found = set()
    for n, group in groupby(rows, lambda each: len(each.row)):
        if len(grid := list(group)) != n:
            continue
        if any(WORD not in each.row.kinds for each in grid):
            found |= {
                each
                for each in grid
                if each.row.has_numbers and each.row.kinds.count(WORD) == 1
                if not each.before.endswith(":") and "=" not in each.row.marks
            }
        elif n > 2 and not any(each.row.has_numbers for each in grid):
            found |= set(grid)
    return found


def _reads_as_text(row: Row) -> bool:
    if words := row.kinds.count(WORD):
        return 2 * words >= len(row) - row.kinds.count(EMPTY) or has_prose(row)
    return _are_names(row) and all(map(str.isalpha, row.marks))


def _resembles(text: DecoratedRow, other: DecoratedRow) -> bool:
    """It has the same words around its cells, as in a log; or it is as long, and is no prose."""
    if _are_names(text.row):
        return False
    fewest, most = sorted((len(text.cells), len(other.cells)))
    if text.wording == other.wording and fewest and (most > 1 or not text.name):
        return True
    if not len(text.row) == len(other.row) > 2 or not (
        text.row.has_numbers or other.row.has_numbers
    ):
        return False
    return not has_prose(text.row) or any(map(is_prose, {*text.row.marks} & {*other.row.marks}))


def _are_names(row: Row) -> bool:
    """A word alone, such as True, is no cell."""
    are_distinct = len(set(row.marks)) >= min(len(row.marks), ALPHABET)
    return are_distinct and not row.has_numbers and FLAW not in row.kinds[1:]
