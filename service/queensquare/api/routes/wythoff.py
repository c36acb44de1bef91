"""Wythoff's game."""

from itertools import islice
from typing import Any

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import svg_answer
from queensquare.api.http.body import Body
from queensquare.api.http.cost import Cost
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import wythoff as schemas
from queensquare.api.schemas.base import members, noted
from queensquare.core.wythoff.board import grundy_values, losing_cells, remoteness_values
from queensquare.core.wythoff.explanation import explain_pair, explain_position
from queensquare.core.wythoff.pairs import pair
from queensquare.formats.reading.positions import read_positions
from queensquare.formats.writing import board_picture

bp = Blueprint("wythoff", __name__, url_prefix="/wythoff")


def _digits(*piles: int) -> int:
    return max(piles).bit_length() // 3 + 1


def _position_cost(query: schemas.PositionQuery) -> Cost:
    return Cost(answer_bytes=45 * _digits(query.a, query.b))


@route(
    bp.get("/<a>/<b>"),
    takes=schemas.PositionQuery,
    gives=schemas.AnalysisSchema,
    cost=_position_cost,
    bulk=True,
)
def position(query: schemas.PositionQuery) -> object:
    analysis = core.analyse(query.a, query.b, misere=query.misere)
    return members(analysis, explanation=explain_position(analysis)) if query.explain else analysis


def _line_cost(query: schemas.LineQuery) -> Cost:
    return Cost(answer_bytes=query.limit * (100 + 5 * _digits(query.a, query.b)))


@route(
    bp.get("/<a>/<b>/line"),
    takes=schemas.LineQuery,
    gives=schemas.LineSchema,
    cost=_line_cost,
    bulk=True,
)
def line(query: schemas.LineQuery) -> object:
    moves = list(islice(core.perfect_line(query.a, query.b, misere=query.misere), query.limit))
    return {"moves": moves, "complete": not moves or moves[-1].remoteness == 0}


def _batch_cost(_: schemas.RuleQuery, body_bytes: int) -> Cost:
    positions = min(body_bytes // 4, settings().max_batch_positions)
    return Cost(positions > 300, 500 * positions + 12 * body_bytes)


@route(
    bp.post("/batch"),
    takes=schemas.RuleQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.BatchSchema,
    cost=_batch_cost,
    bulk=True,
)
def batch(query: schemas.RuleQuery, body: Body) -> object:
    positions = read_positions(body.data, settings())
    return noted(
        {"results": [core.analyse(a, b, misere=query.misere) for a, b in positions]}, body.notes
    )


def _pairs_cost(query: schemas.PairsQuery) -> Cost:
    pairs = query.count * (10 if query.explain else 1)
    return Cost(pairs > 1000, pairs * (30 + 3 * _digits(query.start + query.count)))


@route(
    bp.get("/pairs"),
    takes=schemas.PairsQuery,
    gives=schemas.PairsSchema,
    cost=_pairs_cost,
    bulk=True,
)
def pairs(query: schemas.PairsQuery) -> object:
    found = map(pair, range(query.start, query.start + query.count))
    return {"pairs": list(map(explain_pair, found) if query.explain else found)}


def _board_cost(query: schemas.BoardQuery) -> Cost:
    cells = len(query.a) * len(query.b) if query.show else 0
    slow = query.a.stop * query.b.stop > 128**2 if query.show == "grundy" else cells > 64**2
    each = 130 if query.format == "svg" else 4 + _digits(query.a.stop, query.b.stop)
    return Cost(slow, (cells + 2 * len(query.a)) * each)


def _draw(board: dict[str, Any], query: schemas.BoardQuery) -> Response:
    return svg_answer(board_picture.board(query.a, query.b, board["losing"], board.get("values")))


@route(
    bp.get("/board"),
    takes=schemas.BoardQuery,
    gives=schemas.BoardSchema,
    cost=_board_cost,
    formats={"svg": _draw},
    bulk=True,
)
def board(query: schemas.BoardQuery) -> dict[str, Any]:
    answer: dict[str, Any] = {"losing": losing_cells(query.a, query.b, misere=query.misere)}
    if query.show == "remoteness":
        answer["values"] = remoteness_values(query.a, query.b, misere=query.misere)
    if query.show == "grundy":
        answer["values"] = grundy_values(query.a, query.b)
    return answer
