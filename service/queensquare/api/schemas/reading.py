"""What the route that reads a body takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import Integer, List, Nested, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, optional, parameter
from queensquare.api.schemas.fields import BODY_ORDER, Flag


@dataclass(frozen=True)
class ReadQuery(JsonQuery):
    order: int | None = optional(BODY_ORDER)
    blanks: bool = parameter(Flag())


class EntryProblemSchema(ResultSchema):
    type = String()
    title = String()
    detail = String()
    row = Integer()
    col = Integer()


class ReadSquareSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    name = String()
    order = Integer()
    notes = List(String())
    problem = Nested(EntryProblemSchema)


class ReadSchema(ResultSchema):
    squares = Nested(ReadSquareSchema, many=True)
