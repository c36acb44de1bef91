"""`complete`: try each kind of numbers, collect and check the answers, and add the working."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, partial
from itertools import islice, takewhile
from math import isqrt
from numbers import Real
from time import monotonic
from typing import Any, Literal

import numpy as np

from queensquare.core import arguments
from queensquare.core.cancellation import abandoned_at, checkpoint
from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.completion import lattice, products, why_impossible
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.completion.searches import (
    chosen_numbers,
    fixed_numbers,
    free_numbers,
    time_sharing,
)
from queensquare.core.squares.completion.searches.progress import GaveUp, Progress, Search
from queensquare.core.squares.completion.working import steps
from queensquare.core.squares.completion.working.steps import Step
from queensquare.core.squares.grid import narrowed
from queensquare.core.squares.question import Filling, Numbers, Operation, Question, from_arguments
from queensquare.core.squares.question.faults import faults_of
from queensquare.core.squares.question.kinds import KINDS
from queensquare.core.squares.question.wording import capitalised
from queensquare.core.squares.rational import Number, Scale
from queensquare.core.squares.survey import Survey

# The searches work in 64 bits, and need room for sums and for cells larger than any clue.
LARGEST_CLUE = 10**12
_CELLS_PER_CHECK = 4096  # about a millisecond of work
_CLASH_SECONDS = 0.25  # the most that is spent on finding a better reason, once there is a proof
_WORKING_SHARE = 0.2  # of the timeout: with `explain`, the search leaves this for the working
_NO_CPSAT = "Time ran out, and the search had to do without CP-SAT: OR-Tools is not installed."
_UNSAID = "The question does not say which numbers to use"
_NO_NUMBERS_WORK = f"{_UNSAID}. It makes no difference here: no numbers work, not even fractions."
# What the denominator is multiplied by, in turn, to find a tidy answer in fractions. With these
# factors, decimals stay decimals. Each costs a whole search, so only small squares get them.
_REFINING_FACTORS, _LARGEST_ORDER_TO_REFINE = (2, 5, 10), 5


@dataclass(frozen=True)
class Fallback:
    """A kind of numbers that the default passed over, and why."""

    numbers: Numbers
    reason: str


@dataclass(frozen=True)
class Completion(HoldsSquare):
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
    count: int | None = None


@dataclass
class _Outcome:
    """What was found with one kind of numbers."""

    question: Question  # for fractions, over the denominator that the fillings need
    squares: dict[Filling, list[list[Number]]] = field(default_factory=dict)
    exhaustive: bool = False
    counted: int = 0  # with `count`, how many solutions have been seen
    reason: str | None = None
    even_in_fractions: bool = False  # whether the lines clash, whatever numbers fill the blanks

    @classmethod
    def impossible(cls, question: Question, reason: str, lines_clash: bool = False) -> "_Outcome":
        return cls(question, exhaustive=True, reason=reason, even_in_fractions=lines_clash)

    @property
    def numbers(self) -> Numbers:
        assert self.question.numbers is not None  # the solver always names the kind that it tries
        return self.question.numbers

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
    pool: Iterable[Number] | None = None,
    operation: Operation | None = None,
    product: int | None = None,
    count: bool = False,
    explain: bool = False,
) -> Completion:
    """Fill the blanks of a square so that it is magic.

    Say which numbers to use with one of `numbers`, `values`, `pool`, or `start` and `step`.
    Otherwise the first of normal, distinct and any that is not proved impossible is used, or
    fractions if a clue or the sum is not whole. A product square begins with distinct.

    Args:
        square: rows of exact numbers (int, Fraction or Decimal), with None for a blank, or a
            result that has a `square`, such as a `Puzzle`.
        numbers: "normal" (1 to n²), "distinct" (different positive integers), "any" (any
            integers), "fractions" or "primes" (different ones). With "normal", 0 is a blank too.
        magic_constant: the sum that every line must have.
        require: any of "pandiagonal", "associative" and "gnomon".
        limit: how many solutions are wanted. Ask for 2 to learn whether there is only one.
        timeout: the seconds allowed for all of the work, the explanation included.
        start, step: the square holds start, start + step and so on. Each is 1 by default.
        values: the numbers to place: one for each cell, or one for each blank.
        pool: different numbers to choose from, at least n² of them, with the clues among them.
        operation: "product" asks for one product on every line, of positive whole numbers.
        product: the product that every line must have. It implies that operation.
        count: whether to count all the solutions, while keeping only `limit` of them.
        explain: whether to add the steps by which a pupil would reach the answer.

    Returns:
        A `Completion`. Its `status` is "solved", "impossible" (with a `reason`), or "unknown" if
        time ran out or, as `reason` then says, the search gave up. `exhaustive` is true only if it
        is proved that there is no other solution or, with `count`, that the count is exact.

    Raises:
        Refusal: if the grid is not a square, an argument is invalid or contradicts another, a
            number lies beyond ±10¹², or `count` is asked of numbers that have no bound.

    >>> complete([[None, None, 6], [None, 5, None], [None, 9, None]]).square
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> complete([[16, 2, None], [None] * 3, [None] * 3], start=2, step=2).square
    [[16, 2, 12], [6, 10, 14], [8, 18, 4]]
    >>> complete([[18, 1, None], [None] * 3, [None] * 3], product=216).square
    [[18, 1, 12], [4, 6, 9], [3, 36, 2]]
    >>> complete([[None] * 4] * 4, require="pandiagonal", count=True).count
    384
    """
    seconds = _seconds(timeout)
    deadline = monotonic() + seconds
    limit, explain = arguments.integer(limit, "limit", 1), arguments.flag(explain, "explain")
    count = arguments.flag(count, "count")
    cells = from_arguments.cells_of(square)
    question = from_arguments.as_question(
        isqrt(len(cells)),
        cells,
        numbers=numbers,
        magic_constant=magic_constant,
        require=require,
        start=start,
        step=step,
        values=values,
        pool=pool,
        operation=operation,
        product=product,
    )
    _check_size(question)

    search_deadline = deadline - (_WORKING_SHARE * seconds if explain else 0)
    first, *wider = _kinds_to_try(question)
    outcome = _solve(replace(question, numbers=first), limit, search_deadline, count)
    fallbacks = []
    while wider and outcome.status == "impossible":
        fallbacks.append(Fallback(outcome.numbers, outcome.reason or ""))
        try:
            outcome = _solve(replace(question, numbers=wider.pop(0)), limit, search_deadline, count)
        except NotApplicable as refusal:  # of numbers that the caller never named
            tried = outcome.question.kind.name.format(size=len(cells))
            why = f"There is no solution with {tried}. {refusal}"
            raise NotApplicable(why, **refusal.facts) from None
    if first == "fractions":
        outcome = _in_finer_fractions(outcome, limit, search_deadline)

    squares = list(outcome.squares.values())
    result = Completion(
        order=question.order,
        numbers=outcome.numbers,
        status=outcome.status,
        square=squares[0] if squares else None,
        solutions=squares,
        exhaustive=outcome.exhaustive,
        reason=outcome.reason,
        fallbacks=fallbacks or None,
        count=max(outcome.counted, len(squares)) if count else None,
    )
    if not explain:
        return result
    opening = assumption(result, question.multiplies)
    opening = _NO_NUMBERS_WORK if outcome.even_in_fractions else opening
    opening_steps = [] if question.numbers else [Step(opening, "numbers", None)]
    return replace(result, explanation=opening_steps + _working(outcome, deadline))


def assumption(result: Completion, multiplies: bool = False) -> str:
    """For a call that named no numbers: which were taken, and why others were passed over."""

    def name(numbers: Numbers) -> str:
        kind = KINDS[numbers].for_products() if multiplies else KINDS[numbers]
        return kind.name.format(size=result.order**2)

    if result.numbers == "fractions":
        return f"{_UNSAID}. It has a number that is not whole, so take {name(result.numbers)}."
    if not result.fallbacks:
        return f"{_UNSAID}, so take {name(result.numbers)}."
    first, sentences = result.fallbacks[0], [f"{_UNSAID}."]
    for each in result.fallbacks:
        sentences.append(f"{capitalised(name(each.numbers))} do not work.")
        # If nothing works, the steps that follow show the rest.
        is_new = each is first or (result.solutions and each.reason != first.reason)
        if is_new and each.reason != result.reason:
            sentences.append(each.reason)
    return " ".join([*sentences, f"So take {name(result.numbers)}."])


def _seconds(timeout: Any) -> float:
    is_number = isinstance(timeout, Real) or isinstance(timeout, Decimal) and timeout.is_finite()
    if not is_number or isinstance(timeout, bool) or not 0 <= timeout < sys.maxsize:
        raise arguments.bad_argument("timeout", "a finite number of seconds, 0 or more", timeout)
    return float(timeout)


def _check_size(question: Question) -> None:
    stated = *question.clues, *question.fixed_numbers, *question.given, question.asked_sum or 0
    if max(map(abs, stated)) > LARGEST_CLUE:
        whole = question.scale.denominator == 1
        scaled = "" if whole else ", once multiplied by their common denominator"
        raise OverLimit(
            f"Clues, given numbers and the sum must lie within ±{LARGEST_CLUE}{scaled}.",
            limit_name="largest_clue",
            limit=LARGEST_CLUE,
        )


def _kinds_to_try(question: Question) -> list[Numbers]:
    if question.numbers:
        return [question.numbers]
    if question.multiplies:
        return ["distinct", "any"]
    return ["normal", "distinct", "any"] if question.scale.denominator == 1 else ["fractions"]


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
    question = _with_fractions(outcome.question) if outcome.even_in_fractions else outcome.question
    return steps.without_solution(question, proof, deadline)


def _with_fractions(question: Question) -> Question:
    """Where the lines clash whatever the numbers, the working should not blame a fraction."""
    return question if question.fixed_numbers else replace(question, numbers="fractions")


def _solve(question: Question, limit: int, deadline: float, count: bool = False) -> _Outcome:
    """Answer the question for one kind of numbers. The cheapest checks come first."""
    if reason := next(why_impossible.in_the_numbers(question), None):
        return _Outcome.impossible(question, reason)
    solve = _solve_products if question.multiplies else _solve_sums
    return solve(question, limit, deadline, count)


def _clash(question: Question, deadline: float) -> str | None:
    return steps.clash(question, min(deadline, monotonic() + _CLASH_SECONDS))


def _solve_products(question: Question, limit: int, deadline: float, count: bool) -> _Outcome:
    if reason := _clash(question, deadline):
        return _Outcome.impossible(question, reason)
    outcome = _Outcome(question)
    with abandoned_at(deadline):
        exponents = products.Exponents(question)
        if reason := next(exponents.why_impossible(), None):
            return _Outcome.impossible(question, reason)
        if count and not exponents.is_bounded:
            raise _no_bound(question)
        every = exponents.each_once() if count else None
        search = time_sharing.until(deadline, exponents.search(limit, deadline))
        _run(search, every, outcome, limit, deadline)
    if outcome.status == "impossible":
        outcome.reason = why_impossible.by_search(question)
    return outcome


def _solve_sums(question: Question, limit: int, deadline: float, count: bool) -> _Outcome:
    clash = partial(_clash, deadline=deadline)
    if reason := next(why_impossible.in_the_full_lines(question), None):
        return _Outcome.impossible(question, reason, lines_clash=True)
    outcome, solutions, in_time = _Outcome(question), None, False
    with abandoned_at(deadline):
        solutions, in_time = lattice.solve(question), True
    if in_time and solutions is None:
        reason = clash(_with_fractions(question)) or why_impossible.without_solutions(question)
        return _Outcome.impossible(question, reason, lines_clash=True)
    if solutions is not None:
        if question.numbers == "fractions":
            outcome.question = question = question.refined(solutions.denominator)
        elif solutions.denominator > 1:
            reason = why_impossible.without_whole_solutions(question, clash(question))
            return _Outcome.impossible(question, reason)
        if reason := next(why_impossible.out_of_reach(question, solutions), None):
            return _Outcome.impossible(question, reason)
        if reason := next(why_impossible.in_the_equations(question, solutions), None):
            return _Outcome.impossible(question, clash(question) or reason)
        with abandoned_at(deadline):
            if count and not chosen_numbers.is_bounded(question, solutions):
                raise _no_bound(question)
            every = chosen_numbers.each_once(question, solutions) if count else None
            _run(_search(question, solutions, limit, deadline), every, outcome, limit, deadline)
    if outcome.status == "impossible":
        outcome.reason = clash(question) or why_impossible.by_search(question)
    elif outcome.status == "unknown" and time_sharing.lacks_cpsat(question):
        outcome.reason = _NO_CPSAT
    return outcome


def _search(question: Question, solutions: Lattice, limit: int, deadline: float) -> Search:
    """The reports of the searches that suit this kind of numbers."""
    if not solutions.parameters:
        yield [tuple(solutions.cells[cell].get(FIXED, 0) for cell in question.blanks)], True
    elif question.fixed_numbers:
        yield from fixed_numbers.search(question, limit, deadline)
    elif question.numbers in ("primes", "pool"):
        yield from chosen_numbers.search(question, solutions, limit, deadline)
    elif question.numbers == "distinct":
        yield from free_numbers.distinct(question, solutions, limit, deadline)
    else:
        yield from free_numbers.any_numbers(question, solutions, deadline)


def _no_bound(question: Question) -> NotApplicable:
    constant = "product" if question.multiplies else "sum"
    way_out = f"Give the {constant}"
    if question.kind.may_repeat and not question.multiplies:
        way_out = "Ask for numbers=normal, or for numbers=distinct and a sum"
    return NotApplicable(
        f"With {question.kind.name}, nothing here bounds the cells, so the solutions cannot be "
        f"counted. {way_out}, or list the numbers in pool or values.",
        parameter="count",
    )


def _run(
    search: Search, every: Search | None, outcome: _Outcome, limit: int, deadline: float
) -> None:
    """Collect solutions. Then count those of `every`, which gives each once, and keep none."""
    try:
        with closing(search):  # which stops CP-SAT
            _collect(search, outcome, limit)
    except GaveUp as extent:
        why = f"The search gave up after looking at {extent}. A solution may lie beyond them."
        outcome.reason = None if outcome.squares else why
    if every and outcome.squares and not outcome.exhaustive:
        with closing(time_sharing.until(deadline, every)) as reports:
            for fillings, exhaustive in reports:
                outcome.counted, outcome.exhaustive = outcome.counted + len(fillings), exhaustive
                if exhaustive:
                    return
                checkpoint()


def _collect(reports: Iterator[Progress], outcome: _Outcome, limit: int) -> None:
    """Add up to `limit` squares to the outcome, which is valid wherever a checkpoint stops this."""
    question, squares = outcome.question, outcome.squares
    number = cache(Scale.number)  # a thousand solutions share most of their numbers
    for fillings, exhaustive in reports:
        new = (filling for filling in fillings if filling not in squares)
        # The first is checked alone, and kept even if it comes late. Later ones go in stacks.
        while stack := list(dict.fromkeys(islice(new, _stack_size(outcome, limit)))):
            if len(squares) == limit:
                return
            if squares:
                checkpoint()
            _check(question, stack)
            squares |= {filling: _in_true_numbers(question, filling, number) for filling in stack}
        outcome.exhaustive = exhaustive
        if exhaustive or len(squares) == limit:
            return
        checkpoint()


def _stack_size(outcome: _Outcome, limit: int) -> int:
    found = len(outcome.squares)
    return max(1, min(found, limit - found, _CELLS_PER_CHECK // len(outcome.question.cells)))


def _check(question: Question, fillings: list[Filling]) -> None:
    """Mark a search's answers as a pupil's are marked."""
    cells = np.array([question.filled(filling) for filling in fillings], dtype=object)
    survey = Survey(narrowed(cells.transpose(1, 2, 0)), question.scale)
    for filling, faults in zip(fillings, faults_of(question, survey), strict=True):
        if faults:
            raise AssertionError(f"A search filled {question} wrongly, with {filling}: {faults}")


def _in_true_numbers(
    question: Question, filling: Filling, number: Callable[[Scale, int], Number]
) -> list[list[Number]]:
    """The square that a filling makes, with its numerators divided by the denominator."""
    if question.scale.denominator == 1:
        return list(map(list, question.filled(filling)))
    scale, common = question.scale.reduced([*question.clues, *filling])
    return [[number(scale, cell // common) for cell in row] for row in question.filled(filling)]
