"""What the routes that build squares take and give."""

from dataclasses import dataclass
from functools import cached_property

from marshmallow.fields import Integer, List, Nested, Raw, String

from queensquare import core
from queensquare.api.http.answers import check_picture_side
from queensquare.api.http.negotiation import GRID_FORMATS
from queensquare.api.http.problems import InvalidParameter
from queensquare.api.http.state import settings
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
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.grid import dtype_for
from queensquare.core.squares.rational import Number
from queensquare.settings import Limit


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
        self._check_limits()

    @cached_property
    def square(self) -> MagicSquare:
        """This costs nothing yet: cells are worked out only as they are written."""
        return core.magic_square(
            self.n,
            self.method,
            start=self.start,
            step=self.step,
            seed=self.seed,
            magic_constant=self.sum,
        )

    @property
    def window(self) -> tuple[range, range]:
        return self.rows or range(self.n), self.cols or range(self.n)

    @property
    def is_heavy(self) -> bool:
        searches = self.square.method in ("random", "bimagic")
        drawn = (self.explain or self.format == "svg") and self.n > 32
        # A seed shuffles every line, however small the window.
        return searches or drawn or (self.seed is not None and self.n > 10_000)

    def _check_limits(self) -> None:
        square, side, limits = self.square, max(map(len, self.window)), settings()
        limits.max_side.check(side, "Use rows and cols for a window: the side of one answer")
        if square.scale.denominator > 1:
            what = "With values that are not whole, the side of one answer"
            limits.max_big_side.check(side, what)
        elif dtype_for(*square.numerator_bounds) is object:
            limits.max_big_side.check(side, "With values past 64 bits, the side of one answer")
        check_digits(square, limits.max_cell_digits)
        if self.seed is not None:
            limits.max_seeded_order.check(self.n, "With a seed, the order", parameter="seed")
        if self.explain:
            limits.max_picture_side.check(self.n, "With explain, the order", parameter="n")
        if self.format == "svg":
            check_picture_side(side)


def check_digits(square: MagicSquare, limit: Limit) -> None:
    """Raise `OverLimit` if the square's numbers are too long for the service to read back."""
    (low, high), denominator = square.numerator_bounds, square.scale.denominator
    what = "the common denominator, and in each numerator over it," if denominator > 1 else "a cell"
    limit.check_digits(max(-low, high, denominator), what)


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
    notes = List(String())
    window = Nested(WindowSchema)
    explanation = Nested(StepSchema, many=True)


class MethodSchema(ResultSchema):
    name = String()
    orders = String()
    promises = List(String())
    summary = String()


class MethodsSchema(ResultSchema):
    methods = Nested(MethodSchema, many=True)
