"""What the routes for several squares take and give."""

from dataclasses import dataclass
from typing import ClassVar

from marshmallow.fields import Integer, List, Nested, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, parameter
from queensquare.api.schemas.fields import Exact, Flag
from queensquare.api.schemas.verifying import VerdictSchema


@dataclass(frozen=True)
class ReadQuery(JsonQuery):
    blanks: bool = parameter(Flag())
    format: ClassVar[str] = "streamed"  # the answer is JSON, but may be too large to dump


class ReadSquareSchema(ResultSchema):
    order = Integer()
    notes = List(String())
    square = Exact()


class ReadSchema(ResultSchema):
    squares = Nested(ReadSquareSchema, many=True)


class VerdictsSchema(ResultSchema):
    results = Nested(VerdictSchema, many=True)
