"""What the routes for Wythoff's game take and give."""

from typing import Any

from marshmallow import Schema
from marshmallow.fields import Field, Integer, Nested, Raw, String

from queensquare.api.fields import Big, BigInteger, BigIntegers, Choice, Flag, Span, Whole
from queensquare.api.limits import settings
from queensquare.api.query import Parameters
from queensquare.core.wythoff.play import Move, Piles

PILE = Whole(digits="max_pile_digits")
BULK_PILE = Whole(digits="max_bulk_digits")


class RuleParameters(Parameters):
    misere = Flag()


class PositionParameters(RuleParameters):
    explain = Flag()


class LineParameters(RuleParameters):
    limit = Whole(1, limit="max_line_moves", load_default=100)


class PairsParameters(Parameters):
    start = Whole(digits="max_bulk_digits", load_default=0)
    count = Whole(1, limit="max_pairs", load_default=20)
    explain = Flag()


def _corner() -> range:
    return range(min(32, settings().max_board_side))


class BoardParameters(RuleParameters):
    a = Span(BULK_PILE, load_default=_corner)
    b = Span(BULK_PILE, load_default=_corner)
    show = Choice(["remoteness", "grundy"])
    format = Choice(["json", "svg"])


class PilesField(Field[Piles]):
    def _serialize(self, value: Any, attr: Any, obj: Any, **_: Any) -> Any:
        return [_piles(each) for each in value] if isinstance(value, list) else _piles(value)


class MoveField(Field[Move]):
    """One move or a list of them. As nested schemas they would take most of a request's time."""

    def _serialize(self, value: Any, attr: Any, obj: Any, **_: Any) -> Any:
        return (
            [_move(each) for each in value] if isinstance(value, list) else value and _move(value)
        )


def _piles(piles: Piles) -> Piles:
    return Piles(Big(piles.a), Big(piles.b))


def _move(move: Move) -> Move:
    return Move(_piles(move.take), _piles(move.to), move.direction, Big(move.remoteness))


class PairSchema(Schema):
    n = BigInteger()
    a = BigInteger()
    b = BigInteger()


class PlaceSchema(Schema):
    row = BigInteger()
    col = Integer()


class PileFactsSchema(Schema):
    zeckendorf = String()
    kind = String()
    partner = BigInteger()
    array = Nested(PlaceSchema)


class ExplanationSchema(Schema):
    summary = String()
    pair = Nested(PairSchema)
    a = Nested(PileFactsSchema)
    b = Nested(PileFactsSchema)


class AnalysisSchema(Schema):
    position = PilesField()
    misere = Raw()
    outcome = Raw()
    remoteness = BigInteger()
    game_over = Raw()
    best_move = MoveField()
    winning_moves = MoveField()


class ExplainedAnalysisSchema(AnalysisSchema):
    explanation = Nested(ExplanationSchema)


class LineSchema(Schema):
    moves = MoveField()
    complete = Raw()


class BatchSchema(Schema):
    results = Nested(AnalysisSchema, many=True)


class ExplainedPairSchema(PairSchema):
    zeckendorf = Raw()
    parents = Nested(PairSchema, many=True)
    children = Nested(PairSchema, many=True)


class PairsSchema(Schema):
    pairs = Nested(ExplainedPairSchema, many=True)


class BoardSchema(Schema):
    losing = PilesField()


class ValuedBoardSchema(BoardSchema):
    values = BigIntegers()
