"""What the routes for Wythoff's game take and give."""

from dataclasses import dataclass

from marshmallow.fields import Integer, List, Nested, Raw, String

from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, optional, parameter
from queensquare.api.schemas.fields import (
    Choice,
    Flag,
    Span,
    StrictInteger,
    Unbounded,
)
from queensquare.core.errors import NotApplicable

PILE = StrictInteger(digits=lambda limits: limits.max_pile_digits)
BULK_PILE = StrictInteger(digits=lambda limits: limits.max_bulk_digits)


@dataclass(frozen=True)
class RuleQuery(JsonQuery):
    misere: bool = parameter(Flag())


@dataclass(frozen=True)
class PositionQuery(RuleQuery):
    a: int = in_path(PILE)
    b: int = in_path(PILE)
    explain: bool = parameter(Flag())


@dataclass(frozen=True)
class LineQuery(RuleQuery):
    a: int = in_path(BULK_PILE)
    b: int = in_path(BULK_PILE)
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_line_moves, load_default=100)
    )


@dataclass(frozen=True)
class PairsQuery(JsonQuery):
    start: int = parameter(
        StrictInteger(digits=lambda limits: limits.max_bulk_digits, load_default=0)
    )
    count: int = parameter(StrictInteger(1, limit=lambda limits: limits.max_pairs, load_default=20))
    explain: bool = parameter(Flag())

    def __post_init__(self) -> None:
        if self.explain:
            settings().max_explained_pairs.check(
                self.count, "With explain, count", parameter="count"
            )


def _corner() -> range:
    return range(min(32, settings().max_board_side))


@dataclass(frozen=True)
class BoardQuery(RuleQuery):
    a: range = parameter(Span(BULK_PILE, load_default=_corner))
    b: range = parameter(Span(BULK_PILE, load_default=_corner))
    show: str | None = optional(Choice(["remoteness", "grundy"]))
    format: str = parameter(Choice(["json", "svg"]))

    def __post_init__(self) -> None:
        for name, span in (("a", self.a), ("b", self.b)):
            settings().max_board_side.check(
                span.stop - span.start, "A board's side", parameter=name
            )
        if self.show == "grundy":
            if self.misere:
                raise NotApplicable("Grundy values belong to normal play only.", parameter="show")
            largest = max(self.a[-1], self.b[-1])
            settings().max_grundy_pile.check(largest, "With grundy, a pile", parameter="show")


class PairSchema(ResultSchema):
    n = Unbounded()
    a = Unbounded()
    b = Unbounded()


class PlaceSchema(ResultSchema):
    row = Unbounded()
    col = Integer()


class PileFactsSchema(ResultSchema):
    zeckendorf = String()
    kind = String()
    partner = Unbounded()
    array = Nested(PlaceSchema)


class ExplanationSchema(ResultSchema):
    summary = String()
    pair = Nested(PairSchema)
    a = Nested(PileFactsSchema)
    b = Nested(PileFactsSchema)


class AnalysisSchema(ResultSchema):
    position = Unbounded()
    misere = Raw()
    outcome = Raw()
    remoteness = Unbounded()
    game_over = Raw()
    best_move = Unbounded()
    winning_moves = Unbounded()
    explanation = Nested(ExplanationSchema)


class LineSchema(ResultSchema):
    moves = Unbounded()
    complete = Raw()


class BatchSchema(ResultSchema):
    results = Nested(AnalysisSchema, many=True)
    notes = List(String())


class ExplainedPairSchema(PairSchema):
    zeckendorf = Raw()
    parents = Nested(PairSchema, many=True)
    children = Nested(PairSchema, many=True)


class PairsSchema(ResultSchema):
    pairs = Nested(ExplainedPairSchema, many=True)


class BoardSchema(ResultSchema):
    losing = Unbounded()
    values = Unbounded()
