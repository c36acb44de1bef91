"""Building squares."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.answers import GridResult
from queensquare.api.http.cost import STREAM_BYTES, Cost, light
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import building as schemas
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.construction.methods import METHODS, methods_for
from queensquare.core.squares.construction.square import MagicSquare, explain
from queensquare.core.squares.grid import dtype_for
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("building", __name__, url_prefix="/squares")


def _build_cost(query: schemas.BuildQuery) -> Cost:
    cells = len(query.rows or range(query.n)) * len(query.cols or range(query.n))
    width = len(str(abs(query.start) + abs(query.step) * query.n**2)) + 4
    if query.explain or query.format == "svg":
        return Cost(cells > 1000, min(cells, settings().max_picture_side ** 2) * (width + 200))
    # A seed shuffles every line, however small the window.
    shuffled = 0 if query.seed is None else min(query.n, settings().max_seeded_order)
    return Cost(shuffled > 10_000, min(cells * width, STREAM_BYTES) + 16 * shuffled)


@route(bp.get("/<order:n>"), takes=schemas.BuildQuery, gives=schemas.SquareSchema, cost=_build_cost)
def build(query: schemas.BuildQuery) -> GridResult:
    square = core.magic_square(
        query.n, query.method, start=query.start, step=query.step, seed=query.seed
    )
    rows, cols = query.rows or range(query.n), query.cols or range(query.n)
    _check_size(square, max(len(rows), len(cols)))
    facts = {"order": query.n, "method": square.method, "magic_constant": square.magic_constant}
    if query.rows or query.cols:
        corner = {"row": rows.start, "col": cols.start}
        facts["window"] = corner | {"height": len(rows), "width": len(cols)}
    if query.explain:
        if query.format != "json" or "window" in facts:
            raise NotApplicable("explain works in JSON only, with no window.", parameter="explain")
        settings().max_picture_side.check(query.n, "With explain, the order", parameter="n")
        facts["explanation"] = explain(square)
    return GridResult(facts, Sheet(len(rows), len(cols), square.bounds, square.blocks(rows, cols)))


def _check_size(square: MagicSquare, side: int) -> None:
    limits, (low, high) = settings(), square.bounds
    limits.max_side.check(side, "Use rows and cols for a window: the side of one answer")
    if dtype_for(low, high) is object:
        limits.max_big_side.check(side, "With values past 64 bits, the side of one answer")
    if max(-low, high) >= 10**limits.max_cell_digits:
        raise limits.max_cell_digits.refusal("The digits in a cell")
    if square.seed is not None:
        limits.max_seeded_order.check(square.order, "With a seed, the order", parameter="seed")


@route(bp.get("/methods"), takes=schemas.MethodsQuery, gives=schemas.MethodsSchema, cost=light)
def methods(query: schemas.MethodsQuery) -> object:
    return {"methods": list(METHODS.values()) if query.order is None else methods_for(query.order)}
