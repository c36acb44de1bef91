"""The squares in one block: one within its margins, or several that only the shape shows."""

from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from queensquare.formats.reading.finding import decoration, margins, trimming
from queensquare.formats.reading.finding.blocks import Block
from queensquare.formats.reading.finding.choice import (
    Readings,
    TwoReadings,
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
    if not readings:
        readings = _by_shape(block, job)
    elif not any(
        len(each[0]) == len(block) or evidence(each, job).order for each in readings.values()
    ):
        # Margins that are explained say more than a shape does, unless only the shape gives magic.
        shapes = _by_shape(block, job).items()
        readings = {how: each for how, each in shapes if evidence(each, job).right} or readings
    return choose(readings, job) if readings else []


def _by_shape(block: Block, job: Job) -> Readings:
    """Each way in which the rows fall into squares with nothing left over."""
    rows, names = [each.cells for each in block], {each.name for each in block}
    has_title = len(names) not in (1, len(block))
    if has_title or not rows[0] or not all(map(is_clean, rows)):
        return {}
    is_list = len(rows) > len(rows[0]) + 2 or len(names) > 1
    ways = {
        how: each
        for how, each in _shapes(block, rows, job)
        if len(each) == 1 or (each and (is_list and each[0].is_folded or are_several(each, job)))
    }
    if not ways or (notes := decoration.notes_on(block)) is None:
        return {}
    _check_names_are_in_order(block)
    for how, (first, *others) in ways.items():
        what = f"{len(others) + 1} squares" if others else f"{len(first)} rows of {len(first)}"
        first.notes.extend([*notes, f"Read the cells, {how}, as {what}."])
    return ways


def _shapes(block: Block, rows: list[Row], job: Job) -> Iterator[tuple[str, list[Square]]]:
    height, width = len(rows), len(rows[0])
    if width == 1:
        yield "with one cell to a line", _unfolded([joined(rows, job)], 2, job)
    elif height > 1:
        yield "one to a line", _unfolded(rows, LEAST_ORDER, job)
    elif EMPTY not in block[0].row.kinds.lstrip(EMPTY):  # in one line, those are missing cells
        yield "on one line", _unfolded(rows, 2, job)
    if LEAST_ORDER <= height < width and width % height == 0:
        job.check_count(width // height)
        lefts = range(0, width, height)
        yield "side by side", [Square([row.cut(c, c + height) for row in rows]) for c in lefts]
    if LEAST_ORDER <= width < height and height % width == 0:
        abreast = sum(row.line == rows[0].line for row in rows)  # brackets part rows on one line
        if abreast * width == height:
            yield "side by side", [Square(rows[k::abreast]) for k in range(abreast)]
        if abreast == 1 or abreast % width == 0:
            tops = range(0, height, width)
            yield "one under another", [Square(rows[top : top + width]) for top in tops]


def _check_names_are_in_order(block: Block) -> None:
    """A solver may list "x5 = 5, x1 = 8" in any order."""
    marks = [mark for row in block[:_MOST_NAMES] for mark in row.row.marks[: 2 * _MOST_NAMES]]
    names = [(len(name), name) for name, sign in pairwise(marks) if sign == "="]
    if (len(block[0].cells) == 1 or block[0].between) and names != sorted(names):
        raise TwoReadings(
            f"The cells from line {block[0].row.line} may be in the order written, or in that of "
            "their names. Send them row by row."
        )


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
