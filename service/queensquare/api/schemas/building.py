"""What the routes that build squares take and give."""

from dataclasses import dataclass

from marshmallow import ValidationError
from marshmallow.fields import Function, Integer, List, Nested, Raw, String

from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, optional, parameter
from queensquare.api.schemas.fields import (
    ORDER,
    Choice,
    Flag,
    Span,
    StrictInteger,
    Unbounded,
)
from queensquare.core.squares.construction.methods import METHODS


def _not_zero(step: int) -> None:
    if step == 0:
        raise ValidationError("must not be 0")


@dataclass(frozen=True)
class BuildQuery(JsonQuery):
    n: int = in_path(ORDER)
    method: str | None = optional(Choice(METHODS))
    start: int = parameter(
        StrictInteger(None, digits=lambda limits: limits.max_cell_digits, load_default=1)
    )
    step: int = parameter(
        StrictInteger(
            None, digits=lambda limits: limits.max_cell_digits, load_default=1, validate=_not_zero
        )
    )
    seed: int | None = optional(StrictInteger())
    rows: range | None = optional(Span(StrictInteger(limit=lambda limits: limits.max_order)))
    cols: range | None = optional(Span(StrictInteger(limit=lambda limits: limits.max_order)))
    format: str = parameter(Choice(GRID_FORMATS))
    explain: bool = parameter(Flag())


@dataclass(frozen=True)
class MethodsQuery(JsonQuery):
    order: int | None = optional(ORDER)


class WindowSchema(ResultSchema):
    row = Integer()
    col = Integer()
    height = Integer()
    width = Integer()


class FigureSchema(ResultSchema):
    title = String()
    cells = Raw()


class StepSchema(ResultSchema):
    text = String()
    grids = Nested(FigureSchema, many=True)


class SquareSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    method = String()
    magic_constant = Unbounded()
    window = Nested(WindowSchema)
    explanation = Nested(StepSchema, many=True)


class MethodSchema(ResultSchema):
    name = String()
    orders = Function(lambda method: method.orders.text)
    promises = List(String())
    summary = String()


class MethodsSchema(ResultSchema):
    methods = Nested(MethodSchema, many=True)
