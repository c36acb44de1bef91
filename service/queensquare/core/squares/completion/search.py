"""Completing a partial square."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal, get_args

from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.squares.completion import lattice, reasons, strategy
from queensquare.core.squares.completion.task import REQUIREMENTS, Filling, Numbers, Progress, Task
from queensquare.core.squares.grid import as_grid, normal_constant
from queensquare.core.squares.verdict import verify

# The searches work in 64 bits, and need room for sums and for cells larger than any clue.
LARGEST_CLUE = 10**12


@dataclass(frozen=True)
class Completion:
    order: int
    numbers: Numbers
    status: Literal["solved", "impossible", "unknown"]
    square: list[list[int]] | None
    solutions: list[list[list[int]]]
    exhaustive: bool
    reason: str | None


def complete(
    square: Sequence[Sequence[int | None]],
    *,
    numbers: Numbers | None = None,
    magic_constant: int | None = None,
    require: Iterable[str] = (),
    limit: int = 1,
    timeout: float = 5,
) -> Completion:
    """Fill the cells that are None, with the first kind of numbers that is not proved impossible.

    >>> complete([[None, None, 6], [None, 5, None], [None, 9, None]]).square
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    """
    deadline = monotonic() + timeout
    task = _task(square, frozenset(require), zero_is_blank=numbers == "normal")
    if numbers not in (None, *get_args(Numbers)) or limit < 1:
        raise NotApplicable("numbers must be normal, distinct or any, and limit at least 1.")
    if any(abs(value) > LARGEST_CLUE for value in (*task.clues, magic_constant or 0)):
        raise OverLimit(
            f"Clues and sums to complete must lie within ±{LARGEST_CLUE}.",
            limit_name="largest_clue",
            limit=LARGEST_CLUE,
        )
    for kind in [numbers] if numbers else get_args(Numbers):
        completion = _complete_with(task, kind, magic_constant, limit, deadline)
        if completion.status != "impossible":
            break
    return completion


def _task(
    square: Sequence[Sequence[int | None]], require: frozenset[str], zero_is_blank: bool
) -> Task:
    if not require <= set(REQUIREMENTS):
        raise NotApplicable(f"A square can be required to be {' or '.join(REQUIREMENTS)}.")
    grid = as_grid([[0 if cell is None else cell for cell in row] for row in square])
    given = (cell is not None for row in square for cell in row)
    cells = tuple(
        value if known and (value or not zero_is_blank) else None
        for value, known in zip(grid.ravel().tolist(), given, strict=True)
    )
    return Task(len(grid), cells, require)


def _complete_with(
    task: Task, numbers: Numbers, constant: int | None, limit: int, deadline: float
) -> Completion:
    def impossible(reason: str) -> Completion:
        return Completion(task.order, numbers, "impossible", None, [], True, reason)

    if reason := next(reasons.in_the_clues(task, numbers, constant), None):
        return impossible(reason)
    constant = normal_constant(task.order) if numbers == "normal" else constant
    if (solutions := lattice.solve(task, constant)) is None:
        return impossible(reasons.without_integers(task, constant))
    if numbers != "any" and (why := next(reasons.in_the_equations(task, numbers, solutions), None)):
        return impossible(why)

    progress: Iterator[Progress]
    if numbers == "any" or not solutions.parameters:
        only = not solutions.parameters
        progress = (([filling], only) for filling in lattice.fillings(task, solutions))
    else:
        progress = strategy.search(task, numbers, solutions, limit, deadline)
    fillings, exhaustive = _gather(task, numbers, constant, progress, limit, deadline)
    if squares := [task.filled(filling) for filling in fillings]:
        return Completion(task.order, numbers, "solved", squares[0], squares, exhaustive, None)
    if exhaustive:
        return impossible(reasons.by_search(task, numbers, constant))
    return Completion(task.order, numbers, "unknown", None, [], False, None)


def _gather(
    task: Task,
    numbers: Numbers,
    constant: int | None,
    progress: Iterator[Progress],
    limit: int,
    deadline: float,
) -> tuple[list[Filling], bool]:
    found: dict[Filling, None] = {}
    for fillings, exhaustive in progress:
        for filling in (each for each in fillings if each not in found):
            if len(found) == limit or (found and monotonic() > deadline):
                return list(found), False
            _check(task, numbers, constant, filling)
            found[filling] = None
        if exhaustive or len(found) == limit:
            return list(found), exhaustive
    return list(found), False


def _check(task: Task, numbers: Numbers, constant: int | None, filling: Filling) -> None:
    """No search is trusted. The clues need no check: a filling has values for the blanks alone."""
    verdict = verify(task.filled(filling), multimagic=False)
    positive = verdict.distinct and all(value > 0 for value in filling)
    if not (
        verdict.magic
        and constant in (None, verdict.magic_constant)
        and {"normal": verdict.normal, "distinct": positive, "any": True}[numbers]
        and all(getattr(verdict, requirement) for requirement in task.require)
    ):
        raise AssertionError(f"A search filled {task} wrongly, with {filling}.")
