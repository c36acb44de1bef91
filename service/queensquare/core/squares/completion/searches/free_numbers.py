"""The strategies when the numbers are free: distinct and positive, or any at all."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np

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
from queensquare.core.squares.question import Filling, Task

# Up to here, as at orders 3 and 4, moves in the lattice are quicker and tidier than tabu search.
_FEW_PARAMETERS = 8
# Past this one step of backtracking takes over a tenth of a second.
_MOST_BACKTRACKING_PARAMETERS = 40
# A walk that has not won in so many moves starts again, from numbers that are further apart.
_MOVES, _MOVES_PER_BLANK = 300, 10
_SPREADING, _SPREADS = 1.5, 8
_WIDTH = 1000  # of a beam. The guess is often at fault, so many narrow ones beat a wide one.
# With a free constant, CP-SAT looks up to this many times one that leaves the blanks room.
_CPSAT_REACH = 4


def distinct(task: Task, solutions: Lattice, limit: int, deadline: float) -> Iterator[Progress]:
    constant = lattice.fixed_value(solutions.constant)
    least = sorted([*task.clues, *task.unused])
    if constant is not None and task.order * constant == sum(least):
        # The least numbers are the only ones small enough.
        given = replace(task, numbers="given", given=tuple(least))
        yield from fixed_numbers.search(given, limit, deadline)
        return
    if constant is None:
        constants = range(1, _CPSAT_REACH * _roomy_constant(task, solutions, len(task.cells)))
    else:
        task, constants = replace(task, asked_sum=constant), range(constant, constant + 1)

    yield _textbook(task, solutions, positive=True), False
    if len(solutions.parameters) <= _FEW_PARAMETERS:
        yield _distinct_only(task, tidying.tidied(task, solutions)), False
    first = True
    own = _own_searches(task, solutions)
    for found, exhaustive in with_cpsat(own, task, constants, limit, deadline):
        if found and first:
            found, first = (
                _distinct_only(task, tidying.tidied(task, solutions, found[0])) + found,
                False,
            )
        yield found, exhaustive


def any_numbers(task: Task, solutions: Lattice, deadline: float) -> Iterator[Progress]:
    """Every point of the lattice will do, so all the work here is for a tidy one."""
    if not (found := _textbook(task, solutions, positive=False)):
        found = [tidying.scattered(task, solutions)]
        if len(solutions.parameters) > _FEW_PARAMETERS:
            walks = islice(_walks(task, solutions, positive=False), 2 * _moves(task))
            found += next((each for each, _ in for_a_share(0.5, deadline, walks) if each), [])
        start = min(found, key=lambda filling: tidying.untidiness(task, filling))
        found = tidying.tidied(task, solutions, start)
    for filling in chain(found, lattice.fillings_around(task, solutions, found[0])):
        yield [filling], False


def _own_searches(task: Task, solutions: Lattice) -> Iterator[Progress]:
    if task.constant is not None:
        # Any other distinct numbers with the same total are an average of arrangements of these.
        uneven = np.array(task.unused)
        uneven[-1] += task.order * task.constant - sum(task.clues) - sum(task.unused)
        yield [], weighted_sums.fall_short(*task.equations(task.constant), uneven)
    walks = _walks(task, solutions, positive=True)
    if len(solutions.parameters) > _FEW_PARAMETERS:
        yield from islice(walks, _moves(task))
        yield _distinct_only(task, tidying.tidied(task, solutions)), False
    shares = {walks: 1.0, _beams(task, solutions): 1.0}
    if len(solutions.parameters) <= _MOST_BACKTRACKING_PARAMETERS:
        shares[backtracking.search(task, solutions)] = 1
    yield from in_turns(shares)


def _distinct_only(task: Task, fillings: list[Filling]) -> list[Filling]:
    return [each for each in fillings if tidying.untidiness(task, each)[:2] == (0, False)]


def _textbook(task: Task, solutions: Lattice, positive: bool) -> list[Filling]:
    """Consecutive numbers, which are as tidy as can be if they are positive."""
    n, constant = task.order, lattice.fixed_value(solutions.constant)
    if constant is None:
        start = max(max(task.clues, default=1) - n * n + 1, 1)
    else:
        start, rest = divmod(constant - normal_constant(n) + n, n)
        if rest or (positive and start < 1):
            return []
    return textbook.fillings(task, start)


def _walks(task: Task, solutions: Lattice, positive: bool) -> Iterator[Progress]:
    """Tabu searches, which may change the numbers as they go."""
    for attempt in count():
        constant, start = _guess(task, solutions, positive, attempt)
        floor = 1 if start[0] > 0 else -np.inf
        walk = tabu.search(*task.equations(constant), start, np.array(task.clues), floor)
        yield from islice(walk, _moves(task))


def _beams(task: Task, solutions: Lattice) -> Iterator[Progress]:
    """Beam searches, which keep to the numbers guessed. They win where there is little choice."""
    for attempt in count():
        constant, pool = _guess(task, solutions, True, attempt)
        reports = beam.search(*task.equations(constant), pool, _WIDTH, seed=attempt)
        yield from ((found, False) for found, _ in reports)


def _guess(task: Task, solutions: Lattice, positive: bool, attempt: int) -> tuple[int, Grid]:
    """A constant, and sorted numbers for the blanks: distinct, no clue, and with about the total
    that they need. Later attempts spread them wider."""
    random, clues = np.random.default_rng(attempt), task.clues
    n, blanks = task.order, len(task.blanks)
    reach = int(n * n / 2 * _SPREADING ** (attempt % _SPREADS)) + 1
    constant = _roomy_constant(task, solutions, reach)
    total = n * constant - sum(clues)
    mean = total // blanks
    low = mean - max([reach, *(abs(clue - mean) // 2 for clue in clues)])
    if positive or (attempt == 0 and total >= sum(task.unused)):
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


def _moves(task: Task) -> int:
    return _MOVES + _MOVES_PER_BLANK * len(task.blanks)


def _roomy_constant(task: Task, solutions: Lattice, room: int) -> int:
    """One that the equations allow, and if there is a choice, one that leaves the blanks of every
    line at least `room` each."""
    fixed, stride = solutions.constant.get(FIXED, 0), lattice.stride(solutions.constant)
    if not stride:
        return fixed
    n, lines = task.order, map(task.split, task.lines[: 2 * task.order + 2])
    least = max(given + len(blanks) * room for blanks, given in lines)
    least = max(least, n * sum(task.clues) // max(len(task.clues), 1))
    return least + (fixed - least) % stride
