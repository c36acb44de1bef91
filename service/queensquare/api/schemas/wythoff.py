"""What the routes for Wythoff's game take and give."""

import re
from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import ValidationError
from marshmallow.fields import Field, Integer, List, Nested, Raw, String

from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, optional, parameter
from queensquare.api.schemas.fields import (
    Choice,
    CommaSeparated,
    Exact,
    ExactGrid,
    Flag,
    Span,
    StrictInteger,
)
from queensquare.core.errors import IllegalMove, NotApplicable, quoted
from queensquare.core.wythoff.board import Shown
from queensquare.core.wythoff.grundy import LARGEST_TABLE_PILE, has_table
from queensquare.core.wythoff.levels import TOP_LEVEL
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.review import legal_game
from queensquare.core.wythoff.rules import Rule, rule_of_play

PILE = StrictInteger(digits=lambda limits: limits.max_pile_digits)
BULK_PILE = StrictInteger(digits=lambda limits: limits.max_bulk_digits)


class Level(Field[int]):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> int:
        if not re.fullmatch("[0-9]{1,20}", value) or int(value) > TOP_LEVEL:
            raise ValidationError(f"must be an integer from 0 to {TOP_LEVEL}, not {quoted(value)}")
        return int(value)


class Position(Field[Piles]):
    """`3:5` is the piles a = 3 and b = 5."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Piles:
        if not re.fullmatch("[0-9]+:[0-9]+", value):
            raise ValidationError(f"must hold positions such as 3:5, not {quoted(value)}")
        a, b = (BULK_PILE.deserialize(pile, attr) for pile in value.split(":"))
        return Piles(a, b)


@dataclass(frozen=True)
class RuleQuery(JsonQuery):
    misere: bool = parameter(Flag())
    tolerance: int = parameter(
        StrictInteger(limit=lambda limits: limits.max_tolerance, load_default=0)
    )

    @property
    def rule(self) -> Rule:
        return rule_of_play(self.misere, self.tolerance)


@dataclass(frozen=True)
class PositionQuery(RuleQuery):
    a: int = in_path(PILE)
    b: int = in_path(PILE)
    explain: bool = parameter(Flag())

    @property
    def is_heavy(self) -> bool:
        return self.explain and max(self.a, self.b).bit_length() > 4000


@dataclass(frozen=True)
class MoveQuery(RuleQuery):
    a: int = in_path(PILE)
    b: int = in_path(PILE)
    level: int = parameter(Level(load_default=TOP_LEVEL))
    seed: int = parameter(StrictInteger(load_default=0))


@dataclass(frozen=True)
class HintQuery(RuleQuery):
    a: int = in_path(PILE)
    b: int = in_path(PILE)


@dataclass(frozen=True)
class PuzzleQuery(RuleQuery):
    moves: int = parameter(
        StrictInteger(1, digits=lambda limits: limits.max_bulk_digits, load_default=3)
    )
    seed: int = parameter(StrictInteger(load_default=0))


@dataclass(frozen=True)
class LineQuery(RuleQuery):
    a: int = in_path(BULK_PILE)
    b: int = in_path(BULK_PILE)
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_line_moves, load_default=100)
    )

    @property
    def is_heavy(self) -> bool:
        return self.limit > 200


@dataclass(frozen=True)
class PairsQuery(RuleQuery):
    start: int = parameter(
        StrictInteger(digits=lambda limits: limits.max_bulk_digits, load_default=0)
    )
    count: int = parameter(StrictInteger(1, limit=lambda limits: limits.max_pairs, load_default=20))
    explain: bool = parameter(Flag())

    def __post_init__(self) -> None:
        if self.explain:
            self.rule.require_explanation()
            settings().max_explained_pairs.check(
                self.count, "With explain, count", parameter="count"
            )

    @property
    def is_heavy(self) -> bool:
        return self.count > (50 if self.explain else 1000)


@dataclass(frozen=True)
class SumQuery(JsonQuery):
    @property
    def largest_pile(self) -> int:
        return min(settings().max_grundy_pile, LARGEST_TABLE_PILE)

    @property
    def is_heavy(self) -> bool:
        """A worker's first sum fills its table of Grundy values."""
        return not has_table(self.largest_pile)


