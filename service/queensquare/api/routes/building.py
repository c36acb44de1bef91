"""Building squares."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.answers import GridResult
from queensquare.api.http.route import route
from queensquare.api.schemas import building as schemas
from queensquare.core.squares.construction.methods import MethodList
from queensquare.core.squares.construction.numbering import notes_on_sum
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("building", __name__, url_prefix="/squares")


@route(bp.get("/<order:n>"), takes=schemas.BuildQuery, gives=schemas.SquareSchema)
def build(query: schemas.BuildQuery) -> GridResult:
    square, (rows, cols) = query.square, query.window
    facts = {"order": query.n, "method": square.method, "magic_constant": square.magic_constant}
    if query.sum is not None:
        facts["notes"] = notes_on_sum(query.n, query.sum)
    if query.rows or query.cols:
        corner = {"row": rows.start, "col": cols.start}
        facts["window"] = corner | {"height": len(rows), "width": len(cols)}
    if query.explain:
        facts["explanation"] = square.explain()
    grid = OutputGrid(
        len(rows),
        len(cols),
        square.numerator_bounds,
        square.numerator_blocks(rows, cols),
        square.scale,
        stored_bytes=0 if query.seed is None else 16 * query.n,  # the shuffled rows and columns
    )
    return GridResult(facts, grid)


@route(bp.get("/methods"), takes=schemas.MethodsQuery, gives=schemas.MethodsSchema)
def methods(query: schemas.MethodsQuery) -> MethodList:
    return core.list_methods(query.order)
