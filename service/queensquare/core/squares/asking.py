"""Setting a question to mark answers against. One that nobody could answer is refused."""

from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

from queensquare.core.errors import NotApplicable
from queensquare.core.squares.completion import lattice, products, why_impossible
from queensquare.core.squares.completion.working import steps
from queensquare.core.squares.factors import SIEVED
from queensquare.core.squares.question import Question, from_arguments
from queensquare.core.squares.question.contradictions import contradictions

_LARGEST_ORDER_TO_SOLVE = 5  # the line sums then take a few milliseconds


def ask(**arguments: Any) -> Question:
    """The question for `verify_all` to mark answers against. It takes the arguments of `verify`.

    Raises:
        NotApplicable: if an argument is invalid, or rules out another. Its fact `parameter` names
            the argument.
    """
    question = from_arguments.to_mark(**arguments)
    if found := next(contradictions(question), None) or _clash_of_lines(question):
        parameter, why = found
        raise NotApplicable(f"No answer can be correct. {why}", parameter=parameter)
    return question


@lru_cache(maxsize=64)
def _clash_of_lines(question: Question) -> tuple[str, str] | None:
    """The parameter to blame, and why, if the lines show with no search that nothing fits."""
    stated = {
        "clues": question.clues,
        "require": question.require,
        "magic_constant": question.asked_sum is not None,
        "product": question.asked_product,
    }
    parameter = next(filter(stated.get, stated), None)
    if not parameter or not question.order:
        return None
    if not question.cells and question.order > _LARGEST_ORDER_TO_SOLVE:
        return None
    question = replace(question, cells=question.cells or (None,) * question.order**2)
    why = _why_no_product_fits(question) if question.multiplies else _why_no_sum_fits(question)
    return (parameter, why) if why else None


def _why_no_product_fits(question: Question) -> str | None:
    if question.order > _LARGEST_ORDER_TO_SOLVE:
        return None
    why = steps.clash(question, inf)
    if why or max([*question.clues, question.product or 1]) > SIEVED**2:  # too slow to factorise
        return why
    return next(products.Exponents(question).why_impossible(), None)


def _why_no_sum_fits(question: Question) -> str | None:
    question = replace(question, numbers=question.numbers or "fractions")
    why = next(why_impossible.in_the_full_lines(question), None)
    if why or question.order > _LARGEST_ORDER_TO_SOLVE:
        return why
    if (solutions := lattice.solve(question)) is None:
        return steps.clash(question, inf) or why_impossible.without_solutions(question)
    if question.numbers == "fractions":
        return None
    if solutions.denominator > 1:
        return why_impossible.without_whole_solutions(question, steps.clash(question, inf))
    too_far = why_impossible.out_of_reach(question, solutions)
    return next(too_far, None) or next(why_impossible.in_the_equations(question, solutions), None)
