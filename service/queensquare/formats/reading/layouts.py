"""The squares in one block of rows, which nothing parts; and the choice between two readings."""

from collections import Counter
from itertools import groupby
from math import isqrt

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare
from queensquare.core.squares.grid import sum_type
from queensquare.formats.reading import decoration, margins
from queensquare.formats.reading.job import Job, counted
from queensquare.formats.reading.rows import (
    EMPTY,
    WORD,
    Row,
    joined,
)
from queensquare.formats.reading.squares import Square, is_clean, scaled, why_not_square

Readings = dict[str, list[Square]]  # by a few words on how each lies

_SAMPLE = 16  # the squares of a reading that are looked at to choose it


def squares_in(rows: list[Row], job: Job, several: bool = True) -> list[Square]:
    rows, notes = _without_empty_columns(rows)
    cells = [decoration.cells_of(row) for row in rows]
    found = [
        Square(square.rows, notes + beside + square.notes)
        for square, inside in margins.within_margins(cells, job)
        if (beside := decoration.beside_cells(rows[inside])) is not None
    ]
    if len(found) > 1:
        one, other = (" ".join(square.notes).lower()[:-1] for square in found[:2])
        raise NotASquare(
            f"The grid from line {rows[0].line} has two readings: one {one}, and one {other}. "
            "Send the square alone."
        )
    if found and len(found[0]) == len(rows):
        return found
    beside = decoration.beside_cells(rows) if all(cells) else None
    readings = {} if beside is None else _by_shape(cells, job, worded=bool(beside))
    readings = {how: each for how, each in readings.items() if several or len(each) == 1}
    if found and all(_evidence(each, job) <= _evidence(found, job) for each in readings.values()):
        return found
    if not readings:
        refusal = why_not_square(rows if beside is None else _as_shown(rows, cells), job)
        if len(folded(rows[0])) >= Job.least_order and len(rows) != len(rows[0]):  # one to a line
            refusal.facts["index"] = refusal.facts.get("row", 0)
        raise refusal
    squares = choose(readings, job)
    squares[0].notes[:0] = notes + (beside or [])
    return squares


def choose(readings: Readings, job: Job) -> list[Square]:
    """The only reading; or the one that has the largest magic square; or a refusal with both."""
    (how, squares), *others = readings.items()
    others = [each for each in others if not _are_same(each[1], squares, job)]
    if not others:
        return squares
    ranked = [(_evidence(each, job), name, each) for name, each in [(how, squares), *others]]
    best, second, *_ = sorted(ranked, key=lambda each: -each[0])
    if best[0] == second[0]:
        both = [
            f"{counted(len(each), 'square')} of order {len(each[0])} {name}"
            for _, name, each in (best, second)
        ]
        raise NotASquare(
            f"From line {squares[0].rows[0].line} there are two readings: {both[0]}, or {both[1]}. "
            "Use one separator, _ for a blank, and empty lines only between squares."
        )
    best[2][0].notes.append(f"Of two readings, took the one that is magic: {best[1]}.")
    return best[2]


def folded(row: Row) -> list[Row]:
    """n² cells as n rows; nothing if they are no square number."""
    n = isqrt(len(row))
    return [row.cut(n * r, n * r + n) for r in range(n)] if n * n == len(row) else []


