"""The strategy when the numbers are laid down, and only their places are sought."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from math import gcd

import numpy as np

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.searches import beam, tabu, textbook, weighted_sums
from queensquare.core.squares.completion.searches.progress import EXHAUSTED, Progress
from queensquare.core.squares.completion.searches.time_sharing import in_turns, with_cpsat
from queensquare.core.squares.question import Task

# With so few blanks a beam of this width often sees everything, so it goes first.
_FEW_BLANKS, _NARROW = 16, 1000
# Up to here a beam that backtracks may finish in seconds. Its stack is about width × blanks² / 2
# candidates, which is what bounds its width.
_EXHAUSTIBLE_BLANKS, _BACKTRACKING_WIDTH = 32, 2000
# Where solutions abound, tabu search needs fewer moves than this for each blank.
_FIRST_MOVES_PER_BLANK = 5
# Each beam is so many times wider than the last, so the failed ones cost half of the one that wins.
# The widest that fits in memory is repeated, with other random choices.
_FIRST_WIDTH, _WIDENING, _WIDEST = 1000, 3, 50_000


def search(task: Task, limit: int, deadline: float) -> Iterator[Progress]:
    """Adding to all the numbers, or dividing them, changes nothing. So the searches get the least
    numbers of the same pattern: for any that step evenly, 1..n²."""
    low = task.pool[0]
    step = gcd(*(value - low for value in task.pool)) or 1
    least = replace(
        task,
        cells=tuple(None if value is None else (value - low) // step + 1 for value in task.cells),
        numbers="given",
        given=tuple((value - low) // step + 1 for value in task.pool),
    )
    if least.pool != task.pool and not _has_whole_solutions(least):
        yield EXHAUSTED
        return
    constant = sum(least.pool) // task.order
    own, constants = _own_searches(least, constant), range(constant, constant + 1)
    for found, exhaustive in with_cpsat(own, least, constants, limit, deadline):
        yield [tuple((value - 1) * step + low for value in each) for each in found], exhaustive


def _has_whole_solutions(task: Task) -> bool:
    solutions = lattice.solve(task)
    return sum(task.pool) % task.order == 0 and solutions is not None and solutions.denominator == 1


def _own_searches(task: Task, constant: int) -> Iterator[Progress]:
    counts, needs = task.equations(constant)
    pool, blanks = np.array(task.unused), len(task.blanks)
    consecutive = task.pool == tuple(range(1, len(task.cells) + 1))

    def beams() -> Iterator[Progress]:
        for attempt in count():
            if consecutive and task.require:
                yield textbook.fillings(task, seed=attempt), False
            width = min(_FIRST_WIDTH * _WIDENING**attempt, _WIDEST)
            yield from beam.search(counts, needs, pool, width, seed=attempt)

    if blanks <= _FEW_BLANKS:
        yield from beam.search(counts, needs, pool, _NARROW)
    if consecutive:
        yield textbook.fillings(task), False
    walk = tabu.search(counts, needs, pool)
    yield from islice(walk, _FIRST_MOVES_PER_BLANK * blanks)
    yield [], weighted_sums.fall_short(counts, needs, pool)
    # The more blanks, the more the walk deserves against the beams: the same at a hundred.
    shares = {beams(): 1.0, walk: (blanks / 100) ** 2}
    if blanks <= _EXHAUSTIBLE_BLANKS:
        shares[beam.search(counts, needs, pool, _BACKTRACKING_WIDTH, backtrack=True)] = 1
    yield from in_turns(shares)
