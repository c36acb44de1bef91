"""The kinds of numbers that a question may ask for. A kind is one row of `KINDS`.

Marking an answer, checking the clues and the working all read this table, so a new kind needs a
row here and a search in `completion`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

if TYPE_CHECKING:
    from queensquare.core.squares.question import Question

Numbers = Literal["normal", "distinct", "any", "fractions", "given"]


@dataclass(frozen=True)
class Ban:
    """Values that no cell may hold. `applies` takes one numerator, or an array of them."""

    why: str  # it follows "12 is", and {size} stands for n²
    applies: Callable[[Question, Any], Any]


@dataclass(frozen=True)
class Kind:
    name: str  # it follows "take", and {size} stands for n²
    bans: tuple[Ban, ...] = ()
    may_repeat: bool = False  # if not, a number occurs once, or as often as it is listed
    # All n² numbers, sorted, if the question leaves no choice of them.
    every: Callable[[Question], Sequence[int]] = lambda _: ()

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


_NOT_WHOLE = Ban("not a whole number", lambda q, cells: cells % q.scale.denominator != 0)
_NOT_POSITIVE = Ban("not positive", lambda _, cells: cells <= 0)
_NOT_NORMAL = Ban(
    "not one of the numbers 1 to {size}", lambda q, cells: _is_outside(_one_to_size(q), cells)
)
_NOT_GIVEN = Ban("not among the given numbers", _is_not_given)

KINDS: dict[Numbers | None, Kind] = {
    None: Kind("different numbers"),  # what a teacher means who names none
    "normal": Kind("the numbers 1 to {size}", (_NOT_WHOLE, _NOT_NORMAL), every=_one_to_size),
    "distinct": Kind("different positive whole numbers", (_NOT_WHOLE, _NOT_POSITIVE)),
    "any": Kind("any whole numbers", (_NOT_WHOLE,), may_repeat=True),
    "fractions": Kind("any numbers, whole or not", may_repeat=True),
    "given": Kind("the given numbers", (_NOT_GIVEN,), every=_given),
}