def _by_shape(rows: list[Row], job: Job, worded: bool) -> Readings:
    """Each way in which the rows fall into squares with nothing left over."""
    if not all(map(is_clean, rows)):
        return {}
    height, widths = len(rows), set(map(len, rows))
    least = max(job.least_order, min(height + 1, Job.least_order)) if worded else job.least_order
    readings: Readings = {}
    if widths == {1} and height > 1:
        readings["with one cell to a line"] = _unfolded([joined(rows, job)], least, job)
    else:
        readings["on one line" if height == 1 else "one to a line"] = _unfolded(rows, least, job)
        streaks = [(n, list(group)) for n, group in groupby(rows, len)]
        if all(n >= Job.least_order and len(streak) % n == 0 for n, streak in streaks):
            stack = [
                Square(streak[top : top + n])
                for n, streak in streaks
                for top in range(0, len(streak), n)
            ]
            # Any list of triples has this shape, so it takes a magic square to show it.
            readings["one under another"] = stack if _evidence(stack, job) else []
        if height >= Job.least_order and len(widths) == 1 and len(rows[0]) % height == 0:
            job.check_count(len(rows[0]) // height)
            readings["side by side"] = [
                Square([row.cut(left, left + height) for row in rows])
                for left in range(0, len(rows[0]), height)
            ]
    for how, squares in readings.items():
        for square in squares[:1]:
            what = f"{len(square)} rows of {len(square)}"
            what = what if len(squares) == 1 else f"{len(squares)} squares"
            square.notes.append(f"Read the cells, {how}, as {what}.")
    return {how: squares for how, squares in readings.items() if squares}


def _unfolded(rows: list[Row], least: int, job: Job) -> list[Square]:
    """A square from each row. Its order, or the row's number, may stand before its cells."""
    orders = [isqrt(len(row)) for row in rows]
    spare = {len(row) - n * n for row, n in zip(rows, orders, strict=True)}
    if min(orders) < least or spare not in ({0}, {1}):
        return []
    notes = []
    if spare == {1}:
        firsts = [row.cut(0, 1).numbers() for row in rows]
        numbered = margins.counts([number for each in firsts for number in each], len(rows))
        if not (numbered and len(rows) > 1) and firsts != [[n] for n in orders]:
            return []
        rows, notes = [row.cut(1) for row in rows], ["Skipped the number before the cells."]
    job.check_count(len(rows))
    return [Square(folded(row), notes[:]) for row in rows]


def filled_columns(shapes: set[str]) -> list[int]:
    filled = np.zeros(max(map(len, shapes)), bool)
    for kinds in shapes:
        filled[: len(kinds)] |= np.frombuffer(kinds.encode(), np.uint8) != ord(EMPTY)
    return list(filled.nonzero()[0].tolist())


def _without_empty_columns(rows: list[Row]) -> tuple[list[Row], list[str]]:
    if not any(EMPTY in row.kinds for row in rows):
        return rows, []
    # A label for the totals may be all that its column holds.
    *above, last = (row.kinds for row in rows)
    cols = filled_columns({*above, EMPTY + last[1:] if above and last[0] == WORD else last})
    empty = cols[-1] + 1 - len(cols)
    if not empty or (len(rows) == 1 and empty > cols[0]):  # in one line, they are missing cells
        return rows, []
    kept = [row.cut(empty) if cols[0] == empty else row.only(cols) for row in rows]
    return kept, [f"Skipped {counted(empty, 'empty column')}."]


def _as_shown(rows: list[Row], cells: list[Row]) -> list[Row]:
    """What a refusal describes: the words too, if they fill the gaps in a grid."""
    is_grid = len(set(map(len, rows))) == 1 < len(set(map(len, cells)))
    return rows if is_grid or (len(rows) == len(rows[0]) and WORD in rows[0].kinds) else cells


def _are_same(squares: list[Square], others: list[Square], job: Job) -> bool:
    grids = ((scaled(a, job), scaled(b, job)) for a, b in zip(squares, others, strict=True))
    return len(squares) == len(others) and all(
        a.scale == b.scale and np.array_equal(a.numerators, b.numerators) for a, b in grids
    )


def _evidence(squares: list[Square], job: Job) -> int:
    """The largest order of a square that is nearly magic: most of its rows share a sum, most of
    its columns do, and most of its cells differ. A wrong reading has none, unless by design."""
    largest = 0
    for square in squares[:_SAMPLE]:
        checkpoint()
        if len(square) > largest:
            grid = scaled(square, job).numerators
            sums = [grid.sum(axis, dtype=sum_type(grid)).tolist() for axis in (0, 1)]
            sample = grid[:_SAMPLE].ravel().tolist()
            agree = all(2 * max(Counter(each).values()) > len(grid) for each in sums)
            largest = len(grid) if agree and 2 * len(set(sample)) > len(sample) else largest
    return largest
