"""Which searches run when the numbers come from a pool or the primes, and for a count."""

from collections.abc import Iterator
from itertools import count, takewhile
from sys import maxsize

import numpy as np

from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import OverLimit
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.completion.searches import beam
from queensquare.core.squares.completion.searches.progress import (
    EXHAUSTED,
    GaveUp,
    Progress,
    Search,
    proving_if,
)
from queensquare.core.squares.completion.searches.simplex import constant_bounds
from queensquare.core.squares.completion.searches.time_sharing import (
    for_a_share,
    needing_cpsat,
    until,
)
from queensquare.core.squares.question import Question

_ENDLESS = 2**50  # stands for no bound. No search gets this far, so none is taken for a proof.
_LARGEST_COUNTED_SUM = 100_000  # a count lists every number that a cell may hold
# With so few blanks and sums, the beam often finds the least sum, or a proof, before CP-SAT has
# even loaded. So it goes first, for this share of the time.
FEW_BLANKS, _FEW_SUMS, BEAM_SHARE = 16, 5000, 0.4
_BEAM_CELLS, _WIDEST = 200_000, 2000  # its memory grows with the width times the numbers
# CP-SAT is quickest with few numbers to choose from. So it gets those near the average cell, and
# then more of them, with more effort, round by round.
_WIDENING, _CONFLICTS_PER_NUMBER, _MOST_NUMBERS = 1.5, 100, 5000


def search(question: Question, solutions: Lattice, limit: int, deadline: float) -> Search:
    """Search for fillings from a pool or from the primes."""
    if not (constants := _constants(question, solutions)):
        yield EXHAUSTED
        return
    suits_a_beam = _has_few(question, constants) if question.listed else constants[0] < _FEW_SUMS
    if suits_a_beam and len(question.blanks) <= FEW_BLANKS:
        yield from for_a_share(BEAM_SHARE, deadline, beams(question, constants))
    yield from until(deadline, _in_rounds(question, constants, limit))


def _in_rounds(question: Question, constants: range, limit: int) -> Search:
    n, cpsat = question.order, (yield from needing_cpsat(question))
    average = sum(question.clues) // len(question.clues) if question.clues else 0
    average = min(max(average, constants[0] // n), constants[-1] // n)
    lowest, highest = question.unused[0], _ceiling(question, constants[-1])
    wanted = len(question.blanks) * _WIDENING
    for reach in (int(_WIDENING**k) for k in count()):
        numbers = _between(question, average - reach, min(average + reach, highest))
        is_all = average - reach <= lowest and highest <= average + reach
        is_last = is_all or len(numbers) > _MOST_NUMBERS
        if is_last or len(numbers) >= wanted:
            effort = maxsize if is_last else _CONFLICTS_PER_NUMBER * len(numbers)
            tried = cpsat.search_among(question, constants, numbers, limit, effort)
            yield from proving_if(is_all, tried)
            if is_last:
                raise GaveUp(f"the numbers from {numbers[0]} to {numbers[-1]}")
            wanted = len(numbers) * _WIDENING


def is_bounded(question: Question, solutions: Lattice) -> bool:
    """Whether the question puts a bound on the cells, so that its solutions can be counted."""
    if question.kind.may_repeat:
        return not solutions.parameters
    return _constants(question, solutions).stop < _ENDLESS


def each_once(question: Question, solutions: Lattice) -> Search:
    """Every filling of a question that `is_bounded`, with no repeats, in constant memory."""
    constants = _constants(question, solutions)
    if not question.listed and constants[-1] > _LARGEST_COUNTED_SUM:
        why = f"To count with no pool or values, the sum must be at most {_LARGEST_COUNTED_SUM}."
        raise OverLimit(why, limit_name="largest_counted_sum", limit=_LARGEST_COUNTED_SUM)
    if _has_few(question, constants):
        yield from beams(question, constants)
    else:
        cpsat = yield from needing_cpsat(question)
        numbers = _between(question, question.unused[0], _ceiling(question, constants[-1]))
        yield from cpsat.search_among(question, constants, numbers, maxsize, maxsize)


def _has_few(question: Question, constants: range) -> bool:
    return len(constants) <= _FEW_SUMS or question.order == 3


def beams(question: Question, constants: range) -> Iterator[Progress]:
    """Every filling, from the least constant up, by the beam that backtracks."""
    below = min(question.unused, default=0) - 1  # a beam takes positive numbers
    # In a 3×3 the constant is three times the centre.
    centres = sorted(set(question.listed)) or question.kind.choices(question, constants[0] // 3)
    triples = takewhile(constants.stop.__gt__, (3 * centre for centre in centres))
    for constant in filter(constants.__contains__, triples) if question.order == 3 else constants:
        numbers = _between(question, below + 1, _ceiling(question, constant))
        if len(numbers) >= len(question.blanks):
            counts, needs = question.equations(constant)
            needs, pool = needs - below * counts.sum(axis=1), np.array(numbers) - below
            width = min(_BEAM_CELLS // len(pool) + 1, _WIDEST)
            for found, _ in beam.search(counts, needs, pool, width, backtrack=True):
                yield [tuple(value + below for value in each) for each in found], False
    yield EXHAUSTED


def _constants(question: Question, solutions: Lattice) -> range:
    """The magic constants that the lines and the numbers may allow."""
    n, blanks, clues = question.order, len(question.blanks), sum(question.clues)
    least, most = -(-(clues + sum(question.unused[:blanks])) // n), _ENDLESS
    fixed, stride = solutions.constant.get(FIXED, 0), lattice.stride(solutions.constant)
    if not stride:
        return range(fixed, fixed + 1)
    if question.given:
        most = (clues + sum(question.unused[-blanks:])) // n
    elif bounds := constant_bounds(solutions):
        least, most = max(least, bounds[0]), most if bounds[1] is None else bounds[1]
    else:
        return range(0)
    return range(least + (fixed - least) % stride, most + 1, stride)


def _ceiling(question: Question, constant: int) -> int:
    """The most that a cell may hold. Among positive numbers, none exceeds the sum of its line."""
    return question.listed[-1] if question.listed else constant


def _between(question: Question, low: int, high: int) -> list[int]:
    """The numbers from low to high that may fill a blank."""
    if question.listed:
        return [value for value in question.unused if low <= value <= high]
    choices = checkpointed(takewhile(high.__ge__, question.kind.choices(question, low)))
    return sorted(set(choices).difference(question.clues))
