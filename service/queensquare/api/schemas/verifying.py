"""What verify and its batch take and give."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any

from marshmallow.fields import Boolean, Field, Integer, List, Nested, String
from marshmallow.validate import NoneOf

from queensquare.api.http.state import settings
from queensquare.api.schemas.base import ResultSchema, optional, parameter
from queensquare.api.schemas.fields import (
    BODY_ORDER,
    Choice,
    CommaSeparated,
    Exact,
    Flag,
    Rational,
)
from queensquare.api.schemas.order4 import IdentitySchema
from queensquare.api.schemas.question import QuestionQuery, as_invalid_parameter
from queensquare.api.schemas.reading import EntryProblemSchema
from queensquare.core.squares.asking import ask
from queensquare.core.squares.question import Question
from queensquare.core.squares.rational import Number


class Clue(Field[Number | None]):
    """A number, or `_` for a blank."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Number | None:
        return None if value in ("_", "") else Rational().deserialize(value, attr)


@dataclass(frozen=True)
class VerifyQuery(QuestionQuery):
    order: int | None = optional(BODY_ORDER)
    clues: tuple[Number | None, ...] | None = optional(
        CommaSeparated(Clue(), validate=NoneOf([(None,)], error="must list the cells of a puzzle"))
    )
    sums: bool = parameter(Flag())

    def __post_init__(self) -> None:
        self.check_numbers(self.order, *self.clues or ())
        self.check_order(self.order or isqrt(len(self.clues or self.values or ())))
        _ = self.question  # so that it is refused before the body is read

    def check_order(self, order: int) -> None:
        """A line's product has as many digits as all its cells, so it gets a limit of its own."""
        if self.multiplies:
            settings().max_product_order.check(order, "With a product, the order")

    @cached_property
    def question(self) -> Question:
        with as_invalid_parameter():
            return ask(order=self.order, clues=self.clues, **self.arguments)


@dataclass(frozen=True)
class BatchQuery(VerifyQuery):
    format: str = parameter(Choice(["json", "csv"]))


class FaultSchema(ResultSchema):
    kind = String()
    text = String()


class ViolationSchema(ResultSchema):
    line = String()
    index = Integer()
    sum = Exact()
    expected = Exact()


class ChangeSchema(ResultSchema):
    row = Integer()
    col = Integer()
    old = Exact()
    new = Exact()


class SumsSchema(ResultSchema):
    rows = Exact()
    columns = Exact()
    diagonal = Exact()
    anti_diagonal = Exact()


class ProgressionSchema(ResultSchema):
    start = Exact()
    step = Exact()


class VerdictSchema(ResultSchema):
    mirrors_result = True

    name = String()
    correct = Boolean()
    faults = Nested(FaultSchema, many=True)
    order = Integer()
    classification = String()
    magic_constant = Exact()
    magic = Boolean()
    semi_magic = Boolean()
    normal = Boolean()
    distinct = Boolean()
    pandiagonal = Boolean()
    associative = Boolean()
    most_perfect = Boolean()
    bordered = Boolean()
    multimagic_degree = Integer()
    violations = Nested(ViolationSchema, many=True)
    violation_count = Integer()
    duplicates = Exact()
    missing = Exact()
    fix = Nested(ChangeSchema, many=True)
    order4 = Nested(IdentitySchema)
    progression = Nested(ProgressionSchema)
    traits = List(String())
    sums = Nested(SumsSchema)
    notes = List(String())


class EntryVerdictSchema(VerdictSchema):
    problem = Nested(EntryProblemSchema)


class SummarySchema(ResultSchema):
    total = Integer()
    correct = Integer()
    unreadable = Integer()


class VerdictsSchema(ResultSchema):
    mirrors_result = True

    summary = Nested(SummarySchema)
    results = Nested(EntryVerdictSchema, many=True)
