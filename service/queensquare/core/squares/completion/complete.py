"""Completing a partial square."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from time import monotonic
from typing import Literal

from queensquare.core import arguments
from queensquare.core.cancellation import checkpoint
from queensquare.core.squares import properties
from queensquare.core.squares.completion import lattice, why_impossible
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.completion.searches import fixed_numbers, free_numbers
from queensquare.core.squares.completion.searches.progress import Progress
from queensquare.core.squares.completion.searches.time_sharing import CpSatMissing
from queensquare.core.squares.completion.working import steps
from queensquare.core.squares.completion.working.steps import Step
from queensquare.core.squares.grid import as_grid
from queensquare.core.squares.question import Filling, Numbers, Task, from_arguments
from queensquare.core.squares.rational import Number, Scale

_SETTLING_SECONDS = 5  # never used up: a 3×3 takes milliseconds
_NO_CPSAT = "Time ran out, and the search had to do without CP-SAT: OR-Tools is not installed."
# Finer denominators to try for a tidy answer in fractions. These keep decimals decimals. Each is
# a whole search, so they are for the orders of homework.
_FINER, _LARGEST_FOR_FINER = (2, 5, 10), 5


@dataclass(frozen=True)
class Fallback:
    """A kind of numbers that the default passed over, and why."""

    numbers: Numbers
    reason: str


@dataclass(frozen=True)
class Completion:
    order: int
    numbers: Numbers
    status: Literal["solved", "impossible", "unknown"]
    square: list[list[Number]] | None
    solutions: list[list[list[Number]]]
    exhaustive: bool
    reason: str | None
    fallbacks: list[Fallback] | None = None
    explanation: list[Step] | None = None


@dataclass(frozen=True)
class _Outcome:
    """What came of one kind of numbers."""

    task: Task  # for fractions, over the denominator that the fillings need
    fillings: list[Filling] = field(default_factory=list)
    exhaustive: bool = True
    reason: str | None = None

    @property
    def status(self) -> Literal["solved", "impossible", "unknown"]:
        return "solved" if self.fillings else "impossible" if self.exhaustive else "unknown"


def complete(
    square: from_arguments.PartialSquare,
    *,
    numbers: Numbers | None = None,
    magic_constant: Number | None = None,
    require: str | Iterable[str] = (),
    limit: int = 1,
    timeout: float = 5,
    start: Number | None = None,
    step: Number | None = None,
    values: Iterable[Number] | None = None,
    explain: bool = False,
) -> Completion:
    """Fill the cells that are None. Unless told which numbers to use, take the first kind that is
    not proved impossible: normal, distinct, any.

    >>> complete([[None, None, 6], [None, 5, None], [None, 9, None]]).square
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> complete([[16, 2, None], [None] * 3, [None] * 3], start=2, step=2).square
    [[16, 2, 12], [6, 10, 14], [8, 18, 4]]
    """
    deadline = monotonic() + from_arguments.seconds(timeout)
    limit, explain = arguments.integer(limit, "limit", 1), arguments.flag(explain, "explain")
    task = from_arguments.as_task(square, numbers, magic_constant, require, start, step, values)

    outcome, fallbacks = _search(task, limit, deadline), []
    wider: list[Numbers] = (
        ["distinct", "any"] if (numbers, task.numbers) == (None, "normal") else []
    )
    while wider and outcome.status == "impossible":
        fallbacks.append(Fallback(outcome.task.numbers, outcome.reason or ""))
        outcome = _search(replace(task, numbers=wider.pop(0)), limit, deadline)
    if task.numbers == "fractions":
        outcome = _in_finer_fractions(outcome, limit, deadline)

    task, squares = outcome.task, _in_true_numbers(outcome.task, outcome.fillings)
    return Completion(
        task.order,
        task.numbers,
        outcome.status,
        squares[0] if squares else None,
        squares,
        outcome.exhaustive,
        outcome.reason,
        fallbacks or None,
        _explained(outcome) if explain else None,
    )


def _in_finer_fractions(outcome: _Outcome, limit: int, deadline: float) -> _Outcome:
    """Halves leave no room for nine positive numbers with the sum 1.5, but tenths do."""

    def is_tidy(task: Task, filling: Filling) -> bool:
        cells = [*task.clues, *filling]
        return len(set(cells)) == len(cells) and min(cells, default=1) > 0

    task = outcome.task
    if outcome.exhaustive or not outcome.fillings or task.order > _LARGEST_FOR_FINER:
        return outcome
    if is_tidy(task, ()) and not is_tidy(task, outcome.fillings[0]):
        for times in _FINER:
            finer = _search(task.times(times), limit, deadline)
            if len(finer.fillings) >= len(outcome.fillings) and is_tidy(
                finer.task, finer.fillings[0]
            ):
                return finer
    return outcome


def _explained(outcome: _Outcome) -> list[Step]:
    def is_settled(task: Task) -> bool:
        both = _search(task, 2, monotonic() + _SETTLING_SECONDS)
        return both.exhaustive and len(both.fillings) == 1

    if outcome.fillings:
        return steps.of_solution(outcome.task, outcome.fillings[0], is_settled)
    return steps.without_solution(outcome.task, outcome.reason if outcome.exhaustive else None)


def _search(task: Task, limit: int, deadline: float) -> _Outcome:
    if reason := next(
        why_impossible.in_the_numbers(task), next(why_impossible.in_the_full_lines(task), None)
    ):
        return _Outcome(task, reason=reason)
    if (solutions := lattice.solve(task)) is None:
        return _Outcome(task, reason=why_impossible.without_solutions(task))
    if task.numbers == "fractions":
        task = task.times(solutions.denominator)
    elif solutions.denominator > 1:
        return _Outcome(task, reason=why_impossible.without_whole_solutions(task))
    if reason := next(why_impossible.in_the_equations(task, solutions), None):
        return _Outcome(task, reason=reason)
    return _gather(task, _reports(task, solutions, limit, deadline), limit, deadline)


def _reports(
    task: Task, solutions: Lattice, limit: int, deadline: float
) -> Generator[Progress, None, None]:
    if not solutions.parameters:
        yield [tuple(solutions.cells[cell].get(FIXED, 0) for cell in task.blanks)], True
    elif task.pool:
        yield from fixed_numbers.search(task, limit, deadline)
    elif task.numbers == "distinct":
        yield from free_numbers.distinct(task, solutions, limit, deadline)
    else:
        yield from free_numbers.any_numbers(task, solutions, deadline)


def _gather(
    task: Task, reports: Generator[Progress, None, None], limit: int, deadline: float
) -> _Outcome:
    found: dict[Filling, None] = {}
    exhaustive, reason = False, None
    try:
        for fillings, exhaustive in reports:
            checkpoint()
            new = [each for each in dict.fromkeys(fillings) if each not in found]
            if len(found) + len(new) > limit:
                new, exhaustive = new[: limit - len(found)], False
            for filling in new:
                _check(task, filling)
                found[filling] = None
            if exhaustive or len(found) == limit or (found and monotonic() > deadline):
                break
    except CpSatMissing:
        reason = _NO_CPSAT
    finally:
        reports.close()  # which stops CP-SAT
    if exhaustive:
        reason = why_impossible.by_search(task)
    return _Outcome(task, list(found), exhaustive, None if found else reason)


def _check(task: Task, filling: Filling) -> None:
    """No search is trusted. The clues need no check: a filling has values for the blanks alone."""
    checkpoint()
    grid, cells = as_grid(task.filled(filling)), sorted([*task.clues, *filling])
    sums = properties.line_sums(grid)
    requirements: dict[str, Callable[[], bool]] = {
        "pandiagonal": lambda: properties.classify(grid, sums) == "pandiagonal",
        "associative": lambda: properties.is_associative(grid),
        # In a magic 4×4, if one quadrant has the sum then all have.
        "gnomon": lambda: sum(grid[:2, :2].ravel().tolist()) == sums.constant,
    }
    if not (
        sums.magic
        and task.constant in (None, sums.constant)
        and task.pool in ((), tuple(cells))
        and (task.numbers != "distinct" or (cells[0] > 0 and len(set(cells)) == len(cells)))
        and all(requirements[name]() for name in task.require)
    ):
        raise AssertionError(f"A search filled {task} wrongly, with {filling}.")


def _in_true_numbers(task: Task, fillings: list[Filling]) -> list[list[list[Number]]]:
    """Each square in its own notation."""
    if task.scale.denominator == 1:
        return [list(map(list, task.filled(filling))) for filling in fillings]
    number = cache(Scale.number)  # a thousand solutions share most of their numbers
    squares = []
    for filling in fillings:
        checkpoint()
        scale, common = task.scale.reduced([*task.clues, *filling])
        rows = task.filled(filling)
        squares.append([[number(scale, cell // common) for cell in row] for row in rows])
    return squares
