"""The parameters that set a question. Complete answers it, and verify marks an answer to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from queensquare.api.http.problems import InvalidParameter
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, optional, parameter
from queensquare.api.schemas.fields import Choice, CommaSeparated, Rational, StrictInteger, not_zero
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.question import OPERATIONS, REQUIREMENTS, Numbers, Operation
from queensquare.core.squares.question.from_arguments import (
    KINDS,
    as_pool,
    check_one_way,
    multiplies,
)
from queensquare.core.squares.rational import Number, Scale


@dataclass(frozen=True)
class QuestionQuery(JsonQuery):
    numbers: Numbers | None = optional(Choice(KINDS))
    start: Number | None = optional(Rational())
    step: Number | None = optional(Rational(validate=not_zero))
    values: tuple[Number, ...] | None = optional(CommaSeparated(Rational()))
    pool: tuple[Number, ...] | None = optional(CommaSeparated(Rational()))
    sum: Number | None = optional(Rational())
    operation: Operation | None = optional(Choice(OPERATIONS))
    product: int | None = optional(StrictInteger(1, digits=lambda limits: limits.max_cell_digits))
    require: tuple[str, ...] = parameter(CommaSeparated(Choice(REQUIREMENTS), load_default=()))

    @property
    def arguments(self) -> dict[str, Any]:
        """The question as the core's `complete` and `verify` take it."""
        return {
            "numbers": self.numbers,
            "start": self.start,
            "step": self.step,
            "values": self.values,
            "pool": self.pool,
            "magic_constant": self.sum,
            "operation": self.operation,
            "product": self.product,
            "require": self.require,
        }

    @property
    def multiplies(self) -> bool:
        return multiplies(self.operation, self.sum, self.product)

    def check_numbers(self, order: int | None, *clues: Number | None) -> None:
        """Refuse parameters that rule each other out, a bad pool, or too long a denominator."""
        listed = self.values or self.pool or ()
        with as_invalid_parameter():
            check_one_way(self.numbers, self.start, self.step, self.values, self.pool)
            multiplies(self.operation, self.sum, self.product)
            if self.pool:
                settings().max_pool.check(len(listed), "The numbers in pool", parameter="pool")
                as_pool(self.pool, order or 0)
        stated = filter(None, [self.sum, self.start, self.step, *listed, *clues])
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
