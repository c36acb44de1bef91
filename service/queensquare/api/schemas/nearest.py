"""What the route that finds the nearest magic square takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import List, Nested, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Exact,
    ExactGrid,
    Rational,
    not_zero,
)
from queensquare.api.schemas.verifying import ChangeSchema
from queensquare.core.squares.nearest import MEASURES, Measure
from queensquare.core.squares.question import REQUIREMENTS
from queensquare.core.squares.rational import Number


@dataclass(frozen=True)
class NearestQuery(JsonQuery):
    by: Measure = parameter(Choice(MEASURES, load_default="cells"))
    start: Number = parameter(Rational(load_default=1))
    step: Number = parameter(Rational(validate=not_zero, load_default=1))
    require: tuple[str, ...] = parameter(CommaSeparated(Choice(REQUIREMENTS), load_default=()))


class NearestSchema(ResultSchema):
    square = ExactGrid()
    distance = Exact()
    changes = Nested(ChangeSchema, many=True)
    notes = List(String())
