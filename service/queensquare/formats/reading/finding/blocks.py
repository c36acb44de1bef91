"""Group the rows into blocks: streaks of rows whose cells line up."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise, repeat

from queensquare.core.cancellation import checkpoint
from queensquare.formats.reading.finding.decoration import DecoratedRow, decorated
from queensquare.formats.reading.rows import BLANK, EMPTY, WORD, Row
from queensquare.formats.reading.squares import Square

Block = tuple[DecoratedRow, ...]
Found = list[tuple[Block, list[Square]]]  # each block with its squares

_RULE_SIGNS = "-=+:~*— "


def without_gaps(rows: list[Row], notes: list[str]) -> Block:
    """Empty and ruled lines are dropped. Each other row knows how many stood above it."""
    among_cells = {mark for row in rows if row.has_numbers for mark in row.marks}
    kept, gap = [], 0
    for k, row in enumerate(rows):
        checkpoint()
        if _is_gap(row) and not _may_be_blanks(rows, k, among_cells):
            gap += 1
            notes += ["Skipped ruled or empty lines."] * bool(row)
        else:
            kept.append(decorated(row, gap))
            gap = 0
    return tuple(kept)


def _is_gap(row: Row) -> bool:
    return not row.has_numbers and not any(
        mark.strip(_RULE_SIGNS + "_" * (len(mark) > 2)) for mark in row.marks
    )


def _may_be_blanks(rows: list[Row], k: int, among_cells: set[str]) -> bool:
    """As empty fields are, and dashes that also stand among the cells or fill up a square."""
    row = rows[k]
    if not row.marks or (len(row) == 1 and any(row.marks[0])):
        return False
    if set(row.marks) <= among_cells | {""}:
        return WORD not in row.kinds or set(row.marks) == {"-"}
    is_blanks = row.kinds.strip(EMPTY) == BLANK * len(row) and max(map(len, row.marks)) < 3
    alike = sum(len(each) == len(row) for each in rows[max(0, k - len(row)) : k + len(row) + 1])
    return is_blanks and alike <= len(row)


def between_gaps(rows: Block) -> list[list[Block]]:
    """Each grouping in which a gap parts a streak, if it is wider than those that space it."""
    return [[part for each in streaks for part in parted(each)] for streaks in _streaks(rows)]


def across_gaps(rows: Block, titles: set[DecoratedRow]) -> list[list[Block]]:
    """Each grouping in which neither gaps nor titles without cells part anything."""
    asides = [(row,) for row in rows if row in titles and len(row.cells) < 2]
    others = tuple(row for row in rows if row not in titles or len(row.cells) > 1)
    return [asides + streaks for streaks in _streaks(others)]


def _streaks(rows: Block) -> Iterator[list[Block]]:
    """The loosest grouping first. In the others a label begins a square, or tells a title from
    rows of as many cells, as in "Sums: 15 15 15"."""
    labellings: list[Iterable[object]] = [repeat(None)]
    if any(row.before or row.between for row in rows):
        labellings += [
            accumulate(map(_begins_square, (rows[0], *rows), rows, (*rows[1:], rows[-1]))),
            ((bool(row.name), row.between) for row in rows),
            ((row.label, row.between) for row in rows),
        ]
    for labels in labellings:
        groups = groupby(zip(rows, labels, strict=False), lambda each: (each[0].shape, each[1]))
        yield [tuple(row for row, _ in group) for _, group in groups]


def _begins_square(above: DecoratedRow, row: DecoratedRow, below: DecoratedRow) -> bool:
    return bool(row.before) and not (above.before and below.before)


def spacing(rows: Block) -> int:
    """The gap that only spaces these rows."""
    return min((row.gap for row in rows[1:]), default=0)


def parted(streak: Block) -> list[Block]:
    usual = spacing(streak)
    starts = [k for k, row in enumerate(streak) if k and row.gap > usual]
    return [streak[a:b] for a, b in pairwise([0, *starts, len(streak)])]
