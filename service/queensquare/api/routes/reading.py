"""Showing what a body is taken for."""

from collections.abc import Sequence

from flask import Blueprint

from queensquare.api.http import problems
from queensquare.api.http.answers import GridList, GridResult
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import reading as schemas
from queensquare.core.errors import Refusal
from queensquare.core.squares.rational import ScaledGrid
from queensquare.formats.reading import Entry, Partial, read_puzzles, read_squares, without_zeros
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("reading", __name__, url_prefix="/squares")


@route(
    bp.post("/read"),
    takes=schemas.ReadQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.ReadSchema,
)
def read(query: schemas.ReadQuery, body: Body) -> GridList:
    found: Sequence[Entry[ScaledGrid] | Entry[Partial]]
    found = (read_puzzles if query.blanks else read_squares)(body.files, settings(), query.order)
    return GridList([_as_read(entry, body) for entry in found])


def _as_read(
    entry: Entry[ScaledGrid] | Entry[Partial], body: Body
) -> GridResult | dict[str, object]:
    if isinstance(entry.square, Refusal):
        problem = problems.of_entry(entry.square)
        return {"name": entry.name, "problem": problem, "notes": body.notes + entry.notes}
    if isinstance(entry.square, ScaledGrid):
        grid = OutputGrid.of(entry.square)
    else:
        grid = OutputGrid.of_rows(without_zeros(entry.square, entry.notes))
    members = {"name": entry.name, "order": grid.height, "notes": body.notes + entry.notes}
    return GridResult(members, grid)
