"""The squares in one block: one within its margins, or several that only the shape shows."""

from itertools import pairwise
from math import isqrt

from queensquare.formats.reading.finding import decoration, margins, trimming
from queensquare.formats.reading.finding.blocks import Block
from queensquare.formats.reading.finding.choice import (
    Evidence,
    Readings,
    are_several,
    choose,
    evidence,
)
from queensquare.formats.reading.job import LEAST_ORDER, Job
from queensquare.formats.reading.rows import EMPTY, Row, column, folded, joined
from queensquare.formats.reading.squares import Square, is_clean

_MOST_NAMES = 64  # that are looked at


def squares_in(block: Block, job: Job) -> list[Square]:
    """Nothing if the block makes none."""
    readings = trimming.readings(block, job)
    if not any(len(square) == len(block) for (square,) in readings.values()):
        # Margins that are explained say more than a shape does, unless the shape gives magic.
        to_beat = max((evidence(each, job) for each in readings.values()), default=Evidence())
        shapes = _by_shape(block, job)
        magic = {
            how: each for how, each in shapes.items() if readings and evidence(each, job).right
        }
        readings = magic if magic and not to_beat.order else readings or shapes
    return choose(readings, job) if readings else []


def _by_shape(block: Block, job: Job) -> Readings:
    """Each way in which the rows fall into squares with nothing left over."""
    rows = [each.cells for each in block]
    height, width = len(rows), len(rows[0])
    has_title = len({row.name for row in block}) not in (1, height)
    if not width or has_title or _has_shuffled_names(block) or not all(map(is_clean, rows)):
        return {}
    ways = {}
    if width == 1:
        ways["with one cell to a line"] = _unfolded([joined(rows, job)], 2, job)
    elif height > 1:
        ways["one to a line"] = _unfolded(rows, LEAST_ORDER, job)
    elif EMPTY not in block[0].row.kinds.lstrip(EMPTY):  # in one line, those are missing cells
        ways["on one line"] = _unfolded(rows, 2, job)
    if LEAST_ORDER <= height < width and width % height == 0:
        job.check_count(width // height)
        lefts = range(0, width, height)
        ways["side by side"] = [Square([row.cut(c, c + height) for row in rows]) for c in lefts]
    if LEAST_ORDER <= width < height and height % width == 0:
        # Brackets part rows that share a line, and such rows lie side by side.
        abreast = sum(row.line == rows[0].line for row in rows)
        if abreast > 1 and abreast * width == height:
            ways["side by side"] = [Square(rows[k::abreast]) for k in range(abreast)]
        if abreast == 1 or abreast % width == 0:
            tops = range(0, height, width)
            ways["one under another"] = [Square(rows[top : top + width]) for top in tops]
    is_list = height > width + 2 or len({row.name for row in block}) == height > 1
    ways = {
        how: each
        for how, each in ways.items()
        if each and (not each[1:] or (is_list and each[0].is_folded) or are_several(each, job))
    }
    if not ways or (notes := decoration.notes_on(block)) is None:
        return {}
    for how, (first, *others) in ways.items():
        what = f"{len(others) + 1} squares" if others else f"{len(first)} rows of {len(first)}"
        first.notes.extend([*notes, f"Read the cells, {how}, as {what}."])
    return ways


def _has_shuffled_names(block: Block) -> bool:
    """A solver may list "x5 = 5, x1 = 8" in any order, which is not that of the square."""
    marks = [mark for row in block[:_MOST_NAMES] for mark in row.row.marks[: 2 * _MOST_NAMES]]
    names = [(len(name), name) for name, sign in pairwise(marks) if sign == "="]
    is_one_each = len(block[0].cells) == 1 or bool(block[0].between)
    return is_one_each and names != sorted(names)


def _unfolded(rows: list[Row], least_order: int, job: Job) -> list[Square]:
    """A square from each row. Its order, or the row's number, may stand before its cells."""
    n = isqrt(len(rows[0]))
    if n < least_order or (spare := len(rows[0]) - n * n) > 1:
        return []
    job.check_count(len(rows))
    if spare:
        firsts = column(rows, 0, job).numbers()
        if firsts != [n] * len(rows) and not (rows[1:] and margins.counts(firsts, len(rows))):
            return []
    notes = ["Skipped the number before the cells."] * spare
    return [Square(folded(row.cut(spare)), notes[:], is_folded=True) for row in rows]
