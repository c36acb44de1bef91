"""Where an answer falls short of the question, in sentences for a pupil.

Each kind of fault has a function. It takes the question and a stack of answers of the right
order, and gives the index of each answer that has the fault, with the sentence.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import starmap
from math import lcm
from operator import or_
from typing import Literal

import numpy as np

from queensquare.core.errors import OverLimit
from queensquare.core.squares import properties
from queensquare.core.squares.grid import Grid, blocks_of, bounds_of, dtype_for
from queensquare.core.squares.primes import PRIMES_BELOW
from queensquare.core.squares.question import REQUIREMENTS, SMALLEST_ORDER, Question
from queensquare.core.squares.question.product_faults import product_faults
from queensquare.core.squares.question.wording import (
    broken_diagonal,
    capitalised,
    line_name,
    requirement_name,
)
from queensquare.core.squares.rational import as_text
from queensquare.core.squares.stack import first_flagged, flagged
from queensquare.core.squares.survey import Survey

FaultKind = Literal["order", "clue", "numbers", "magic", "constant", "require"]
_Found = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    text: str


_fault = lru_cache(maxsize=4096)(Fault)  # see `diagnosis`


def faults_of(question: Question, survey: Survey) -> list[list[Fault]]:
    """The faults of each square of a stack, each kind at most once.

    Raises `OverLimit` if a square is correct only if a number too large to prove is a prime.
    """
    n = survey.order
    if n != (question.order or max(n, SMALLEST_ORDER)):
        least, wanted = ("", question.order) if question.order else ("at least ", SMALLEST_ORDER)
        text = f"The square is {n}×{n}, but it must be {least}{wanted}×{wanted}."
        return [[Fault("order", text)] for _ in survey.totals]
    question = question if question.order else replace(question, order=n)
    found: list[list[Fault]] = [[] for _ in survey.totals]
    for kind, find in (_OF_CELLS if question.multiplies else _OF_CELLS | _OF_SUMS).items():
        for square, text in dict(find(question, survey)).items():
            found[square].append(_fault(kind, text))
    for square, faults in enumerate(found if question.multiplies else ()):
        cells = survey.cells[..., square].ravel().tolist()
        faults += starmap(_fault, product_faults(question, cells, survey.scale))
    for square, faults in enumerate(found if question.numbers == "primes" else ()):
        if not faults and (largest := int(survey.cells[..., square].max())) >= PRIMES_BELOW:
            why = f"The square with {as_text(largest)} seems correct, but a number must be below"
            why += " 2^64 to be proved prime."
            raise OverLimit(why, limit_name="largest_prime", limit=PRIMES_BELOW - 1)
    return found


def _written(survey: Survey, numerator: int) -> str:
    return as_text(numerator if survey.whole else survey.scale.number(numerator))


def _cell(survey: Survey, square: int, cell: int) -> int:
    value: int = survey.cells.item(*divmod(cell, survey.order), square)
    return value


def _on_one_scale(question: Question, survey: Survey) -> tuple[Question, int, type]:
    """The question over a denominator that the answers share, and how to bring their cells to it:
    a factor, and a type in which nothing overflows."""
    common = lcm(question.scale.denominator, survey.scale.denominator)
    if common > question.scale.denominator:
        question = question.refined(common // question.scale.denominator)
    factor, every = common // survey.scale.denominator, question.kind.every(question)
    stated = [common, *question.start_and_step, *every[:1], *every[-1:], *question.clues]
    sizes = [factor, *(factor * bound for bound in bounds_of(survey.cells)), *stated]
    return question, factor, dtype_for(2 * max(map(abs, sizes)))


def _changed_clue(question: Question, survey: Survey) -> _Found:
    if not question.cells:
        return
    common, factor, wide = _on_one_scale(question, survey)
    places = np.flatnonzero([clue is not None for clue in question.cells])
    answers: Grid = survey.cells[np.divmod(places, survey.order)].astype(wide) * factor
    for square, k in first_flagged([answers != np.array(common.clues, wide)[:, None]]).items():
        clue, cell = question.clues[k], places.item(k)
        answer = _cell(survey, square, cell)
        text = (
            f"The puzzle has {question.written(clue)} in {question.place(cell)}, but this "
            f"square has {_written(survey, answer)} there."
        )
        yield square, text


def _wrong_numbers(question: Question, survey: Survey) -> _Found:
    """A number that is used too often. One that is not allowed comes later, and replaces it."""
    for square, census in enumerate(() if question.kind.may_repeat else survey.censuses):
        if census.duplicates and (text := _overused(question, survey, square)):
            yield square, text
    if not question.kind.bans:
        return
    common, factor, wide = _on_one_scale(question, survey)
    blocks = (block * factor for block in blocks_of(survey.cells, wide))
    banned = (reduce(or_, (ban.applies(common, b) for ban in question.kind.bans)) for b in blocks)
    for square, cell in first_flagged(banned).items():
        value = _cell(survey, square, cell)
        where, why = capitalised(question.place(cell)), common.why_not_allowed(value * factor)
        yield square, f"{where} is {_written(survey, value)}, which is {why}."


def _overused(question: Question, survey: Survey, square: int) -> str | None:
    if not question.given or len(question.copies) == len(question.given):
        repeated = _written(survey, survey.censuses[square].duplicates[0])
        return f"The number {repeated} is used more than once."
    ratio = Fraction(question.scale.denominator, survey.scale.denominator)
    for value, times in sorted(Counter(survey.cells[..., square].ravel().tolist()).items()):
        if times > 1 and question.is_too_often(listed := value * ratio, times):
            most = "once" if question.copies[listed] == 1 else f"{question.copies[listed]} times"
            return f"The number {_written(survey, value)} is used {times} times, not {most}."
    return None


def _on_the_answers_scale(question: Question, survey: Survey, numerator: int) -> int | Fraction:
    value = Fraction(numerator * survey.scale.denominator, question.scale.denominator)
    return value.numerator if value.denominator == 1 else value


def _not_magic(question: Question, survey: Survey) -> _Found:
    """The first line that is wrong, beside lines that are right if there are any."""
    if not (squares := flagged(~survey.magic)):
        return
    n, asked = survey.order, question.asked_sum
    asked = question.constant if asked is None else asked
    goal = None if asked is None else _on_the_answers_scale(question, survey, asked)
    for square in squares:
        totals: Sequence[int] = survey.totals[square]
        index = 0
        right = survey.expected[square] if goal is None else goal
        while totals[index] == right:
            index += 1
        alike = totals[:n] if index < n else totals[n:-2] if index < 2 * n else totals
        if n > 2 and alike.count(right) == len(alike) - 1:
            others = "the others add"
        elif right in totals and question.asked_sum is None:
            others = f"{line_name(n, totals.index(right))} adds"
        else:
            others = "every line must add"
        wanted = (
            _written(survey, survey.expected[square]) if asked is None else question.written(asked)
        )
        line, found = line_name(n, index), _written(survey, totals[index])
        yield square, f"{capitalised(line)} adds up to {found}, but {others} up to {wanted}."


def _wrong_constant(question: Question, survey: Survey) -> _Found:
    if question.asked_sum is None:
        return
    goal = _on_the_answers_scale(question, survey, question.asked_sum)
    wanted = question.written(question.asked_sum)
    for square in flagged(survey.magic):
        if (constant := survey.totals[square][0]) != goal:
            found = _written(survey, constant)
            yield square, f"Every line adds up to {found}, but the sum must be {wanted}."


def _unmet_requirement(question: Question, survey: Survey) -> _Found:
    for name in reversed(REQUIREMENTS):  # a later sentence replaces an earlier one
        for square, why in _WHY_NOT[name](question, survey) if name in question.require else ():
            if survey.magic[square]:
                what = requirement_name(name)
                yield square, f"The square is magic, but it must also be {what}: {why}."


def _not_pandiagonal(question: Question, survey: Survey) -> _Found:
    n, cells = survey.order, survey.cells
    for way, view in ("left", cells), ("right", cells[:, ::-1]):
        totals: Grid = properties.broken_diagonal_totals(view)
        constants = np.array([each[0] for each in survey.totals], dtype=totals.dtype)
        for square, k in first_flagged([totals != constants]).items():
            line = broken_diagonal(n, way, k if way == "left" else n - 1 - k)
            found, wanted = (
                _written(survey, v) for v in (totals.item(k, square), constants.item(square))
            )
            yield square, f"{line} adds up to {found}, not {wanted}"


def _not_associative(question: Question, survey: Survey) -> _Found:
    def pair(square: int, cell: int) -> str:
        total = _cell(survey, square, cell) + _cell(survey, square, survey.order**2 - 1 - cell)
        return f"{question.place(cell)} and the cell opposite it make {_written(survey, total)}"

    differ = (~flags for flags in properties.opposites_agree(survey.cells))
    for square, cell in first_flagged(differ).items():
        yield square, f"{pair(square, 0)}, but {pair(square, cell)}"


def _not_gnomon(question: Question, survey: Survey) -> _Found:
    for square in flagged(survey.magic & ~properties.is_gnomon(survey.cells, survey.magic)):
        found = _written(survey, sum(survey.cells[:2, :2, square].ravel().tolist()))
        wanted = _written(survey, survey.totals[square][0])
        why = f"the four cells at the top left add up to {found}, not {wanted}"
        yield square, why if survey.order == 4 else "that needs a 4×4 square"


_Finder = Callable[[Question, Survey], _Found]
_WHY_NOT: dict[str, _Finder] = {
    "pandiagonal": _not_pandiagonal,
    "associative": _not_associative,
    "gnomon": _not_gnomon,
}
_OF_CELLS: dict[FaultKind, _Finder] = {"clue": _changed_clue, "numbers": _wrong_numbers}
_OF_SUMS: dict[FaultKind, _Finder] = {
    "magic": _not_magic,
    "constant": _wrong_constant,
    "require": _unmet_requirement,
}
