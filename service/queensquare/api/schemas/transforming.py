"""What transform takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import Boolean, Integer, List, String

from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Exact,
    Parsed,
)
from queensquare.core.squares.transforms import Operation, parse_operation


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


class TransformedSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    magic = Boolean()
    classification = String()
    magic_constant = Exact()
    notes = List(String())
