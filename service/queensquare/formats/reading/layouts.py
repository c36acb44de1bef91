"""The squares in one block of rows, which nothing parts; and the choice between two readings."""

from collections import Counter
from itertools import groupby, pairwise
from math import isqrt

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare
from queensquare.core.squares.grid import sum_type
from queensquare.formats.reading import decoration, margins
from queensquare.formats.reading.job import LEAST_ORDER, Job, counted
from queensquare.formats.reading.rows import EMPTY, WORD, Row, joined
from queensquare.formats.reading.squares import Square, is_clean, scaled, why_not_square

Readings = dict[str, list[Square]]  # by a few words on how each lies

_SAMPLE = 16  # the squares of a reading that are looked at to choose it


def squares_in(rows: list[Row], job: Job, several: bool = True) -> list[Square]:
    """One square within its margins, unless the block's shape gives better ones."""
    last_is_apart = not job.blanks and _last_is_apart(rows)
    rows, notes = _without_empty_columns(rows)
    cells = [decoration.cells_of(row) for row in rows]
    found = _within_margins(rows, cells, last_is_apart, job)
    if not found or len(found[0]) < len(rows):
        beside = decoration.beside_cells(rows) if all(cells) else None
        readings = {} if beside is None else _by_shape(cells, job, worded=bool(beside))
        readings = {how: each for how, each in readings.items() if several or len(each) == 1}
        if not found and not readings:
            raise _refusal(rows, cells if beside is not None else rows, job)
        if not found or any(_evidence(r, job) > _evidence(found, job) for r in readings.values()):
            found, notes = choose(readings, job), notes + (beside or [])
    found[0].notes[:0] = notes
    return found


def _within_margins(
    rows: list[Row], cells: list[Row], last_is_apart: bool, job: Job
) -> list[Square]:
    """One square or none. A lone cell within margins is left to `single_cell`."""
    fits = margins.within_margins(cells, job, last_is_apart)
    if len(fits) > 1:  # "Row 1" belongs with "Row 2" rather than "Row 2" with "Total"
        fits = [fit for fit in fits if len(set(map(decoration.wording, rows[fit[1]]))) == 1] or fits
    found = [
        Square(square.rows, beside + square.notes)
        for square, inside in fits
        if (len(square) > 1 or not square.notes)
        and (beside := decoration.beside_cells(rows[inside])) is not None
    ]
    if len(found) > 1:
        one, other = (" ".join(square.notes).lower()[:-1] for square in found[:2])
        raise NotASquare(
            f"The grid from line {rows[0].line} has two readings: one {one}, and one {other}. "
            "Send the square alone."
        )
    return found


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
            f"From line {squares[0].line} there are two readings: {both[0]}, or {both[1]}. "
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
    least = LEAST_ORDER if worded and len(rows) > 1 else job.least_order
    if len(rows) > 1 and all(len(row) == 1 for row in rows):
        readings = {"with one cell to a line": _unfolded([joined(rows, job)], least, job)}
    else:
        readings = {
            "on one line" if len(rows) == 1 else "one to a line": _unfolded(rows, least, job),
            "one under another": _stacked(rows, job),
            "side by side": _side_by_side(rows, job),
        }
    readings = {how: squares for how, squares in readings.items() if squares}
    for how, (first, *others) in readings.items():
        what = f"{len(others) + 1} squares" if others else f"{len(first)} rows of {len(first)}"
        first.notes.append(f"Read the cells, {how}, as {what}.")
    return readings


def _stacked(rows: list[Row], job: Job) -> list[Square]:
    streaks = [(n, list(group)) for n, group in groupby(rows, len)]
    if any(n < LEAST_ORDER or len(streak) % n for n, streak in streaks):
        return []
    stack = [Square(each[top : top + n]) for n, each in streaks for top in range(0, len(each), n)]
    # Any list of triples has this shape, so it takes a magic square to show it.
    return stack if len(stack) > 1 and _evidence(stack, job) else []


def _side_by_side(rows: list[Row], job: Job) -> list[Square]:
    n, width = len(rows), len(rows[0])
    if not LEAST_ORDER <= n < width or width % n or any(len(row) != width for row in rows):
        return []
    job.check_count(width // n)
    return [Square([row.cut(left, left + n) for row in rows]) for left in range(0, width, n)]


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
    shapes = [row.kinds for row in rows]
    for k in (0, -1) if len(rows) > 2 else ():  # a corner's label may be all that its column holds
        shapes[k] = EMPTY + shapes[k][1:] if shapes[k][0] == WORD else shapes[k]
    cols = filled_columns(set(shapes))
    empty = cols[-1] + 1 - len(cols)
    if not empty or (len(rows) == 1 and empty > cols[0]):  # in one line, they are missing cells
        return rows, []
    kept = [row.cut(empty) if cols[0] == empty else row.only(cols) for row in rows]
    return kept, [f"Skipped {counted(empty, 'empty column')}."]


def _last_is_apart(rows: list[Row]) -> bool:
    """Whether a gap or a rule sets off the last row or the last column, and no other."""
    if len(rows) < 3:
        return False
    *steps, last_step = (below.line - row.line for row, below in pairwise(rows))
    cells, _, last = rows[0].kinds.strip(EMPTY).partition(EMPTY)
    return last_step > max(steps) or len(cells) > len(last.lstrip(EMPTY)) == 1


def _refusal(rows: list[Row], cells: list[Row], job: Job) -> NotASquare:
    """It describes the cells, or the words too if they fill the gaps in a grid."""
    is_grid = len(set(map(len, rows))) == 1 < len(set(map(len, cells)))
    is_square = len(rows) == len(rows[0])
    refusal = why_not_square(rows if is_grid or is_square and WORD in rows[0].kinds else cells, job)
    if len(folded(rows[0])) >= LEAST_ORDER and not is_square:  # squares, one to a line
        refusal.facts["index"] = refusal.facts.get("row", 0)
    return refusal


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
