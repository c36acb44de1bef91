"""Answering a question with one kind of numbers: prove it impossible, or search and check."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from time import monotonic
from typing import Literal

import numpy as np

from queensquare.core.cancellation import abandoned_at, checkpoint
from queensquare.core.errors import NotApplicable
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
from queensquare.core.squares.grid import narrowed
from queensquare.core.squares.question import Filling, Numbers, Question
from queensquare.core.squares.question.faults import faults_of
from queensquare.core.squares.rational import Number, Scale
from queensquare.core.squares.survey import Survey

_CELLS_PER_CHECK = 4096  # about a millisecond of work
_CLASH_SECONDS = 0.25  # the most that is spent on finding a better reason, once there is a proof
_NO_CPSAT = "Time ran out, and the search had to do without CP-SAT: OR-Tools is not installed."


@dataclass
class Outcome:
    """What was found with one kind of numbers."""

    question: Question  # for fractions, over the denominator that the fillings need
    squares: dict[Filling, list[list[Number]]] = field(default_factory=dict)
    exhaustive: bool = False
    counted: int = 0  # with `count`, how many solutions have been seen
    reason: str | None = None
    even_in_fractions: bool = False  # whether the lines clash, whatever numbers fill the blanks

    @classmethod
    def impossible(cls, question: Question, reason: str, lines_clash: bool = False) -> "Outcome":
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


def with_fractions(question: Question) -> Question:
    """Where the lines clash whatever the numbers, the working should not blame a fraction."""
    return question if question.fixed_numbers else replace(question, numbers="fractions")


def solve(question: Question, limit: int, deadline: float, count: bool = False) -> Outcome:
    """Answer the question for one kind of numbers. The cheapest checks come first."""
    if reason := next(why_impossible.in_the_numbers(question), None):
        return Outcome.impossible(question, reason)
    way = _solve_products if question.multiplies else _solve_sums
    return way(question, limit, deadline, count)


def _clash(question: Question, deadline: float) -> str | None:
    return steps.clash(question, min(deadline, monotonic() + _CLASH_SECONDS))


def _solve_products(question: Question, limit: int, deadline: float, count: bool) -> Outcome:
    if reason := _clash(question, deadline):
        return Outcome.impossible(question, reason)
    outcome = Outcome(question)
    with abandoned_at(deadline):
        exponents = products.Exponents(question)
        if reason := next(exponents.why_impossible(), None):
            return Outcome.impossible(question, reason)
        if count and not exponents.is_bounded:
            raise _no_bound(question)
        every = exponents.each_once() if count else None
        search = time_sharing.until(deadline, exponents.search(limit, deadline))
        _run(search, every, outcome, limit, deadline)
    if outcome.status == "impossible":
        outcome.reason = why_impossible.by_search(question)
    return outcome


def _solve_sums(question: Question, limit: int, deadline: float, count: bool) -> Outcome:
    clash = partial(_clash, deadline=deadline)
    if reason := next(why_impossible.in_the_full_lines(question), None):
        return Outcome.impossible(question, reason, lines_clash=True)
    outcome, solutions, in_time = Outcome(question), None, False
    with abandoned_at(deadline):
        solutions, in_time = lattice.solve(question), True
    if in_time and solutions is None:
        reason = clash(with_fractions(question)) or why_impossible.without_solutions(question)
        return Outcome.impossible(question, reason, lines_clash=True)
    if solutions is not None:
        if question.numbers == "fractions":
            outcome.question = question = question.refined(solutions.denominator)
        elif solutions.denominator > 1:
            reason = why_impossible.without_whole_solutions(question, clash(question))
            return Outcome.impossible(question, reason)
        if reason := next(why_impossible.out_of_reach(question, solutions), None):
            return Outcome.impossible(question, reason)
        if reason := next(why_impossible.in_the_equations(question, solutions), None):
            return Outcome.impossible(question, clash(question) or reason)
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
    search: Search, every: Search | None, outcome: Outcome, limit: int, deadline: float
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


def _collect(reports: Iterator[Progress], outcome: Outcome, limit: int) -> None:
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


def _stack_size(outcome: Outcome, limit: int) -> int:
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
