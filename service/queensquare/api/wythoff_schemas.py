"""What the routes for Wythoff's game take and give."""

from marshmallow import Schema
from marshmallow.fields import Integer, Nested, Raw, String

from queensquare.api.fields import Choice, Flag, Span, Unbounded, Whole
from queensquare.api.limits import settings
from queensquare.api.query import Parameters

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


class PairSchema(Schema):
    n = Unbounded()
    a = Unbounded()
    b = Unbounded()


class PlaceSchema(Schema):
    row = Unbounded()
    col = Integer()


class PileFactsSchema(Schema):
    zeckendorf = String()
    kind = String()
    partner = Unbounded()
    array = Nested(PlaceSchema)


class ExplanationSchema(Schema):
    summary = String()
    pair = Nested(PairSchema)
    a = Nested(PileFactsSchema)
    b = Nested(PileFactsSchema)


class AnalysisSchema(Schema):
    position = Unbounded()
    misere = Raw()
    outcome = Raw()
    remoteness = Unbounded()
    game_over = Raw()
    best_move = Unbounded()
    winning_moves = Unbounded()


class ExplainedAnalysisSchema(AnalysisSchema):
    explanation = Nested(ExplanationSchema)


class LineSchema(Schema):
    moves = Unbounded()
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
    losing = Unbounded()


class ValuedBoardSchema(BoardSchema):
    values = Unbounded()
