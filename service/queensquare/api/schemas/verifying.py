"""What verify and transform take and give."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, Nested, String

from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, optional, parameter
from queensquare.api.schemas.fields import BODY_ORDER, Choice, CommaSeparated, Exact, Flag, Parsed
from queensquare.api.schemas.order4 import IdentitySchema
from queensquare.core.squares.transforms import Operation, parse_operation


@dataclass(frozen=True)
class VerifyQuery(JsonQuery):
    order: int | None = optional(BODY_ORDER)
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

    @property
    def is_heavy(self) -> bool:
        return any(operation.name in ("make_magic", "compose") for operation in self.ops)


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
    omitted_if_none = ("sums",)

    name = String()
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
    notes = List(String())
    sums = Nested(SumsSchema)


class TransformedSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    magic = Boolean()
    classification = String()
    magic_constant = Exact()
    notes = List(String())
