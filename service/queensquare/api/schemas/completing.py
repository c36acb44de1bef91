"""What the route that completes squares takes and gives."""

from dataclasses import dataclass
from typing import get_args

from marshmallow.fields import Boolean, Integer, List, String

from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, optional, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Seconds,
    StrictInteger,
    Unbounded,
)
from queensquare.core.squares.completion.task import REQUIREMENTS, Numbers


@dataclass(frozen=True)
class CompleteQuery(JsonQuery):
    numbers: Numbers | None = optional(Choice(get_args(Numbers)))
    sum: int | None = optional(StrictInteger(None, digits=lambda limits: limits.max_cell_digits))
    require: tuple[str, ...] = parameter(CommaSeparated(Choice(REQUIREMENTS), load_default=()))
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_solutions, load_default=1)
    )
    timeout: float = parameter(Seconds(load_default=lambda: min(5, settings().max_search_seconds)))


class CompletionSchema(ResultSchema):
    order = Integer()
    numbers = String()
    status = String()
    square = Unbounded()
    solutions = Unbounded()
    exhaustive = Boolean()
    reason = String()
    notes = List(String())
