"""What the routes that build squares take and give."""

from dataclasses import dataclass

from marshmallow.fields import Integer, List, Nested, Raw, String

from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.http.problems import InvalidParameter
from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, optional, parameter
from queensquare.api.schemas.fields import (
    ORDER,
    Choice,
    Exact,
    Flag,
    Rational,
    Span,
    StrictInteger,
    not_zero,
)
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.construction.methods import METHODS
from queensquare.core.squares.rational import Number


@dataclass(frozen=True)
class BuildQuery(JsonQuery):
    n: int = in_path(ORDER)
    method: str | None = optional(Choice(METHODS))
    start: Number | None = optional(Rational())
    step: Number | None = optional(Rational(validate=not_zero))
    sum: Number | None = optional(Rational())
    seed: int | None = optional(StrictInteger())
    rows: range | None = optional(Span(StrictInteger(limit=lambda limits: limits.max_order)))
    cols: range | None = optional(Span(StrictInteger(limit=lambda limits: limits.max_order)))
    format: str = parameter(Choice(GRID_FORMATS))
    explain: bool = parameter(Flag())

    def __post_init__(self) -> None:
        if self.sum is not None and self.start is not None:
            raise InvalidParameter("Give sum or start, not both.", parameter="sum")
        if self.explain and (self.format != "json" or self.rows or self.cols):
            raise NotApplicable("explain works in JSON only, with no window.", parameter="explain")


@dataclass(frozen=True)
class MethodsQuery(JsonQuery):
    order: int | None = optional(ORDER)


class WindowSchema(ResultSchema):
    row = Integer()
    col = Integer()
    height = Integer()
    width = Integer()


class RegionSchema(WindowSchema):
    label = String()


class FigureSchema(ResultSchema):
    omitted_if_none = ("regions",)

    title = String()
    cells = Raw()
    regions = Nested(RegionSchema, many=True)


class StepSchema(ResultSchema):
    text = String()
    grids = Nested(FigureSchema, many=True)


class SquareSchema(ResultSchema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    method = String()
    magic_constant = Exact()
    window = Nested(WindowSchema)
    explanation = Nested(StepSchema, many=True)


class MethodSchema(ResultSchema):
    name = String()
    orders = String()
    promises = List(String())
    summary = String()


class MethodsSchema(ResultSchema):
    methods = Nested(MethodSchema, many=True)
