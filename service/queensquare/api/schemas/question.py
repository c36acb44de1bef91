"""The parameters that set a question. Complete answers it, and verify marks an answer to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from queensquare.api.http.problems import InvalidParameter
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, optional, parameter
from queensquare.api.schemas.fields import Choice, CommaSeparated, Rational, not_zero
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.question import REQUIREMENTS, Numbers
from queensquare.core.squares.question.from_arguments import KINDS, check_one_way
from queensquare.core.squares.rational import Number, Scale


@dataclass(frozen=True)
class QuestionQuery(JsonQuery):
    numbers: Numbers | None = optional(Choice(KINDS))
    start: Number | None = optional(Rational())
    step: Number | None = optional(Rational(validate=not_zero))
    values: tuple[Number, ...] | None = optional(CommaSeparated(Rational()))
    sum: Number | None = optional(Rational())
    require: tuple[str, ...] = parameter(CommaSeparated(Choice(REQUIREMENTS), load_default=()))

    @property
    def arguments(self) -> dict[str, Any]:
        """The question as the core's `complete` and `verify` take it."""
        return {
            "numbers": self.numbers,
            "start": self.start,
            "step": self.step,
            "values": self.values,
            "magic_constant": self.sum,
            "require": self.require,
        }

    def check_numbers(self, *clues: Number | None) -> None:
        """Refuse two ways to say which numbers to use, or a common denominator that is too long."""
        with as_invalid_parameter():
            check_one_way(self.numbers, self.start, self.step, self.values)
        stated = filter(None, [self.sum, self.start, self.step, *(self.values or ()), *clues])
        denominator = Scale.of(stated).denominator
        settings().max_cell_digits.check_digits(denominator, "the common denominator")


@contextmanager
def as_invalid_parameter() -> Iterator[None]:
    """Make a 400 of the core's refusal of an argument, under the parameter's name."""
    try:
        yield
    except NotApplicable as refusal:
        name = refusal.facts["parameter"]
        name = "sum" if name == "magic_constant" else name
        raise InvalidParameter(str(refusal), parameter=name) from None
