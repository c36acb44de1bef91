"""Completing squares."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.body import Body
from queensquare.api.http.cost import Cost
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import completing as schemas
from queensquare.api.schemas.base import noted
from queensquare.formats.reading import read_partial

bp = Blueprint("completing", __name__, url_prefix="/squares")


def _cost(query: schemas.CompleteQuery, body_bytes: int) -> Cost:
    cells = min(body_bytes, settings().max_complete_order ** 2)
    return Cost(heavy=True, answer_bytes=(query.limit + 1) * cells * 20)


@route(
    bp.post("/complete"),
    takes=schemas.CompleteQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.CompletionSchema,
    cost=_cost,
)
def complete(query: schemas.CompleteQuery, body: Body) -> object:
    cells, notes = read_partial(body.data, settings())
    completion = core.complete(
        cells,
        numbers=query.numbers,
        magic_constant=query.sum,
        require=query.require,
        limit=query.limit,
        timeout=query.timeout,
    )
    return noted(completion, body.notes + notes)
