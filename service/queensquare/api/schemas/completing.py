"""What the route that completes squares takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested, String

from queensquare.api.http.problems import InvalidParameter
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, optional, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Exact,
    ExactGrid,
    Flag,
    Rational,
    Seconds,
    StrictInteger,
    not_zero,
)
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.question import REQUIREMENTS, Numbers
from queensquare.core.squares.question.from_arguments import KINDS, check_one_way
from queensquare.core.squares.rational import Number, Scale

GRID_FORMATS = ("csv", "text", "svg")


@dataclass(frozen=True)
class CompleteQuery(JsonQuery):
    order: int | None = optional(StrictInteger(1, limit=lambda limits: limits.max_complete_order))
    numbers: Numbers | None = optional(Choice(KINDS))
    start: Number | None = optional(Rational())
    step: Number | None = optional(Rational(validate=not_zero))
    values: tuple[Number, ...] | None = optional(CommaSeparated(Rational()))
    sum: Number | None = optional(Rational())
    require: tuple[str, ...] = parameter(CommaSeparated(Choice(REQUIREMENTS), load_default=()))
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_solutions, load_default=1)
    )
    timeout: float = parameter(Seconds(load_default=lambda: min(5, settings().max_search_seconds)))
    explain: bool = parameter(Flag())
    format: str = parameter(Choice(["json", *GRID_FORMATS]))

    is_heavy = True

    def __post_init__(self) -> None:
        try:
            check_one_way(self.numbers, self.start, self.step, self.values)
        except NotApplicable as refusal:
            raise InvalidParameter(str(refusal), **refusal.facts) from None
        if self.explain and self.format != "json":
            raise NotApplicable("explain works in JSON only.", parameter="explain")
        given = filter(None, [self.sum, self.start, self.step, *(self.values or ())])
        denominator = Scale.of(given).denominator
        settings().max_cell_digits.check_digits(denominator, "the common denominator")


class FallbackSchema(ResultSchema):
    numbers = String()
    reason = String()


class FillSchema(ResultSchema):
    row = Integer()
    col = Integer()
    value = Exact()


class CompletionStepSchema(ResultSchema):
    text = String()
    rule = String()
    fill = Nested(FillSchema)


class CompletionSchema(ResultSchema):
    omitted_if_none = ("fallbacks", "explanation")

    order = Integer()
    numbers = String()
    status = String()
    square = ExactGrid()
    solutions = List(ExactGrid())
    exhaustive = Boolean()
    reason = String()
    fallbacks = Nested(FallbackSchema, many=True)
    explanation = Nested(CompletionStepSchema, many=True)
    notes = List(String())
