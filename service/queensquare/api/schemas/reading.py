"""What the routes for several squares take and give."""

from dataclasses import dataclass

from marshmallow.fields import Integer, List, Nested, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, parameter
from queensquare.api.schemas.fields import Flag
from queensquare.api.schemas.verifying import VerdictSchema


@dataclass(frozen=True)
class ReadQuery(JsonQuery):
    blanks: bool = parameter(Flag())


class ReadSquareSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    notes = List(String())


class ReadSchema(ResultSchema):
    squares = Nested(ReadSquareSchema, many=True)


class VerdictsSchema(ResultSchema):
    results = Nested(VerdictSchema, many=True)
