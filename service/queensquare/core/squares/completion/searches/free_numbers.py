"""Which searches run when the numbers must be chosen: distinct and positive, or any at all."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np

from queensquare.core.cancellation import OutOfTime, checkpoint
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.completion.searches import (
    backtracking,
    beam,
    fixed_numbers,
    tabu,
    textbook,
    tidying,
    weighted_sums,
)
from queensquare.core.squares.completion.searches.progress import Progress
from queensquare.core.squares.completion.searches.time_sharing import (
    for_a_share,
    in_turns,
    with_cpsat,
)
from queensquare.core.squares.grid import Grid, normal_constant
from queensquare.core.squares.question import Filling, Question

# With this few free parameters, as at orders 3 and 4, `tidying` does better than tabu search.
_FEW_PARAMETERS = 8
# With more free parameters than this, one step of backtracking takes over a tenth of a second.
_MOST_BACKTRACKING_PARAMETERS = 40
# A tabu search that has failed for this many moves starts again, from numbers further apart.
_MOVES, _MOVES_PER_BLANK = 300, 10
_SPREADING, _SPREADS = 1.5, 8
# A beam mostly fails because its numbers were badly guessed, so many narrow beams beat a wide one.
_BEAM_WIDTH = 1000
# If the constant is open, CP-SAT tries those up to this many times `_roomy_constant`.
_CPSAT_REACH = 4


def distinct(
    question: Question, solutions: Lattice, limit: int, deadline: float
) -> Iterator[Progress]:
    """Search for fillings in which every cell is positive and no two are equal."""
    constant = lattice.fixed_value(solutions.constant)
    least = sorted([*question.clues, *question.unused])
    if constant is not None and question.order * constant == sum(least):
        # The least numbers are the only ones small enough.
        given = replace(question, numbers="given", given=tuple(least))
        yield from fixed_numbers.search(given, limit, deadline)
        return
    if constant is None:
        constants = range(
            1, _CPSAT_REACH * _roomy_constant(question, solutions, len(question.cells))
        )
    else:
        question, constants = replace(question, asked_sum=constant), range(constant, constant + 1)

    yield _textbook(question, solutions, positive=True), False
    if len(solutions.parameters) <= _FEW_PARAMETERS:
        yield _distinct_only(question, tidying.tidied(question, solutions)), False
    first = True
    own = _own_searches(question, solutions)
    for found, exhaustive in with_cpsat(own, question, constants, limit, deadline):
        if found and first:
            tidier = _distinct_only(question, tidying.tidied(question, solutions, found[0]))
            found, first = tidier + found, False
        yield found, exhaustive


def any_numbers(question: Question, solutions: Lattice, deadline: float) -> Iterator[Progress]:
    """Any solution of the line sums will do, so all the work here goes into finding a tidy one."""
    found = []
    with suppress(OutOfTime):
        found = _textbook(question, solutions, positive=False)
    if not found:
        found = [tidying.scattered(question, solutions)]
        if len(solutions.parameters) > _FEW_PARAMETERS:
            tabu_searches = islice(
                _tabu_searches(question, solutions, positive=False),
                2 * _moves_per_attempt(question),
            )
            with suppress(OutOfTime):
                found += next(
                    (each for each, _ in for_a_share(0.5, deadline, tabu_searches) if each), []
                )
        start = min(found, key=lambda filling: tidying.untidiness(question, filling))
        found = tidying.tidied(question, solutions, start)
    for filling in chain(found, lattice.fillings_around(question, solutions, found[0])):
        yield [filling], False


def _own_searches(question: Question, solutions: Lattice) -> Iterator[Progress]:
    if question.constant is not None:
        # These are the most uneven distinct numbers with the right total. Any others are an average
        # of arrangements of them, so a proof for these holds for all.
        uneven = np.array(question.unused)
        uneven[-1] += (
            question.order * question.constant - sum(question.clues) - sum(question.unused)
        )
        yield [], weighted_sums.prove_impossible(*question.equations(question.constant), uneven)
    tabu_searches = _tabu_searches(question, solutions, positive=True)
    if len(solutions.parameters) > _FEW_PARAMETERS:
        yield from islice(tabu_searches, _moves_per_attempt(question))
        yield _distinct_only(question, tidying.tidied(question, solutions)), False
    shares = {tabu_searches: 1.0, _beam_searches(question, solutions): 1.0}
    if len(solutions.parameters) <= _MOST_BACKTRACKING_PARAMETERS:
        shares[backtracking.search(question, solutions)] = 1
    yield from in_turns(shares)


def _distinct_only(question: Question, fillings: list[Filling]) -> list[Filling]:
    return [each for each in fillings if tidying.untidiness(question, each)[:2] == (0, False)]


def _textbook(question: Question, solutions: Lattice, positive: bool) -> list[Filling]:
    """Textbook squares of consecutive numbers that fit the clues. No square is tidier."""
    n, constant = question.order, lattice.fixed_value(solutions.constant)
    if constant is None:
        start = max(max(question.clues, default=1) - n * n + 1, 1)
    else:
        start, rest = divmod(constant - normal_constant(n) + n, n)
        if rest or (positive and start < 1):
            return []
    return textbook.fillings(question, start)


def _tabu_searches(question: Question, solutions: Lattice, positive: bool) -> Iterator[Progress]:
    """Tabu searches, which may change the numbers as they go."""
    for attempt in count():
        checkpoint()
        constant, start = _guess(question, solutions, positive, attempt)
        floor = 1 if start[0] > 0 else -np.inf
        walk = tabu.search(*question.equations(constant), start, np.array(question.clues), floor)
        yield from islice(walk, _moves_per_attempt(question))


def _beam_searches(question: Question, solutions: Lattice) -> Iterator[Progress]:
    """Beam searches, which only place the numbers guessed. They suit a tightly bound grid."""
    for attempt in count():
        constant, pool = _guess(question, solutions, True, attempt)
        reports = beam.search(*question.equations(constant), pool, _BEAM_WIDTH, seed=attempt)
        yield from ((found, False) for found, _ in reports)


def _guess(
    question: Question, solutions: Lattice, positive: bool, attempt: int
) -> tuple[int, Grid]:
    """Guess a magic constant, and sorted numbers for the blanks.

    The numbers differ from each other and from the clues, and have about the total that the
    blanks need. Later attempts spread them further apart.
    """
    random, clues = np.random.default_rng(attempt), question.clues
    n, blanks = question.order, len(question.blanks)
    reach = int(n * n / 2 * _SPREADING ** (attempt % _SPREADS)) + 1
    constant = _roomy_constant(question, solutions, reach)
    total = n * constant - sum(clues)
    mean = total // blanks
    low = mean - max([reach, *(abs(clue - mean) // 2 for clue in clues)])
    if positive or (attempt == 0 and total >= sum(question.unused)):
        low = max(low, 1)
    # The least numbers from there, each lifted by a random share of what the total has to spare.
    taken = set(clues)
    least = list(islice((k for k in count(low) if k not in taken), blanks))
    spare = max(total - sum(least), 0)
    lifts = np.sort(random.multinomial(spare, random.dirichlet(np.ones(blanks) * 2)))
    numbers: list[int] = []
    owed = 0
    for wish in (np.array(least) + lifts).tolist():
        number = max([wish + owed, *(last + 1 for last in numbers[-1:])])
        while number in taken:
            number += 1
        owed += wish - number
        numbers.append(number)
    return constant, np.array(numbers)


def _moves_per_attempt(question: Question) -> int:
    return _MOVES + _MOVES_PER_BLANK * len(question.blanks)


def _roomy_constant(question: Question, solutions: Lattice, room: int) -> int:
    """A magic constant that the equations allow.

    If there is a choice, it is large enough for every blank to hold `room` or more.
    """
    fixed, stride = solutions.constant.get(FIXED, 0), lattice.stride(solutions.constant)
    if not stride:
        return fixed
    n, lines = (
        question.order,
        map(question.blanks_and_sum, question.lines[: 2 * question.order + 2]),
    )
    least = max(given + len(blanks) * room for blanks, given in lines)
    least = max(least, n * sum(question.clues) // max(len(question.clues), 1))
    return least + (fixed - least) % stride
