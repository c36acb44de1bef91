"""What verify and transform take and give."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested, String

from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Flag,
    Parsed,
    Unbounded,
)
from queensquare.api.schemas.order4 import IdentitySchema
from queensquare.core.squares.transforms import Operation, parse_operation


@dataclass(frozen=True)
class VerifyQuery(JsonQuery):
    sums: bool = parameter(Flag())


@dataclass(frozen=True)
class TransformQuery(JsonQuery):
    ops: tuple[Operation, ...] = parameter(
        CommaSeparated(
            Parsed(parse_operation),
            required=True,
            error_messages={"required": "is required, as in ops=rotate90,complement"},
        )
    )
    format: str = parameter(Choice(GRID_FORMATS))

    def __post_init__(self) -> None:
        settings().max_operations.check(len(self.ops), "The operations", parameter="ops")


class ViolationSchema(ResultSchema):
    line = String()
    index = Integer()
    sum = Unbounded()
    expected = Unbounded()


class ChangeSchema(ResultSchema):
    row = Integer()
    col = Integer()
    old = Unbounded()
    new = Unbounded()


class SumsSchema(ResultSchema):
    rows = Unbounded()
    columns = Unbounded()
    diagonal = Unbounded()
    anti_diagonal = Unbounded()


class VerdictSchema(ResultSchema):
    order = Integer()
    classification = String()
    magic_constant = Unbounded()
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
    duplicates = Unbounded()
    missing = Unbounded()
    fix = Nested(ChangeSchema, many=True)
    order4 = Nested(IdentitySchema)
    notes = List(String())
    sums = Nested(SumsSchema)


class TransformedSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    magic = Boolean()
    classification = String()
    magic_constant = Unbounded()
    notes = List(String())
