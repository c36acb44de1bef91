"""Where a body has two readings: take the one that is magic, or refuse and name both."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare
from queensquare.core.squares.grid import sum_type
from queensquare.formats.reading.job import LEAST_ORDER, Job, counted
from queensquare.formats.reading.squares import Square, scaled

Readings = dict[str, list[Square]]  # by a few words on how each lies

_SAMPLE = 16  # the squares of a reading that are looked at to choose it


class TwoReadings(NotASquare):
    """No later attempt may settle it by a third."""


class Evidence(NamedTuple):
    order: int  # the largest of a nearly magic square
    right: int  # the squares whose rows and columns all have one sum


def choose(readings: Readings, job: Job) -> list[Square]:
    (how, squares), *others = readings.items()
    others = [each for each in others if not are_same(each[1], squares, job)]
    if not others:
        return squares
    ranked = [(evidence(each, job), name, each) for name, each in [(how, squares), *others]]
    best, second, *_ = sorted(ranked, key=lambda each: each[0], reverse=True)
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


def evidence(squares: list[Square], job: Job) -> Evidence:
    """Nearly magic means that most rows share a sum, most columns do, and most cells differ."""
    largest = right = 0
    for square in squares[:_SAMPLE]:
        checkpoint()
        grid = scaled(square, job).numerators
        sums = [Counter(grid.sum(axis, dtype=sum_type(grid)).tolist()) for axis in (0, 1)]
        sample = grid[:_SAMPLE].ravel().tolist()
        agree = all(2 * max(each.values()) > len(grid) for each in sums)
        if len(grid) >= LEAST_ORDER and agree and 2 * len(set(sample)) > len(sample):
            largest, right = max(largest, len(grid)), right + (len(sums[0] | sums[1]) == 1)
    return Evidence(largest, right)


def are_several(squares: list[Square], job: Job) -> bool:
    """Part of a large square has the shape of several small ones. So one of these must be nearly
    magic, or have different numbers from 1 to n²."""

    def is_normal(square: Square) -> bool:
        numbers = [each for row in square.rows for each in row.numbers() if each or not job.blanks]
        return len(numbers) == len(set(numbers).intersection(range(1, len(square) ** 2 + 1)))

    order, right = evidence(squares, job)  # at order 3, two sums often agree by chance
    sample = (square for square in squares[:_SAMPLE] if len(square) <= _SAMPLE)
    return right > 0 or order > LEAST_ORDER or any(map(is_normal, sample))


def are_same(squares: list[Square], others: list[Square], job: Job) -> bool:
    grids = ((scaled(a, job), scaled(b, job)) for a, b in zip(squares, others, strict=True))
    return len(squares) == len(others) and all(
        a.scale == b.scale and np.array_equal(a.numerators, b.numerators) for a, b in grids
    )