@dataclass(frozen=True)
class BoardQuery(RuleQuery):
    a: range | None = optional(Span(BULK_PILE))
    b: range | None = optional(Span(BULK_PILE))
    show: Shown | None = optional(Choice(get_args(Shown)))
    format: str = parameter(Choice(["json", "svg"]))
    path: tuple[Piles, ...] = parameter(CommaSeparated(Position(), load_default=()))

    @property
    def window(self) -> tuple[range, range]:
        """By default the corner, as far as the path's start."""
        start = self.path[0] if self.path else Piles(0, 0)
        corner = range(min(max(32, start.a + 1, start.b + 1), settings().max_board_side))
        return self.a or corner, self.b or corner

    def __post_init__(self) -> None:
        a, b = self.window
        for name, span in (("a", a), ("b", b)):
            settings().max_board_side.check(
                span.stop - span.start, "A board's side", parameter=name
            )
        if self.show == "grundy":
            self.rule.require_grundy_values()
            largest = max(a[-1], b[-1])
            settings().max_grundy_pile.check(largest, "With grundy, a pile", parameter="show")
        if self.path:
            self._check_path()

    @property
    def is_heavy(self) -> bool:
        a, b = self.window
        if self.show == "grundy":  # these are filled in from the corner
            return a.stop * b.stop > 64**2
        return len(self.path) > 200 or (self.show is not None and len(a) * len(b) > 32**2)

    def _check_path(self) -> None:
        if self.format != "svg":
            raise NotApplicable("A path is only drawn, so it needs format=svg.", parameter="path")
        settings().max_path_positions.check(len(self.path), "A path's positions", parameter="path")
        try:
            legal_game(self.rule, self.path, "path")
        except IllegalMove as refusal:
            refusal.facts["parameter"] = "path"
            raise


class PairSchema(ResultSchema):
    n = Exact()
    a = Exact()
    b = Exact()


class PlaceSchema(ResultSchema):
    row = Exact()
    col = Integer()


class PileFactsSchema(ResultSchema):
    zeckendorf = String()
    kind = String()
    partner = Exact()
    array = Nested(PlaceSchema)


class ExplanationSchema(ResultSchema):
    summary = String()
    pair = Nested(PairSchema)
    a = Nested(PileFactsSchema)
    b = Nested(PileFactsSchema)


class AnalysisSchema(ResultSchema):
    mirrors_result = True

    position = Exact()
    misere = Raw()
    outcome = Raw()
    remoteness = Exact()
    game_over = Raw()
    best_move = Exact()
    winning_moves = Exact()
    explanation = Nested(ExplanationSchema)


class HintSchema(ResultSchema):
    text = String()
    direction = String()
    move = Exact()


class HintsSchema(ResultSchema):
    hints = Nested(HintSchema, many=True)


class WinningPuzzleSchema(ResultSchema):
    position = Exact()
    moves = Exact()
    solution = Exact()


class LineSchema(ResultSchema):
    mirrors_result = True

    moves = Exact()
    complete = Raw()


class BatchSchema(ResultSchema):
    mirrors_result = True

    results = Nested(AnalysisSchema, many=True)
    notes = List(String())


class ChosenMoveSchema(ResultSchema):
    mirrors_result = True

    move = Exact()
    grade = Raw()


class ReviewedMoveSchema(ResultSchema):
    player = Raw()
    move = Exact()
    grade = Raw()
    best_move = Exact()


class ReviewSchema(ResultSchema):
    mirrors_result = True

    moves = Nested(ReviewedMoveSchema, many=True)
    game_over = Raw()
    winner = Raw()
    notes = List(String())


class SumMoveSchema(ResultSchema):
    index = Raw()
    take = Exact()
    to = Exact()
    direction = Raw()


class SumSchema(ResultSchema):
    mirrors_result = True

    outcome = Raw()
    grundy = Raw()
    values = Raw()
    game_over = Raw()
    best_move = Nested(SumMoveSchema)
    winning_moves = Nested(SumMoveSchema, many=True)
    notes = List(String())


class ExplainedPairSchema(PairSchema):
    zeckendorf = Raw()
    parents = Nested(PairSchema, many=True)
    children = Nested(PairSchema, many=True)


class PairsSchema(ResultSchema):
    mirrors_result = True

    pairs = Nested(ExplainedPairSchema, many=True)


class BoardSchema(ResultSchema):
    mirrors_result = True
    omitted_if_none = ("values",)

    losing = Exact()
    values = ExactGrid()
