"""Finding the nearest magic square."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import nearest as schemas
from queensquare.api.schemas.base import members
from queensquare.formats.reading import only_square, read_puzzles

bp = Blueprint("nearest", __name__, url_prefix="/squares")


@route(
    bp.post("/nearest"),
    takes=schemas.NearestQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.NearestSchema,
)
def nearest(query: schemas.NearestQuery, body: Body) -> dict[str, object]:
    square, entry = only_square(read_puzzles(body.files, settings()))
    found = core.nearest(
        square, query.by, start=query.start, step=query.step, require=query.require
    )
    return members(found, notes=body.notes + entry.notes)
