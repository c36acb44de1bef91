"""The kinds of numbers that a question may ask for. A kind is one row of `KINDS`.

Marking an answer, checking the clues and the working all read this table, so a new kind needs a
row here and a search in `completion`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from queensquare.core.squares.primes import is_prime

if TYPE_CHECKING:
    from queensquare.core.squares.question import Question

Numbers = Literal["normal", "distinct", "any", "fractions", "primes", "given", "pool"]
_is_prime = lru_cache(maxsize=1 << 14)(is_prime)  # searches and batches ask of the same numbers


@dataclass(frozen=True)
class Ban:
    """Values that no cell may hold. `applies` takes one numerator, or an array of them."""

    why: str  # it follows "12 is". {size} stands for n², and {run} for such as ", 10 to 18"
    applies: Callable[[Question, Any], Any]


@dataclass(frozen=True)
class Kind:
    name: str  # it follows "take", and {size} stands for n²
    bans: tuple[Ban, ...] = ()
    may_repeat: bool = False  # if not, a number occurs once, or as often as it is listed
    # All n² numbers, sorted, if the question leaves no choice of them.
    every: Callable[[Question], Sequence[int]] = lambda _: ()
    # The numbers to choose from if the question lists none, in rising order from the one given.
    choices: Callable[[Question, int], Iterable[int]] = lambda _, low: count(max(low, 1))

    def for_products(self) -> Kind:
        name = self.name.replace("any whole", "any positive whole")
        return replace(self, name=name, bans=(_NO_FACTOR, *self.bans))

    @property
    def is_whole(self) -> bool:
        return _NOT_WHOLE in self.bans


def _one_to_size(question: Question) -> range:
    one = question.scale.denominator
    return range(one, one * (question.order**2 + 1), one)


def _given(question: Question) -> Sequence[int]:
    if question.given:
        return question.given
    start, step = question.start_and_step
    return range(start, start + step * question.order**2, step)[:: 1 if step > 0 else -1]


def _is_outside(numbers: Sequence[int], cells: Any) -> Any:
    return (cells < numbers[0]) | (cells > numbers[-1])


def _is_not_given(question: Question, cells: Any) -> Any:
    if isinstance(numbers := _given(question), range):
        return _is_outside(numbers, cells) | ((cells - numbers.start) % numbers.step != 0)
    return np.logical_not(np.frompyfunc(question.copies.__contains__, 1, 1)(cells)).astype(bool)


def _is_not_prime(question: Question, cells: Any) -> Any:
    wholes = cells // question.scale.denominator
    return np.logical_not(np.frompyfunc(_is_prime, 1, 1)(wholes)).astype(bool)


def _primes(question: Question, low: int) -> Iterable[int]:
    """2 fits no square that has two rows, as `contradictions` explains."""
    return filter(_is_prime, count(max(low, 2 if question.order == 1 else 3)))


_NOT_WHOLE = Ban("not a whole number", lambda q, cells: cells % q.scale.denominator != 0)
_NOT_POSITIVE = Ban("not positive", lambda _, cells: cells <= 0)
_NOT_NORMAL = Ban(
    "not one of the numbers 1 to {size}", lambda q, cells: _is_outside(_one_to_size(q), cells)
)
_NOT_GIVEN = Ban("not among the given numbers{run}", _is_not_given)
_NO_FACTOR = Ban(
    "not a positive whole number", lambda q, cells: (cells <= 0) | _NOT_WHOLE.applies(q, cells)
)

KINDS: dict[Numbers | None, Kind] = {
    None: Kind("different numbers"),  # what a teacher means who names none
    "normal": Kind("the numbers 1 to {size}", (_NOT_WHOLE, _NOT_NORMAL), every=_one_to_size),
    "distinct": Kind("different positive whole numbers", (_NOT_WHOLE, _NOT_POSITIVE)),
    "any": Kind("any whole numbers", (_NOT_WHOLE,), may_repeat=True),
    "fractions": Kind("any numbers, whole or not", may_repeat=True),
    "primes": Kind(
        "different primes", (_NOT_WHOLE, Ban("not a prime", _is_not_prime)), choices=_primes
    ),
    "given": Kind("the given numbers", (_NOT_GIVEN,), every=_given),
    "pool": Kind(
        "different numbers from the pool",
        (Ban("not in the pool", _is_not_given),),
        every=lambda q: q.given if len(q.given) == q.order**2 else (),
    ),
}
