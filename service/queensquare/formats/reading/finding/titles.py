"""Which rows may be skipped as text, and which are rows of a square that went wrong."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from queensquare.formats.reading.finding import margins
from queensquare.formats.reading.finding.blocks import Block, Found, parted
from queensquare.formats.reading.finding.decoration import DecoratedRow, has_prose, is_prose
from queensquare.formats.reading.job import MOST_IN_TEXT
from queensquare.formats.reading.rows import BLANK, FLAW, FRACTION, WORD, Row

Titles = set[DecoratedRow]


def titles(rows: Block) -> Titles:
    """The rows with words. In a grid that is square as it stands: prose, or a header."""
    found = {row for row in rows if WORD in row.row.kinds or is_header(row.row)}
    found |= {row for row in rows if row.row.kinds == FRACTION}  # a page's number, or a date
    for grid in _square_grids(rows) if found else ():
        if len(grid) > 2 and any(each.row.has_numbers for each in grid):
            found -= {each for each in grid if not (has_prose(each.row) or is_header(each.row))}
    return found


def beside(found: Found, text: Titles) -> Titles:
    """Without those that are worded as a square's rows are, or hold as many numbers as one."""
    inside = [row for block, squares in found if squares for row in block]
    likenesses = {each for row in inside for each in _likenesses(row)}
    others = (row for block, squares in found if not squares for row in block)
    kept = {row for row in others if row in text and likenesses.isdisjoint(_likenesses(row))}
    tabular = {row for row in kept if _is_mostly_cells(row.row)}
    square = next((each[0].rows for _, each in found if each and not each[0].is_folded), [])
    sums = margins.Sums(square)
    tabular -= {row for row in tabular if square and margins.restates(row.cells, sums)}
    for is_table, group in groupby((r for block, _ in found for r in block), tabular.__contains__):
        if is_table and _count_distinct(table := list(group)) > MOST_IN_TEXT:
            are_lines = margins.are_lines([row.cells for row in table], sums)
            kept.difference_update([] if are_lines else table)
    return kept


def strictly(rows: Block, text: Titles) -> Titles:
    """Where no square stands out: only prose and headers, and not if they are like the next row or
    fill a grid that is square as it stands."""
    kept = {row for row in text if _is_sentence(row.row) or not row.row.has_numbers}
    for one, other in pairwise(rows) if text else ():
        is_alike = not _likenesses(one).isdisjoint(_likenesses(other))
        if is_alike or (one.name and one.name == other.name and one.cells and other.cells):
            kept -= {one, other}
    for grid in _square_grids(rows):
        if len(grid) > 2 or not text.issuperset(grid):
            is_named = is_header(grid[0].row) and any(each.row.has_numbers for each in grid)
            kept -= {r for r in grid[is_named:] if r.before[-1:] != ":" and "=" not in r.row.marks}
    return kept


def _square_grids(rows: Block) -> Iterator[Block]:
    for n, group in groupby(rows, lambda each: len(each.row)):
        streak = tuple(group)
        yield from [streak] if len(streak) == n else (g for g in parted(streak) if len(g) == n)


def is_header(row: Row) -> bool:
    """Names that all differ."""
    are_distinct = len(set(row.marks)) >= min(len(row.marks), margins.ALPHABET)
    are_names = WORD in row.kinds or all(map(str.isalpha, row.marks))
    return are_distinct and are_names and not row.has_numbers and FLAW not in row.kinds[1:]


def _likenesses(row: DecoratedRow) -> set[object]:
    """What rows of one table share: their wording, a word and their length, or bare labels."""
    if WORD not in row.row.kinds or is_header(row.row):
        return set()
    words = filter(None, row.row.marks) if len(row.row) > 2 else ()
    found: set[object] = {(len(row.row), word) for word in words}
    if row.cells:
        found |= {row.wording} if has_prose(row.row) else {row.wording, row.shape}
    return found


def _is_sentence(row: Row) -> bool:
    """It has a word of two letters, or is as "n = 3" and "3 x 3" are."""
    if len(row) == 3 and row.kinds[1] == WORD and (row.marks[1:] or row.marks[0] in "xX×"):
        return True
    return any(map(is_prose, row.marks))


def _is_mostly_cells(row: Row) -> bool:
    return row.has_numbers and 2 * row.kinds.count(WORD) < len(row)


def _count_distinct(rows: list[DecoratedRow]) -> int:
    """Numbers and blanks, as far as it matters."""
    firsts = (each.row.cut(0, 8 * MOST_IN_TEXT) for each in rows[:MOST_IN_TEXT])
    heads = [row.cut(0, len(row.kinds.rstrip(BLANK))) for row in firsts]  # a title's padding goes
    blanks = sum(len(row.marks) - row.kinds.count(WORD) for row in heads)
    return blanks + len({number for row in heads for number in row.numbers()})
