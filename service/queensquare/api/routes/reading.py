"""Reading and verifying every square in a body."""

from collections.abc import Iterator

import msgspec
from flask import Blueprint, Response

from queensquare.api.http.answers import whole_answer
from queensquare.api.http.body import Body
from queensquare.api.http.cost import LIGHT_ANSWER_BYTES, Cost
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.routes.verifying import judged
from queensquare.api.schemas import reading as schemas
from queensquare.api.schemas.verifying import VerifyQuery
from queensquare.core.cancellation import checkpoint
from queensquare.formats.reading import read_partials, read_squares
from queensquare.formats.writing import grids
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("reading", __name__, url_prefix="/squares")

Read = list[tuple[Sheet, list[str]]]

_SQUARE_BYTES = 18  # the shortest text of a square of order 3
_LIGHT_SQUARES = 16
_VERDICT_BYTES = 2048
_MOST_GRID_BYTES = 2**27  # the largest square in 64-bit cells


def _read_cost(query: schemas.ReadQuery, body_bytes: int) -> Cost:
    # A few bytes of clues may stand for a large grid of blanks.
    grid_bytes = 32 * body_bytes + 8 * settings().max_complete_order ** 2
    return Cost(body_bytes > 8 * _LIGHT_SQUARES * _SQUARE_BYTES, min(grid_bytes, _MOST_GRID_BYTES))


def _as_json(squares: Read, query: schemas.ReadQuery) -> Response:
    def chunks() -> Iterator[bytes]:
        waiting = bytearray(b'{"squares":[')
        for sheet, notes in squares:
            members = msgspec.json.encode({"order": sheet.height, "notes": notes})
            for chunk in grids.as_json(sheet, members, query.wants_strings):
                if len(waiting) > LIGHT_ANSWER_BYTES:
                    yield bytes(waiting)
                    waiting.clear()
                waiting += chunk
            waiting[-1:] = b","  # for the line end after each square
        yield bytes(waiting[:-1] + b"]}\n")

    size = sum(sheet.height * sheet.width * (sheet.cell_width + 1) for sheet, _ in squares)
    if size <= LIGHT_ANSWER_BYTES:
        return whole_answer(b"".join(chunks()), MEDIA_TYPES["json"])
    return Response(chunks(), headers={"X-Accel-Buffering": "no"}, mimetype=MEDIA_TYPES["json"])


@route(
    bp.post("/read"),
    takes=schemas.ReadQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.ReadSchema,
    cost=_read_cost,
    formats={schemas.ReadQuery.format: _as_json},
)
def read(query: schemas.ReadQuery, body: Body) -> Read:
    if query.blanks:
        partials = read_partials(body.data, settings())
        return [(Sheet.of_rows(cells), body.notes + notes) for cells, notes in partials]
    squares = read_squares(body.data, settings())
    return [(Sheet.of(square), body.notes + notes) for square, notes in squares]


def _batch_cost(query: VerifyQuery, body_bytes: int) -> Cost:
    squares = min(1 + body_bytes // _SQUARE_BYTES, settings().max_batch_squares)
    return Cost(squares > _LIGHT_SQUARES, squares * _VERDICT_BYTES)


@route(
    bp.post("/verify/batch"),
    takes=VerifyQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictsSchema,
    cost=_batch_cost,
)
def verify_batch(query: VerifyQuery, body: Body) -> object:
    results = []
    for square, notes in read_squares(body.data, settings()):
        checkpoint()
        results.append(judged(square, body.notes + notes, query))
    return {"results": results}
