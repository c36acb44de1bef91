"""`complete`: try each kind of numbers, collect and check the answers, and add the working."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, takewhile
from time import monotonic
from typing import Literal

from queensquare.core import arguments
from queensquare.core.cancellation import abandoned_at, checkpoint
from queensquare.core.squares import properties
from queensquare.core.squares.completion import lattice, why_impossible
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.completion.searches import fixed_numbers, free_numbers, time_sharing
from queensquare.core.squares.completion.searches.progress import Progress
from queensquare.core.squares.completion.working import steps
from queensquare.core.squares.completion.working.steps import Step
from queensquare.core.squares.grid import as_grid
from queensquare.core.squares.question import Filling, Numbers, Question, from_arguments
from queensquare.core.squares.rational import Number, Scale

_WORKING_SHARE = 0.2  # of the timeout: with `explain`, the search leaves this for the working
_NO_CPSAT = "Time ran out, and the search had to do without CP-SAT: OR-Tools is not installed."
# What the denominator is multiplied by, in turn, to find a tidy answer in fractions. With these
# factors, decimals stay decimals. Each costs a whole search, so only small squares get them.
_REFINING_FACTORS, _LARGEST_ORDER_TO_REFINE = (2, 5, 10), 5


@dataclass(frozen=True)
class Fallback:
    """A kind of numbers that the default passed over, and why."""

    numbers: Numbers
    reason: str


@dataclass(frozen=True)
class Completion:
    """What `complete` returns."""

    order: int
    numbers: Numbers
    status: Literal["solved", "impossible", "unknown"]
    square: list[list[Number]] | None
    solutions: list[list[list[Number]]]
    exhaustive: bool
    reason: str | None
    fallbacks: list[Fallback] | None = None
    explanation: list[Step] | None = None


@dataclass
class _Outcome:
    """What was found with one kind of numbers."""

    question: Question  # for fractions, over the denominator that the fillings need
    squares: dict[Filling, list[list[Number]]] = field(default_factory=dict)
    exhaustive: bool = False
    reason: str | None = None

    @classmethod
    def impossible(cls, question: Question, reason: str) -> "_Outcome":
        return cls(question, exhaustive=True, reason=reason)

    @property
    def first_filling(self) -> Filling:
        return next(iter(self.squares))

    @property
    def status(self) -> Literal["solved", "impossible", "unknown"]:
        return "solved" if self.squares else "impossible" if self.exhaustive else "unknown"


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
    """Fill the blanks of a square so that it is magic.

    Say which numbers to use with one of `numbers`, `values`, or `start` and `step`. Otherwise
    the first of normal, distinct and any that is not proved impossible is used, or fractions if
    a clue or the sum is not whole.

    Args:
        square: rows of exact numbers (int, Fraction or Decimal), with None for a blank.
        numbers: "normal" (1 to n²), "distinct" (different positive integers), "any" (any
            integers) or "fractions". With "normal", 0 is a blank too.
        magic_constant: the sum that every line must have.
        require: any of "pandiagonal", "associative" and "gnomon".
        limit: how many solutions are wanted. Ask for 2 to learn whether there is only one.
        timeout: the seconds allowed for all of the work, the explanation included.
        start, step: the square holds start, start + step and so on. Each is 1 by default.
        values: the numbers to place: one for each cell, or one for each blank.
        explain: whether to add the steps by which a pupil would reach the answer.

    Returns:
        A `Completion`. Its `status` is "solved", "impossible" (with a `reason`), or "unknown" if
        time ran out. `exhaustive` is true only if it is proved that there is no other solution.

    Raises:
        Refusal: if the grid is not a square, an argument is invalid or contradicts another, or
            a number lies beyond ±10¹².

    >>> complete([[None, None, 6], [None, 5, None], [None, 9, None]]).square
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> complete([[16, 2, None], [None] * 3, [None] * 3], start=2, step=2).square
    [[16, 2, 12], [6, 10, 14], [8, 18, 4]]
    """
    seconds = from_arguments.seconds(timeout)
    deadline = monotonic() + seconds
    limit, explain = arguments.integer(limit, "limit", 1), arguments.flag(explain, "explain")
    question = from_arguments.as_question(
        square, numbers, magic_constant, require, start, step, values
    )

    search_deadline = deadline - (_WORKING_SHARE * seconds if explain else 0)
    outcome, fallbacks = _solve(question, limit, search_deadline), []
    wider: list[Numbers] = (
        ["distinct", "any"] if numbers is None and question.numbers == "normal" else []
    )
    while wider and outcome.status == "impossible":
        fallbacks.append(Fallback(outcome.question.numbers, outcome.reason or ""))
        outcome = _solve(replace(question, numbers=wider.pop(0)), limit, search_deadline)
    if question.numbers == "fractions":
        outcome = _in_finer_fractions(outcome, limit, search_deadline)

    squares = list(outcome.squares.values())
    return Completion(
        order=question.order,
        numbers=outcome.question.numbers,
        status=outcome.status,
        square=squares[0] if squares else None,
        solutions=squares,
        exhaustive=outcome.exhaustive,
        reason=outcome.reason,
        fallbacks=fallbacks or None,
        explanation=_working(outcome, deadline) if explain else None,
    )


def _in_finer_fractions(outcome: _Outcome, limit: int, deadline: float) -> _Outcome:
    """If the first answer has repeats or cells below 0, try for a tidier one in finer fractions.

    For example, nine different positive halves cannot give the sum 1.5, but nine tenths can.
    """

    def is_tidy(question: Question, filling: Filling) -> bool:
        cells = [*question.clues, *filling]
        return len(set(cells)) == len(cells) and min(cells, default=1) > 0

    question = outcome.question
    if outcome.exhaustive or not outcome.squares or question.order > _LARGEST_ORDER_TO_REFINE:
        return outcome
    if is_tidy(question, ()) and not is_tidy(question, outcome.first_filling):
        for factor in takewhile(lambda _: monotonic() < deadline, _REFINING_FACTORS):
            finer = _solve(question.refined(factor), limit, deadline)
            has_as_many = len(finer.squares) >= len(outcome.squares)
            if has_as_many and is_tidy(finer.question, finer.first_filling):
                return finer
    return outcome


def _working(outcome: _Outcome, deadline: float) -> list[Step]:
    def has_one_completion(question: Question) -> bool:
        both = _solve(question, 2, deadline)
        return both.exhaustive and len(both.squares) == 1

    if outcome.squares:
        return steps.of_solution(
            outcome.question, outcome.first_filling, has_one_completion, deadline
        )
    proof = outcome.reason if outcome.exhaustive else None
    return steps.without_solution(outcome.question, proof, deadline)


def _solve(question: Question, limit: int, deadline: float) -> _Outcome:
    """Answer the question for one kind of numbers. The cheapest checks come first."""
    clashes = chain(
        why_impossible.in_the_numbers(question), why_impossible.in_the_full_lines(question)
    )
    if reason := next(clashes, None):
        return _Outcome.impossible(question, reason)
    outcome = _Outcome(question)
    with abandoned_at(deadline):
        if (solutions := lattice.solve(question)) is None:
            return _Outcome.impossible(question, why_impossible.without_solutions(question))
        if question.numbers == "fractions":
            outcome.question = question = question.refined(solutions.denominator)
        elif solutions.denominator > 1:
            return _Outcome.impossible(question, why_impossible.without_whole_solutions(question))
        if reason := next(why_impossible.in_the_equations(question, solutions), None):
            return _Outcome.impossible(question, reason)
        with closing(
            _search(question, solutions, limit, deadline)
        ) as reports:  # which stops CP-SAT
            _collect(reports, outcome, limit)
    if outcome.status == "impossible":
        outcome.reason = why_impossible.by_search(question)
    elif outcome.status == "unknown" and time_sharing.lacks_cpsat(question):
        outcome.reason = _NO_CPSAT
    return outcome


def _search(
    question: Question, solutions: Lattice, limit: int, deadline: float
) -> Generator[Progress, None, None]:
    """The reports of the searches that suit this kind of numbers."""
    if not solutions.parameters:
        yield [tuple(solutions.cells[cell].get(FIXED, 0) for cell in question.blanks)], True
    elif question.fixed_numbers:
        yield from fixed_numbers.search(question, limit, deadline)
    elif question.numbers == "distinct":
        yield from free_numbers.distinct(question, solutions, limit, deadline)
    else:
        yield from free_numbers.any_numbers(question, solutions, deadline)


def _collect(reports: Iterator[Progress], outcome: _Outcome, limit: int) -> None:
    """Add up to `limit` squares to the outcome, which is valid wherever a checkpoint stops this."""
    question, squares = outcome.question, outcome.squares
    number = cache(Scale.number)  # a thousand solutions share most of their numbers
    for fillings, exhaustive in reports:
        for filling in fillings:
            if filling in squares:
                continue
            if len(squares) == limit:
                return
            if squares:  # the first is kept even if it comes late
                checkpoint()
            _check(question, filling)
            squares[filling] = _in_true_numbers(question, filling, number)
        outcome.exhaustive = exhaustive
        if exhaustive or len(squares) == limit:
            return
        checkpoint()


def _check(question: Question, filling: Filling) -> None:
    """Check a search's answer. A filling has values only for the blanks, so it keeps the clues."""
    grid, cells = as_grid(question.filled(filling)), sorted([*question.clues, *filling])
    sums = properties.line_sums(grid)
    requirements: dict[str, Callable[[], bool]] = {
        "pandiagonal": lambda: properties.classify(grid, sums) == "pandiagonal",
        "associative": lambda: properties.is_associative(grid),
        "gnomon": lambda: properties.is_gnomon(grid, sums),
    }
    if not (
        sums.magic
        and question.constant in (None, sums.constant)
        and question.fixed_numbers in ((), tuple(cells))
        and (question.numbers != "distinct" or (cells[0] > 0 and len(set(cells)) == len(cells)))
        and all(requirements[name]() for name in question.require)
    ):
        raise AssertionError(f"A search filled {question} wrongly, with {filling}.")


def _in_true_numbers(
    question: Question, filling: Filling, number: Callable[[Scale, int], Number]
) -> list[list[Number]]:
    """The square that a filling makes, with its numerators divided by the denominator."""
    if question.scale.denominator == 1:
        return list(map(list, question.filled(filling)))
    scale, common = question.scale.reduced([*question.clues, *filling])
    return [[number(scale, cell // common) for cell in row] for row in question.filled(filling)]
