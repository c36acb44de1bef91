"""Which searches run when the numbers are known, and only their places are sought."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from math import gcd

import numpy as np

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.searches import beam, tabu, textbook, weighted_sums
from queensquare.core.squares.completion.searches.progress import EXHAUSTED, Progress
from queensquare.core.squares.completion.searches.time_sharing import in_turns, with_cpsat
from queensquare.core.squares.question import Question

# With so few blanks a beam of this width often sees everything, so it goes first.
_FEW_BLANKS, _NARROW_WIDTH = 16, 1000
# With up to this many blanks, a beam that backtracks may try everything in seconds. Its stack holds
# about width × blanks² / 2 candidates, so memory limits its width.
_EXHAUSTIBLE_BLANKS, _BACKTRACKING_WIDTH = 32, 2000
# Where solutions abound, tabu search needs fewer moves than this for each blank.
_FIRST_MOVES_PER_BLANK = 5
# Each beam is three times as wide as the last, so those that fail cost half as much as the next.
# The widest that fits in memory is repeated, with other random choices.
_FIRST_WIDTH, _WIDENING, _WIDEST = 1000, 3, 50_000


def search(question: Question, limit: int, deadline: float) -> Iterator[Progress]:
    """Search with the smallest numbers that have the same pattern, and convert the answers back.

    A square stays magic when all its cells are shifted or scaled. So 10, 20, … 90 is searched for
    as 1, 2, … 9.
    """
    low = question.fixed_numbers[0]
    step = gcd(*(value - low for value in question.fixed_numbers)) or 1
    smallest = replace(
        question,
        cells=tuple(
            None if value is None else (value - low) // step + 1 for value in question.cells
        ),
        numbers="given",
        given=tuple((value - low) // step + 1 for value in question.fixed_numbers),
    )
    if smallest.fixed_numbers != question.fixed_numbers and not _has_whole_solutions(smallest):
        yield EXHAUSTED
        return
    constant = sum(smallest.fixed_numbers) // question.order
    own, constants = _own_searches(smallest, constant), range(constant, constant + 1)
    for found, exhaustive in with_cpsat(own, smallest, constants, limit, deadline):
        yield [tuple((value - 1) * step + low for value in each) for each in found], exhaustive


def _has_whole_solutions(question: Question) -> bool:
    solutions = lattice.solve(question)
    return (
        sum(question.fixed_numbers) % question.order == 0
        and solutions is not None
        and solutions.denominator == 1
    )


def _own_searches(question: Question, constant: int) -> Iterator[Progress]:
    counts, needs = question.equations(constant)
    pool, blanks = np.array(question.unused), len(question.blanks)
    consecutive = question.fixed_numbers == tuple(range(1, len(question.cells) + 1))

    def beams() -> Iterator[Progress]:
        for attempt in count():
            if consecutive and question.require:
                yield textbook.fillings(question, seed=attempt), False
            width = min(_FIRST_WIDTH * _WIDENING**attempt, _WIDEST)
            yield from beam.search(counts, needs, pool, width, seed=attempt)

    if blanks <= _FEW_BLANKS:
        yield from beam.search(counts, needs, pool, _NARROW_WIDTH)
    if consecutive:
        yield textbook.fillings(question), False
    tabu_search = tabu.search(counts, needs, pool)
    yield from islice(tabu_search, _FIRST_MOVES_PER_BLANK * blanks)
    yield [], weighted_sums.prove_impossible(counts, needs, pool)
    # Tabu search does better the more blanks there are. At 100 it gets as much time as the beams.
    shares = {beams(): 1.0, tabu_search: (blanks / 100) ** 2}
    if blanks <= _EXHAUSTIBLE_BLANKS:
        shares[beam.search(counts, needs, pool, _BACKTRACKING_WIDTH, backtrack=True)] = 1
    yield from in_turns(shares)
