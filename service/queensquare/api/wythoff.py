"""The routes for Wythoff's game."""

from itertools import islice

from flask import Blueprint, Response
from msgspec.structs import asdict

from queensquare.api import wythoff_schemas as schemas
from queensquare.api.answers import SVG, bulk_answer, json_answer, whole_answer
from queensquare.api.batch import read_positions
from queensquare.api.body import read_body
from queensquare.api.limits import heavy, settings
from queensquare.api.query import Query, takes
from queensquare.core.errors import NotApplicable
from queensquare.core.wythoff.board import grundy_values, losing_cells, remoteness_values
from queensquare.core.wythoff.explanation import explain_pair, explain_position
from queensquare.core.wythoff.pairs import pair
from queensquare.core.wythoff.play import analyse, perfect_line
from queensquare.formats.writing import board_picture

bp = Blueprint("wythoff", __name__, url_prefix="/wythoff")


@bp.get("/<a>/<b>")
@takes(schemas.PositionParameters, cacheable=True, a=schemas.PILE, b=schemas.PILE)
def position(query: Query) -> Response:
    analysis = analyse(query.a, query.b, misere=query.misere)
    if not query.explain:
        return json_answer(schemas.AnalysisSchema, analysis, query)
    members = asdict(analysis) | {"explanation": explain_position(analysis)}
    return json_answer(schemas.ExplainedAnalysisSchema, members, query)


@bp.get("/<a>/<b>/line")
@takes(schemas.LineParameters, cacheable=True, a=schemas.BULK_PILE, b=schemas.BULK_PILE)
def line(query: Query) -> Response:
    moves = list(islice(perfect_line(query.a, query.b, misere=query.misere), query.limit))
    complete = not moves or moves[-1].remoteness == 0
    return bulk_answer(schemas.LineSchema, {"moves": moves, "complete": complete}, query)


@bp.post("/batch")
@takes(schemas.RuleParameters)
def batch(query: Query) -> Response:
    positions, misere = read_positions(read_body("max_batch_bytes")), query.misere
    heavy(len(positions) > 200)
    results = [analyse(a, b, misere=misere) for a, b in positions]
    return bulk_answer(schemas.BatchSchema, {"results": results}, query)


@bp.get("/pairs")
@takes(schemas.PairsParameters, cacheable=True)
def pairs(query: Query) -> Response:
    if query.explain:
        settings().max_explained_pairs.check(query.count, "With explain, count", parameter="count")
    heavy(query.count > (100 if query.explain else 1000))
    found = map(pair, range(query.start, query.start + query.count))
    listed = list(map(explain_pair, found) if query.explain else found)
    return bulk_answer(schemas.PairsSchema, {"pairs": listed}, query)


@bp.get("/board")
@takes(schemas.BoardParameters, cacheable=True)
def board(query: Query) -> Response:
    for name, span in (("a", query.a), ("b", query.b)):
        settings().max_board_side.check(span.stop - span.start, "A board's side", parameter=name)
    losing, values = losing_cells(query.a, query.b, misere=query.misere), _board_values(query)
    if query.format == "svg":
        return whole_answer(board_picture.board(query.a, query.b, losing, values), SVG)
    if values is None:
        return bulk_answer(schemas.BoardSchema, {"losing": losing}, query)
    return bulk_answer(schemas.ValuedBoardSchema, {"losing": losing, "values": values}, query)


def _board_values(query: Query) -> list[list[int]] | None:
    a, b = query.a, query.b
    if query.show == "remoteness":
        heavy(len(a) * len(b) > 64**2)
        return remoteness_values(a, b, misere=query.misere)
    if query.show == "grundy":
        if query.misere:
            raise NotApplicable("Grundy values belong to normal play only.", parameter="show")
        settings().max_grundy_pile.check(max(a[-1], b[-1]), "With grundy, a pile", parameter="show")
        heavy(a.stop * b.stop > 128**2)
        return grundy_values(a, b)
    return None
