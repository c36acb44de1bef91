"""The normal magic square that is nearest to a given one, found by comparing it with them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt
from typing import Literal

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.results import HoldsSquare
from queensquare.core.squares import order4
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.diagnosis import Change
from queensquare.core.squares.grid import Grid, dtype_for, oriented
from queensquare.core.squares.question.from_arguments import PartialSquare, as_question, cells_of
from queensquare.core.squares.rational import Number

Measure = Literal["cells", "total"]
MEASURES: tuple[Measure, ...] = ("cells", "total")
LARGEST_ORDER = 4  # order 5 has over two thousand million squares


@dataclass(frozen=True)
class Nearest(HoldsSquare):
    """What `nearest` returns."""

    square: list[list[Number]]
    distance: Number
    changes: list[Change]


def nearest(
    square: PartialSquare,
    by: Measure = "cells",
    *,
    start: Number = 1,
    step: Number = 1,
    require: str | Iterable[str] = (),
) -> Nearest:
    """Find the normal magic square of order 3 or 4 that differs least from this one.

    Args:
        square: rows of exact numbers, as for `complete`. A blank is filled at no cost.
        by: "cells" counts the cells that differ, and "total" adds up their differences. A tie
            goes to the square that is nearer by the other measure.
        start, step: the magic square holds start, start + step and so on.
        require: what else it must be, as for `complete`.

    Returns:
        A `Nearest`: the magic `square`, its `distance`, and the `changes` to the given cells.

    Raises:
        Refusal: if the grid is not a square of order 3 or 4, an argument is invalid, or no
            square meets `require`.

    >>> nearest([[8, 1, 6], [3, 5, 7], [4, 9, 12]], "total").changes
    [Change(row=2, col=2, old=12, new=2)]
    """
    by = arguments.one_of(by, "by", MEASURES)
    n = isqrt(len(cells := cells_of(square)))
    why = f"The nearest square is found at orders 3 and 4 only, not at order {n}."
    if n > LARGEST_ORDER:
        why += " Verify's fix mends one or two cells at any order."
        raise OverLimit(why, limit_name="largest_nearest_order", limit=LARGEST_ORDER)
    if n < 3:
        raise NotApplicable(why)

    question = as_question(n, cells, start=start, step=step, require=require)
    every, scale, old = _every_square(n), question.scale, question.cells
    for line in question.lines[2 * n + 2 :]:
        every = every[2 * every[:, line.cells].sum(axis=1) == len(line.cells) * (n * n - 1)]
    if not len(every):
        raise NotApplicable("No normal square of order 3 is pandiagonal.", parameter="require")
    first, stride = question.start_and_step
    values = [first + k * stride for k in range(n * n)]
    # gaps[cell, k] is how far the cell is from value number k.
    gaps = np.array([[0 if c is None else abs(c - v) for v in values] for c in old], dtype=object)
    gaps = gaps.astype(dtype_for(2**62, gaps.sum()))[range(n * n), every]
    changed, totals = np.count_nonzero(gaps, axis=1), gaps.sum(axis=1)
    best = np.lexsort((totals, changed) if by == "cells" else (changed, totals))[0]

    new = [values[k] for k in every[best]]
    own_scale, common = scale.reduced(new)
    numbers = [own_scale.number(value // common) for value in new]
    return Nearest(
        [numbers[top : top + n] for top in range(0, n * n, n)],
        changed.item(best) if by == "cells" else scale.number(totals.item(best)),
        [
            Change(*divmod(k, n), cell, numbers[k])
            for k, cell in enumerate(cells)
            if cell is not None and old[k] != new[k]
        ],
    )


@cache
def _every_square(order: int) -> Grid:
    """All 8 or 7,040 normal squares, each as a row of cells that count from 0."""
    bases = [magic_square(3).cells()] if order == 3 else list(map(order4.square_at, range(880)))
    turns = [oriented(np.arange(order**2).reshape(order, order), k).ravel() for k in range(8)]
    return np.reshape(bases, (-1, order**2))[:, turns].reshape(-1, order**2) - 1
