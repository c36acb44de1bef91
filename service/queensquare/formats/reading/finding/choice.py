"""Where a body has two readings: take the one that is magic, or refuse and name both."""

from collections import Counter

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare
from queensquare.core.squares.grid import sum_type
from queensquare.formats.reading.job import Job, counted
from queensquare.formats.reading.squares import Square, scaled

Readings = dict[str, list[Square]]  # by a few words on how each lies

_SAMPLE = 16  # the squares of a reading that are looked at to choose it


class TwoReadings(NotASquare):
    """No later attempt may settle it by a third."""


def choose(readings: Readings, job: Job) -> list[Square]:
    (how, squares), *others = readings.items()
    others = [each for each in others if not _are_same(each[1], squares, job)]
    if not others:
        return squares
    ranked = [(evidence(each, job), name, each) for name, each in [(how, squares), *others]]
    best, second, *_ = sorted(ranked, key=lambda each: -each[0])
    if best[0] == second[0]:
        both = [
            f"{counted(len(each), 'square')} of order {len(each[0])} {name}"
            for _, name, each in (best, second)
        ]
        raise TwoReadings(
            f"From line {squares[0].line} there are two readings: {both[0]}, or {both[1]}. "
            "Use one separator, _ for a blank, and empty lines only between squares."
        )
    best[2][0].notes.append(f"Of two readings, took the one that is magic: {best[1]}.")
    return best[2]


def evidence(squares: list[Square], job: Job) -> int:
    """The largest order of a square that is nearly magic: most of its rows share a sum, most of
    its columns do, and most of its cells differ. A wrong reading has none, unless by design."""
    largest = 0
    for square in squares[:_SAMPLE]:
        checkpoint()
        if len(square) > max(largest, 2):
            grid = scaled(square, job).numerators
            sums = [grid.sum(axis, dtype=sum_type(grid)).tolist() for axis in (0, 1)]
            sample = grid[:_SAMPLE].ravel().tolist()
            agree = all(2 * max(Counter(each).values()) > len(grid) for each in sums)
            largest = len(grid) if agree and 2 * len(set(sample)) > len(sample) else largest
    return largest


def _are_same(squares: list[Square], others: list[Square], job: Job) -> bool:
    grids = ((scaled(a, job), scaled(b, job)) for a, b in zip(squares, others, strict=True))
    return len(squares) == len(others) and all(
        a.scale == b.scale and np.array_equal(a.numerators, b.numerators) for a, b in grids
    )
