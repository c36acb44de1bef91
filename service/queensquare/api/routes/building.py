"""Building squares."""

from fractions import Fraction

from flask import Blueprint

from queensquare import core
from queensquare.api.http.answers import GridResult
from queensquare.api.http.cost import STREAM_BYTES, Cost, light
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import building as schemas
from queensquare.core.squares.construction.methods import METHODS, MethodList
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.grid import dtype_for, normal_constant
from queensquare.core.squares.rational import Number, as_text
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("building", __name__, url_prefix="/squares")


def _build_cost(query: schemas.BuildQuery) -> Cost:
    cells = len(query.rows or range(query.n)) * len(query.cols or range(query.n))
    width = cell_width(query.n, query.start, query.step, query.sum)
    # Bimagic squares search for their rules, and a sum that leaves a gap calls for `random`.
    has_gap = query.sum is not None and (Fraction(query.sum) - normal_constant(query.n)) % query.n
    searches = (
        query.method in ("random", "bimagic")
        or bool(has_gap)
        and query.n in METHODS["random"].orders
    )
    if query.explain or query.format == "svg":
        shown = min(cells, settings().max_picture_side ** 2)
        return Cost(searches or cells > 1000, shown * (width + 200))
    # A seed shuffles every line, however small the window.
    shuffled = 0 if query.seed is None else min(query.n, settings().max_seeded_order)
    return Cost(searches or shuffled > 10_000, min(cells * width, STREAM_BYTES) + 16 * shuffled)


def cell_width(order: int, *given: Number | None) -> int:
    """No fewer characters than a cell takes in JSON, in a square made from the numbers given."""
    width = len(str(order**2)) + 4
    for number in given:
        if number is not None:
            # Its denominator lengthens the numerators too, and dividing a sum by n adds places.
            width += 2 * len(as_text(number)) + order.bit_length()
    return width


@route(bp.get("/<order:n>"), takes=schemas.BuildQuery, gives=schemas.SquareSchema, cost=_build_cost)
def build(query: schemas.BuildQuery) -> GridResult:
    square = core.magic_square(
        query.n,
        query.method,
        start=query.start,
        step=query.step,
        seed=query.seed,
        magic_constant=query.sum,
    )
    rows, cols = query.rows or range(query.n), query.cols or range(query.n)
    _check_size(square, max(len(rows), len(cols)))
    facts = {"order": query.n, "method": square.method, "magic_constant": square.magic_constant}
    if query.rows or query.cols:
        corner = {"row": rows.start, "col": cols.start}
        facts["window"] = corner | {"height": len(rows), "width": len(cols)}
    if query.explain:
        settings().max_picture_side.check(query.n, "With explain, the order", parameter="n")
        facts["explanation"] = square.explain()
    blocks = square.numerator_blocks(rows, cols)
    sheet = Sheet(len(rows), len(cols), square.numerator_bounds, blocks, square.scale)
    return GridResult(facts, sheet)


def _check_size(square: MagicSquare, side: int) -> None:
    limits = settings()
    limits.max_side.check(side, "Use rows and cols for a window: the side of one answer")
    if square.scale.denominator > 1:
        limits.max_big_side.check(side, "With values that are not whole, the side of one answer")
    elif dtype_for(*square.numerator_bounds) is object:
        limits.max_big_side.check(side, "With values past 64 bits, the side of one answer")
    check_digits(square)
    if square.seed is not None:
        limits.max_seeded_order.check(square.order, "With a seed, the order", parameter="seed")


def check_digits(square: MagicSquare) -> None:
    (low, high), denominator = square.numerator_bounds, square.scale.denominator
    what = "the common denominator, and in each numerator over it," if denominator > 1 else "a cell"
    settings().max_cell_digits.check_digits(max(-low, high, denominator), what)


@route(bp.get("/methods"), takes=schemas.MethodsQuery, gives=schemas.MethodsSchema, cost=light)
def methods(query: schemas.MethodsQuery) -> MethodList:
    return core.list_methods(query.order)
