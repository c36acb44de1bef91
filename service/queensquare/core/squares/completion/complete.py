"""`complete`: try each kind of numbers in turn, and add the working."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile
from math import isqrt
from numbers import Real
from time import monotonic
from typing import Any, Literal

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.completion.solving import Outcome, solve, with_fractions
from queensquare.core.squares.completion.working import steps
from queensquare.core.squares.completion.working.steps import Step
from queensquare.core.squares.question import Filling, Numbers, Operation, Question, from_arguments
from queensquare.core.squares.question.kinds import KINDS
from queensquare.core.squares.question.wording import capitalised
from queensquare.core.squares.rational import Number

# The searches work in 64 bits, and need room for sums and for cells larger than any clue.
LARGEST_CLUE = 10**12
_WORKING_SHARE = 0.2  # of the timeout: with `explain`, the search leaves this for the working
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
    outcome = solve(replace(question, numbers=first), limit, search_deadline, count)
    fallbacks = []
    while wider and outcome.status == "impossible":
        fallbacks.append(Fallback(outcome.numbers, outcome.reason or ""))
        try:
            outcome = solve(replace(question, numbers=wider.pop(0)), limit, search_deadline, count)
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


def _in_finer_fractions(outcome: Outcome, limit: int, deadline: float) -> Outcome:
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
            finer = solve(question.refined(factor), limit, deadline)
            has_as_many = len(finer.squares) >= len(outcome.squares)
            if has_as_many and is_tidy(finer.question, finer.first_filling):
                return finer
    return outcome


def _working(outcome: Outcome, deadline: float) -> list[Step]:
    def has_one_completion(question: Question) -> bool:
        both = solve(question, 2, deadline)
        return both.exhaustive and len(both.squares) == 1

    if outcome.squares:
        return steps.of_solution(
            outcome.question, outcome.first_filling, has_one_completion, deadline
        )
    proof = outcome.reason if outcome.exhaustive else None
    question = with_fractions(outcome.question) if outcome.even_in_fractions else outcome.question
    return steps.without_solution(question, proof, deadline)
