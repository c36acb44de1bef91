"""What the route that completes squares takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested, String

from queensquare.api.http.state import settings
from queensquare.api.schemas.base import ResultSchema, optional, parameter
from queensquare.api.schemas.fields import Choice, Exact, ExactGrid, Flag, Seconds, StrictInteger
from queensquare.api.schemas.question import QuestionQuery
from queensquare.core.errors import NotApplicable

GRID_FORMATS = ("csv", "text", "svg")


@dataclass(frozen=True)
class CompleteQuery(QuestionQuery):
    order: int | None = optional(StrictInteger(1, limit=lambda limits: limits.max_complete_order))
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_solutions, load_default=1)
    )
    timeout: float = parameter(Seconds(load_default=lambda: min(5, settings().max_search_seconds)))
    count: bool = parameter(Flag())
    explain: bool = parameter(Flag())
    format: str = parameter(Choice(["json", *GRID_FORMATS]))

    is_heavy = True

    def __post_init__(self) -> None:
        self.check_numbers(self.order)
        if (self.explain or self.count) and self.format != "json":
            name = "explain" if self.explain else "count"
            raise NotApplicable(f"{name} works in JSON only.", parameter=name)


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
    omitted_if_none = ("count", "fallbacks", "explanation")

    order = Integer()
    numbers = String()
    status = String()
    square = ExactGrid()
    solutions = List(ExactGrid())
    exhaustive = Boolean()
    count = Integer()
    reason = String()
    fallbacks = Nested(FallbackSchema, many=True)
    explanation = Nested(CompletionStepSchema, many=True)
    notes = List(String())
